//! The top of a tournament's page: its name, its progress, and what can be done with it.

use std::sync::Arc;
use std::time::Duration;

use agon_base::text;
use agon_league::ResultsTable;
use agon_tournament::store::State;
use egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::action::TournamentAction;
use super::export::ExportDialog;
use super::running::about;
use crate::shell::{Request, Shell};
use crate::{theme, widgets};

const PROGRESS_WIDTH: f32 = 250.0;

#[derive(Default)]
pub struct Heading {
    confirming_delete: bool,
}

impl Heading {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        (id, table): (i64, &Arc<ResultsTable>),
        (state, time_left): (State, Option<Duration>),
    ) -> Option<TournamentAction> {
        let mut action = None;
        let title = Label::new(RichText::new(&table.spec.name).heading()).truncate();
        widgets::split_row(
            ui,
            |ui| drop(ui.add(title)),
            |ui| {
                if state != State::Running {
                    self.confirming_delete |= ui.button("Delete…").clicked();
                }
                let hint = "Marks, a report, the gradebook and feedback";
                if ui.button("Export…").on_hover_text(hint).clicked() {
                    shell.request(Request::Sheet(Box::new(ExportDialog::new(id))));
                }
                present_button_ui(ui, shell, id);
                let hide = ui.button("Hide").accessible_name("Hide the results");
                if hide.on_hover_text("Hide the results, as for a projector").clicked() {
                    action = Some(TournamentAction::HideResults);
                }
                let cancel = (
                    "Cancel",
                    "Give it up, and keep the finished matches",
                    TournamentAction::Cancel,
                );
                let resume = (
                    "Resume",
                    "Go on, with the plugins that it began with",
                    TournamentAction::Resume,
                );
                let offered = match state {
                    State::Running => {
                        &[cancel, ("Pause", "Stop, to go on later", TournamentAction::Pause)][..]
                    }
                    State::Paused => &[cancel, resume],
                    State::Cancelled | State::Damaged => &[resume],
                    State::Finished => &[],
                };
                for &(label, hint, it) in offered {
                    action =
                        action.or(ui.button(label).on_hover_text(hint).clicked().then_some(it));
                }
            },
        );
        let spec = &table.spec;
        let facts = format!("{} · {}", table.rules.info.title, spec.describe());
        let facts = Label::new(RichText::new(facts).size(theme::SMALL + 0.5).weak()).truncate();
        widgets::split_row(
            ui,
            |ui| drop(ui.add(facts)),
            |ui| {
                progress_ui(ui, table, state, time_left);
                ui.add_space(12.0);
                widgets::folded_seed(ui, spec.seed);
            },
        );
        action.or(self.delete_ui(ui, table))
    }

    fn delete_ui(&mut self, ui: &Ui, table: &ResultsTable) -> Option<TournamentAction> {
        let mut action = None;
        self.confirming_delete = self.confirming_delete
            && widgets::modal(ui, "Delete this tournament?", 420.0, |ui| {
                let matches = text::count(table.results.len() as u64, "match");
                ui.label(format!("{} will be gone for good, with its {matches}.", table.spec.name));
                ui.horizontal(|ui| {
                    action = widgets::primary_button(ui, "Delete", 100.0)
                        .clicked()
                        .then_some(TournamentAction::Delete);
                    if ui.button("Keep it").clicked() {
                        ui.close();
                    }
                });
            });
        action
    }
}

fn present_button_ui(ui: &mut Ui, shell: &Shell, id: i64) {
    if ui.button("Present…").on_hover_text("Reveal it to a hall, a step at a time").clicked() {
        shell.request(Request::Present(id));
    }
}

fn progress_ui(ui: &mut Ui, table: &ResultsTable, state: State, time_left: Option<Duration>) {
    let played = text::thousands(table.results.len() as u64);
    let end = match time_left.filter(|_| state == State::Running) {
        Some(left) => format!("{} left", about(left)),
        None => state.to_string(),
    };
    let words = format!("{played} of {} · {end}", text::count(table.planned as u64, "match"));
    ui.allocate_ui_with_layout(
        vec2(PROGRESS_WIDTH + 40.0, 30.0),
        Layout::top_down(Align::Max),
        |ui| {
            ui.add_space(4.0);
            let share = table.results.len() as f32 / table.planned.max(1) as f32;
            widgets::progress_bar(ui, PROGRESS_WIDTH, share, "Progress");
            widgets::weak(ui, words);
        },
    );
}
