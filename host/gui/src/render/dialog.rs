//! The dialog that saves a picture or a film of the match on show.

use std::path::PathBuf;
use std::sync::Arc;

use agon_base::{Error, Result, text};
use agon_referee::{Replay, Rules};
use egui::Ui;

use super::film::{Rendered, render};
use super::request::{Format, RenderOptions, Size};
use crate::dialog::Dialog;
use crate::scenes::View;
use crate::shell::{Request, Sheet, Shell, Stop, Task};
use crate::widgets::{self, Icon};

const WIDTH: f32 = 440.0;
const LABEL_WIDTH: f32 = 150.0;
const FIELD_WIDTH: f32 = 270.0;
const FORMATS: [(Format, &str); 3] = [
    (Format::Png, "Picture (PNG)"),
    (Format::Gif, "Film (GIF)"),
    (Format::Mp4, "Film (MP4, needs ffmpeg)"),
];

/// The button that opens it. A person who is playing must wait, since a picture hides nothing.
pub fn button_ui(ui: &mut Ui, shell: &Shell, rules: &Arc<Rules>, view: &View) {
    let button =
        |ui: &mut Ui| widgets::icon_button(ui, Icon::Camera, 32.0, "Save a picture or a film");
    let button = ui.add_enabled_ui(view.person.is_none(), button).inner;
    if button.on_disabled_hover_text("Your match is not over yet").clicked() {
        shell.request(Request::Sheet(Box::new(RenderDialog::new(ui, rules, view))));
    }
}

/// Closing it stops a film that is being made.
struct RenderDialog {
    rules: Arc<Rules>,
    replay: Arc<Replay>,
    inspected: usize,
    format: Format,
    /// As typed. An empty field means what its hint says.
    turn: String,
    first: String,
    last: String,
    length: String,
    size: String,
    is_light: bool,
    shows_drawing: bool,
    path: Task<PathBuf>,
    under_way: Option<UnderWay>,
    problem: Option<String>,
}

struct UnderWay {
    path: PathBuf,
    outcome: Task<Result<Rendered>>,
    progress: Task<f32>,
    share: f32,
    _stop: Stop,
}

impl RenderDialog {
    fn new(ui: &Ui, rules: &Arc<Rules>, view: &View) -> Self {
        Self {
            rules: rules.clone(),
            replay: Arc::new(view.replay.clone()),
            inspected: view.inspected,
            format: Format::Png,
            turn: view.turn.to_string(),
            first: String::new(),
            last: String::new(),
            length: String::new(),
            size: String::new(),
            is_light: !ui.visuals().dark_mode,
            shows_drawing: false,
            path: Task::default(),
            under_way: None,
            problem: None,
        }
    }

    fn options(&self) -> Result<RenderOptions> {
        let number = |typed: &str| -> Result<Option<u32>> {
            let digits = typed.trim().replace(',', "");
            let why = |_| Error::Invalid(format!("`{}` is not a whole number", typed.trim()));
            (!digits.is_empty()).then(|| digits.parse().map_err(why)).transpose()
        };
        let size = (!self.size.trim().is_empty()).then(|| self.size.parse::<Size>());
        let mut options = RenderOptions {
            size: size.transpose().map_err(Error::Invalid)?,
            is_light: self.is_light,
            seat: self.shows_drawing.then_some(self.inspected),
            // The user can cancel instead.
            patience: u64::MAX,
            ..RenderOptions::default()
        };
        if self.format == Format::Png {
            options.turn = number(&self.turn)?;
        } else {
            (options.turn, options.until) = (number(&self.first)?, number(&self.last)?);
            options.length = number(&self.length)?.unwrap_or(options.length);
        }
        options.turns(&self.rules, &self.replay, self.format)?;
        Ok(options)
    }

    fn form_ui(&mut self, ui: &mut Ui) {
        let field = |ui: &mut Ui, label: &str, typed: &mut String, hint: &str| {
            ui.horizontal(|ui| {
                widgets::column_label(ui, LABEL_WIDTH, label);
                widgets::text_field(ui, label, typed, hint, FIELD_WIDTH);
            });
        };
        ui.horizontal(|ui| {
            widgets::column_label(ui, LABEL_WIDTH, "What to make");
            widgets::choose_among(ui, "Kind of file", FIELD_WIDTH, &mut self.format, &FORMATS);
        });
        let (name, last) = (self.rules.info.turn_name, self.replay.outcome.turns.to_string());
        if self.format == Format::Png {
            field(ui, &format!("At {name}"), &mut self.turn, &last);
        } else {
            field(ui, &format!("From {name}"), &mut self.first, "0");
            field(ui, &format!("Until {name}"), &mut self.last, &last);
            let usual = format!("{}; a longer match is sped up", RenderOptions::USUAL_LENGTH);
            field(ui, "Seconds, at most", &mut self.length, &usual);
        }
        field(ui, "Size in pixels", &mut self.size, &self.format.usual_size().to_string());
        ui.checkbox(&mut self.is_light, "In the light theme");
        let who = text::one_line(&self.replay.spec.seats[self.inspected].label, 30);
        ui.checkbox(&mut self.shows_drawing, format!("With what {who} draws"));
    }

    fn ask_for_path(&mut self, shell: &Shell) {
        let sides = self.replay.spec.sides();
        let names: Vec<_> =
            sides.iter().take(2).map(|side| text::one_line(side.label, 40)).collect();
        let file_name = format!("{}.{}", names.join("-vs-"), self.format.extension());
        self.path = Dialog::save("Save as", &file_name).choose_path(shell);
    }

    fn start(&mut self, shell: &Shell, mut path: PathBuf, options: RenderOptions) {
        // Nobody has agreed to replace a file of the longer name.
        if path.extension().is_none() && !path.with_extension(self.format.extension()).exists() {
            path.set_extension(self.format.extension());
        }
        let (rules, replay, file) = (self.rules.clone(), self.replay.clone(), path.clone());
        let (stop, progress) = (Stop::default(), Task::default());
        let (cancel, told) = (stop.flag(), progress.clone());
        let outcome = shell.compute(move |shell| {
            let mut percent = 0;
            let mut tell = |done: u32, frames: u32| {
                let now = 100 * done / frames;
                if std::mem::replace(&mut percent, now) != now {
                    told.put(shell, now as f32 / 100.0);
                }
            };
            render(&rules, &replay, &file, &options, &cancel, &mut tell)
        });
        self.under_way = Some(UnderWay { path, outcome, progress, share: 0.0, _stop: stop });
        self.problem = None;
    }

    /// Returns whether the file has been written.
    fn take_in(&mut self, shell: &Shell) -> bool {
        if let (Some(path), Ok(options)) = (self.path.take(), self.options()) {
            self.start(shell, path, options);
        }
        let Some(work) = &mut self.under_way else { return false };
        work.share = work.progress.take().unwrap_or(work.share);
        match work.outcome.take() {
            Some(Ok(_)) => {
                shell.request(Request::Notice(format!("Saved {}", work.path.display())));
                return true;
            }
            Some(Err(error)) => (self.problem, self.under_way) = (Some(error.to_string()), None),
            None => {}
        }
        false
    }
}

impl Sheet for RenderDialog {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        !self.take_in(shell)
            && widgets::modal(ui, "A picture or a film", WIDTH, |ui| {
                ui.add_enabled_ui(self.under_way.is_none(), |ui| self.form_ui(ui));
                let objection = self.options().err().map(|why| why.to_string());
                if let Some(problem) = objection.as_ref().or(self.problem.as_ref()) {
                    widgets::problem(ui, problem);
                }
                ui.add_space(8.0);
                ui.horizontal(|ui| {
                    let is_ready = objection.is_none() && self.under_way.is_none();
                    let save = |ui: &mut Ui| widgets::primary_button(ui, "Save as…", 110.0);
                    if ui.add_enabled_ui(is_ready, save).inner.clicked() {
                        self.ask_for_path(shell);
                    }
                    if ui.button("Cancel").clicked() {
                        ui.close();
                    }
                    if let Some(work) = &self.under_way {
                        widgets::progress_bar(ui, ui.available_width(), work.share, "Drawing");
                    }
                });
            })
    }
}
