//! The dialog that exports a tournament, and then says what came of it.

use std::path::PathBuf;

use agon_base::{Result, text};
use agon_class::ExportRequest;
use agon_tournament::export::{ExportOptions, Exported, FilmMaker};
use agon_tournament::store::Store;
use egui::Ui;

use crate::dialog::{Dialog, typed_path};
use crate::shell::{Sheet, Shell, Stop, Task};
use crate::{render, widgets};

const WIDTH: f32 = 600.0;
const FIELD_WIDTH: f32 = 490.0;

/// Closing it stops an export that is under way.
#[derive(Default)]
pub struct ExportDialog {
    id: i64,
    folder: PathField,
    gradebook: PathField,
    column: String,
    options: ExportOptions,
    under_way: Option<(Task<Result<Exported>>, Stop)>,
    outcome: Option<Result<Exported>>,
}

impl ExportDialog {
    pub fn new(id: i64) -> Self {
        Self { id, ..Self::default() }
    }

    fn form_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::weak(
            ui,
            "The standings, matches, result cards, marks and a report. An earlier export is replaced.",
        );
        widgets::section(ui, "To the folder");
        self.folder.show(ui, shell, "Path", Dialog::folder("Export to a folder"));

        widgets::section(ui, "Fill in the course site's gradebook (optional)");
        self.gradebook.show(ui, shell, "Gradebook", Dialog::open("The site's gradebook file"));
        if self.gradebook.path().is_some() {
            let hint = "The column for the marks, if it is not the only empty one";
            widgets::text_field(ui, "Column", &mut self.column, hint, FIELD_WIDTH);
        }

        widgets::section(ui, "Also");
        let ExportOptions { replays, cards, feedback, anonymous, no_films } = &mut self.options;
        ui.checkbox(
            feedback,
            "Feedback: a private folder for each student, and a zip for the site",
        );
        ui.checkbox(anonymous, "Anonymous: a leaderboard, and aliases in the report and replays");
        let mut has_films = !*no_films;
        ui.checkbox(
            &mut has_films,
            "Films: of the final in the report, and of each student's best match",
        );
        *no_films = !has_films;
        ui.checkbox(replays, "Replays of every match");
        ui.checkbox(
            cards,
            "Cards of every match, even in a tournament so long that it takes a while",
        );
    }

    fn start(&mut self, shell: &Shell, to: PathBuf) {
        let column = Some(self.column.trim().to_owned()).filter(|column| !column.is_empty());
        let request =
            ExportRequest { to, options: self.options, gradebook: self.gradebook.path(), column };
        let (id, stop) = (self.id, Stop::default());
        let cancel = stop.flag();
        let task = shell.compute(move |shell| {
            let films = FilmMaker { make: &render::closing_moments, jobs: shell.engine.jobs() };
            agon_class::export(&Store::of(&shell.engine)?, id, &request, films, &cancel)
        });
        (self.under_way, self.outcome) = (Some((task, stop)), None);
    }

    fn buttons_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let to = self.folder.path().filter(|_| self.under_way.is_none());
        let button = ui.add_enabled_ui(to.is_some(), |ui| widgets::primary_button(ui, "OK", 90.0));
        if let Some(to) = to.filter(|_| button.inner.clicked()) {
            self.start(shell, to);
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        if self.under_way.is_some() {
            widgets::weak(ui, "Exporting…");
        }
    }
}

impl Sheet for ExportDialog {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        if let Some(outcome) = self.under_way.as_ref().and_then(|(task, _)| task.take()) {
            (self.under_way, self.outcome) = (None, Some(outcome));
        }
        widgets::modal(ui, "Export", WIDTH, |ui| {
            if let (Some(Ok(exported)), Some(folder)) = (&self.outcome, self.folder.path()) {
                return outcome_ui(ui, shell, exported, folder);
            }
            ui.add_enabled_ui(self.under_way.is_none(), |ui| self.form_ui(ui, shell));
            if let Some(Err(error)) = &self.outcome {
                widgets::problem(ui, &error.to_string());
            }
            ui.add_space(8.0);
            ui.horizontal(|ui| self.buttons_ui(ui, shell));
        })
    }
}

fn outcome_ui(ui: &mut Ui, shell: &Shell, exported: &Exported, folder: PathBuf) {
    let files = text::count(exported.files.len() as u64, "file");
    ui.label(format!("Exported {files} to {}", folder.display()));
    widgets::scrolled(ui, |ui| {
        let names: Vec<_> = exported.files.iter().map(|file| crate::shell::name_of(file)).collect();
        widgets::weak(ui, names.join(", "));
        for warning in &exported.warnings {
            widgets::warning(ui, warning);
        }
        if let Some(damage) = &exported.damage {
            widgets::problem(ui, &damage.to_string());
        }
    });
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        if widgets::primary_button(ui, "Done", 90.0).clicked() {
            ui.close();
        }
        if ui.button("Show the folder").clicked() {
            shell.reveal(folder);
        }
    });
}

/// A path that is typed, or picked.
#[derive(Default)]
struct PathField {
    typed: String,
    picked: Task<PathBuf>,
}

impl PathField {
    fn show(&mut self, ui: &mut Ui, shell: &Shell, name: &str, picker: Dialog) {
        if let Some(path) = self.picked.take() {
            self.typed = path.display().to_string();
        }
        ui.horizontal(|ui| {
            widgets::text_field(ui, name, &mut self.typed, "Type or paste a path", FIELD_WIDTH);
            if ui.button("Browse…").clicked() {
                self.picked = picker.choose_path(shell);
            }
        });
    }

    fn path(&self) -> Option<PathBuf> {
        (!self.typed.trim().is_empty()).then(|| typed_path(&self.typed))
    }
}
