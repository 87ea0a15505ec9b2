//! The Check and Pack buttons, and the sheet that says what the teacher will find.

use std::path::{Path, PathBuf};

use agon_base::{Result, text};
use agon_class::{Building, Progress};
use agon_course::{Checked, Course, Packed, check, hand_in_of, pack, usual_zip_name};
use agon_workbench::check::AgentVerdict;
use egui::{Button, Label, RichText, ScrollArea, Ui};

use crate::dialog::Dialog;
use crate::shell::{Request, Sheet, Shell, Stop, Task};
use crate::{theme, widgets};

const WIDTH: f32 = 640.0;
const MOST_FILES_SHOWN: usize = 12;

pub fn buttons_ui(ui: &mut Ui, shell: &Shell, project: &Path) {
    let size = [(ui.available_width() - ui.spacing().item_spacing.x) / 2.0, theme::CONTROL_HEIGHT];
    ui.horizontal(|ui| {
        let check = ui.add_sized(size, Button::new("Check"));
        if check.on_hover_text("Build and try it as your teacher will").clicked() {
            HandIn::open(shell, hand_in_of(project).to_owned(), None);
        }
        let pack = ui.add_sized(size, Button::new("Pack…"));
        if pack.on_hover_text("Make the zip to hand in, and check that").clicked() {
            ask_where_to_pack(shell, hand_in_of(project).to_owned());
        }
    });
}

fn ask_where_to_pack(shell: &Shell, project: PathBuf) {
    let dialog = Dialog::save("Pack the project", &usual_zip_name(&project).to_string_lossy());
    dialog.ask(shell, move |shell, zip| {
        let packed = pack(&shell.engine, &project, &zip)?;
        HandIn::open(shell, project, Some((zip, packed)));
        Ok(())
    });
}

struct HandIn {
    /// The zip that was just made, which is then what is checked.
    packed: Option<(PathBuf, Packed)>,
    notes: Task<String>,
    note: String,
    checking: Task<Result<Checked>>,
    checked: Option<Result<Checked>>,
    _stop: Stop,
}

impl HandIn {
    fn open(shell: &Shell, project: PathBuf, packed: Option<(PathBuf, Packed)>) {
        let (stop, notes) = (Stop::default(), Task::default());
        let (cancel, their_notes) = (stop.flag(), notes.clone());
        let path = packed.as_ref().map_or(&project, |(zip, _)| zip).clone();
        let checking = shell.compute(move |shell| {
            let course = Course::find(shell.engine.catalog(), None, &project)?;
            // The Workbench builds this same project with no sandbox, on every save.
            let building = Building { may_run_unconfined: true, ..Building::default() };
            check(&shell.engine, course.as_ref(), &path, &building, &cancel, &mut |progress| {
                if let Progress::Note(note) = progress {
                    their_notes.put(shell, note);
                }
            })
        });
        let note = "Building and trying it as your teacher will…".to_owned();
        let sheet = Self { packed, notes, note, checking, checked: None, _stop: stop };
        shell.request(Request::Sheet(Box::new(sheet)));
    }

    fn contents_ui(&self, ui: &mut Ui, shell: &Shell) {
        if let Some((zip, packed)) = &self.packed {
            ui.label(format!("Hand in {}", text::of_path(zip)));
            let mut names = packed.files.iter().take(MOST_FILES_SHOWN).cloned().collect::<Vec<_>>();
            names.extend((packed.files.len() > MOST_FILES_SHOWN).then(|| "…".to_owned()));
            let count = text::count(packed.files.len() as u64, "file");
            widgets::weak(
                ui,
                text::one_line(&format!("It has {count}: {}", names.join(", ")), 600),
            );
            ui.add_space(6.0);
        }
        match &self.checked {
            None => {
                ui.horizontal(|ui| {
                    ui.spinner();
                    widgets::weak(ui, &self.note);
                });
            }
            Some(Err(error)) => widgets::problem(ui, &format!("It could not be checked: {error}")),
            Some(Ok(checked)) => verdict_ui(ui, shell, checked),
        }
    }
}

impl Sheet for HandIn {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        if let Some(note) = self.notes.take() {
            self.note = note;
        }
        self.checked = self.checking.take().or(self.checked.take());
        let title = if self.packed.is_some() { "Packed" } else { "Check" };
        widgets::modal(ui, title, WIDTH, |ui| {
            widgets::scrolled(ui, |ui| self.contents_ui(ui, shell));
            ui.add_space(4.0);
            if ui.button("Close").clicked() {
                ui.close();
            }
        })
    }
}

fn verdict_ui(ui: &mut Ui, shell: &Shell, Checked { verdict, build_log }: &Checked) {
    let palette = theme::of(ui);
    let (headline, color) = if verdict.is_fit() {
        ("Fit to enter", palette.good)
    } else {
        ("Not fit to enter", palette.bad)
    };
    ui.label(RichText::new(headline).font(theme::strong(theme::LARGE)).color(color));
    if let Some(problem) = &verdict.problem {
        widgets::problem(ui, problem);
    }
    for agent in &verdict.agents {
        agent_ui(ui, shell, agent);
    }
    for warning in &verdict.warnings {
        widgets::warning(ui, warning);
    }
    if let Some(log) = build_log.as_ref().filter(|log| !log.is_empty()) {
        ScrollArea::horizontal().id_salt("build log").show(ui, |ui| {
            ui.add(Label::new(RichText::new(log).font(theme::mono())).extend().selectable(true));
        });
    }
}

fn agent_ui(ui: &mut Ui, shell: &Shell, tried: &AgentVerdict) {
    let declared = &tried.agent.declared;
    if let (Some(trial), Ok(rules)) = (&tried.trial, shell.engine.catalog().latest(declared.game)) {
        ui.label(format!("{} {}.", declared.name, trial.summary(rules.info.turn_name)));
    }
    if let Some(problem) = &tried.problem {
        widgets::problem(ui, problem);
    }
    for warning in &tried.warnings {
        widgets::warning(ui, warning);
    }
}
