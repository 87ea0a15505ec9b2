//! The part of the form that takes a class from a folder: checking it, and building it first.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Result, text};
use agon_class::{BUILD_WARNING, Built, DEFAULT_BUILD_SECONDS};
use agon_engine::roster::Roster;
use egui::{RichText, Ui};

use crate::dialog::Dialog;
use crate::shell::{Shell, Stop, Task};
use crate::{theme, widgets};

#[derive(Default)]
pub struct Class {
    choosing: Task<PathBuf>,
    folder: Option<PathBuf>,
    /// The time limit as typed, while the user is asked whether to build.
    asking: Option<String>,
    work: Option<Work>,
    /// The submissions built so far, and how many there are.
    built: (Vec<Built>, usize),
    checked: Option<Result<Arc<Roster>>>,
}

/// Building and checking. Dropping it stops them.
struct Work {
    progress: Task<(Vec<Built>, usize)>,
    roster: Task<Result<Roster>>,
    _stop: Stop,
}

/// The check of the plugin folders as a class, which holds until they change.
pub struct Admission {
    listed: Arc<Roster>,
    checking: Task<Result<Roster>>,
    checked: Option<Result<Arc<Roster>, String>>,
    _stop: Stop,
}

impl Admission {
    pub fn start(shell: &Shell, listed: &Arc<Roster>) -> Self {
        let stop = Stop::default();
        let cancel = stop.flag();
        let checking = shell.compute(move |shell| {
            agon_class::scan(&shell.engine, &shell.engine.options().plugin_folders, &cancel)
        });
        Self { listed: listed.clone(), checking, checked: None, _stop: stop }
    }

    pub fn is_of(&self, listed: &Arc<Roster>) -> bool {
        Arc::ptr_eq(&self.listed, listed)
    }

    /// `None` while the check goes on.
    pub fn roster(&mut self) -> Result<Option<Arc<Roster>>> {
        if let Some(checked) = self.checking.take() {
            self.checked = Some(checked.map(Arc::new).map_err(|why| why.to_string()));
        }
        self.checked.clone().transpose().map_err(agon_base::Error::Host)
    }
}

impl Class {
    pub fn is_chosen(&self) -> bool {
        self.folder.is_some()
    }

    /// A folder is chosen, and has no roster yet.
    pub fn is_busy(&self) -> bool {
        self.is_chosen() && self.roster().is_none()
    }

    pub fn roster(&self) -> Option<Arc<Roster>> {
        self.checked.as_ref()?.as_ref().ok().cloned()
    }

    /// Returns the roster when it has just arrived.
    pub fn take_in(&mut self) -> Option<Arc<Roster>> {
        let work = self.work.as_ref()?;
        let roster = work.roster.take();
        if let Some(built) = work.progress.take() {
            self.built = built;
        }
        (self.checked, self.work) = (Some(roster?.map(Arc::new)), None);
        self.roster()
    }

    /// Returns true when the user goes back to the plugin folders.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        if let Some(folder) = self.choosing.take() {
            self.start(shell, folder, None);
        }
        let Some(folder) = self.folder.clone() else {
            let hint = "A folder of students' libraries, rule files, sources or zips";
            if ui.button("Class from a folder…").on_hover_text(hint).clicked() {
                self.choosing =
                    Dialog::folder("Choose the folder of submissions").choose_path(shell);
            }
            return false;
        };
        let (path, mut is_closed) =
            (egui::Label::new(folder.display().to_string()).truncate(), false);
        let close = if self.work.is_some() { "Stop" } else { "Close" };
        widgets::split_row(ui, |ui| drop(ui.add(path)), |ui| is_closed = ui.link(close).clicked());
        ui.horizontal_wrapped(|ui| {
            if self.work.is_none() && ui.button("Build from source…").clicked() {
                self.asking = Some(DEFAULT_BUILD_SECONDS.to_string());
            }
            if self.work.is_none() && self.built.1 == 0 && ui.button("Check again").clicked() {
                self.start(shell, folder.clone(), None);
            }
        });
        self.state_ui(ui);
        self.question_ui(ui, shell, folder);
        if is_closed {
            *self = Self::default();
        }
        is_closed
    }

    fn start(&mut self, shell: &Shell, folder: PathBuf, time_limit: Option<Duration>) {
        let (progress, stop) = (Task::default(), Stop::default());
        let (updates, flag, mut source) = (progress.clone(), stop.flag(), folder.clone());
        let roster = shell.compute(move |shell| {
            if let Some(limit) = time_limit {
                let name = source.file_name().unwrap_or("class".as_ref());
                let to = shell.engine.home().join("classes").join(name);
                let mut report =
                    |built: &[Built], count| updates.put(shell, (built.to_vec(), count));
                agon_class::build(&shell.engine, (&source, &to), limit, &flag, &mut report)?;
                source = to;
            }
            agon_class::scan(&shell.engine, &[source], &flag)
        });
        let work = Some(Work { progress, roster, _stop: stop });
        *self = Self { folder: Some(folder), work, ..Self::default() };
    }

    fn state_ui(&self, ui: &mut Ui) {
        let (built, count) = (&self.built.0, self.built.1);
        match &self.checked {
            None if built.len() < count => {
                let share = built.len() as f32 / count as f32;
                widgets::progress_bar(ui, ui.available_width(), share, "Building");
                widgets::weak(ui, format!("Building {} of {count}…", built.len() + 1));
            }
            None => drop(widgets::weak(ui, "Checking each submission…")),
            Some(Err(error)) => widgets::problem(ui, &error.to_string()),
            Some(Ok(roster)) => {
                let fit = roster.files.iter().filter(|file| file.problem.is_none()).count();
                let all = text::count(roster.files.len() as u64, "submission");
                ui.label(format!("{all} checked: {fit} fit, {} not", roster.files.len() - fit));
            }
        }
        for (name, errors) in
            built.iter().filter_map(|it| Some((&it.submission, it.errors.as_ref()?)))
        {
            let title = format!("Errors in {}", text::one_line(name, 40));
            egui::CollapsingHeader::new(title).id_salt(name).show(ui, |ui| {
                ui.add(
                    egui::Label::new(RichText::new(errors).font(theme::mono()))
                        .wrap()
                        .selectable(true),
                );
            });
        }
    }

    fn question_ui(&mut self, ui: &Ui, shell: &Shell, folder: PathBuf) {
        let mut agreed = None;
        self.asking.take_if(|seconds| {
            !widgets::modal(ui, "Compile the submissions?", 520.0, |ui| {
                ui.label(BUILD_WARNING);
                let label = "Seconds for each";
                let field = |ui: &mut Ui| drop(widgets::text_field(ui, label, seconds, "", 90.0));
                widgets::split_row(ui, |ui| drop(ui.label(label)), field);
                let limit = seconds.trim().parse().ok().filter(|&seconds: &u64| seconds > 0);
                ui.horizontal(|ui| {
                    let compile =
                        |ui: &mut Ui| widgets::primary_button(ui, "Compile unconfined", 170.0);
                    if ui.add_enabled_ui(limit.is_some(), compile).inner.clicked() {
                        agreed = limit.map(Duration::from_secs);
                    }
                    if ui.button("Cancel").clicked() || agreed.is_some() {
                        ui.close();
                    }
                });
            })
        });
        if agreed.is_some() {
            self.start(shell, folder, agreed);
        }
    }
}
