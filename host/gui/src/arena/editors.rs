//! The Arena's two dialogs: a match's settings, and a seat's parameters.

use agon_games::Values;
use agon_referee::Rules;
use egui::Ui;

use super::{Arena, Setup, chosen};
use crate::preferences::Preferences;
use crate::shell::Shell;
use crate::widgets;

const WIDTH: f32 = 540.0;

/// Each holds a draft, which takes effect only when it is applied.
pub enum Editor {
    Settings(Setup),
    Params(usize, Values),
}

impl Arena {
    /// Returns whether a draft was applied.
    pub(super) fn editor_ui(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        preferences: &mut Preferences,
    ) -> bool {
        let (rules, setup) = chosen(preferences);
        let mut applied = false;
        let open = match &mut self.editor {
            None => return false,
            Some(Editor::Settings(draft)) => widgets::modal(ui, "Match settings", WIDTH, |ui| {
                let seed_on_show =
                    self.viewer.as_ref().map(|viewer| viewer.replay().spec.seed.to_string());
                let allowed =
                    widgets::scrolled(ui, |ui| settings_ui(ui, shell, rules, draft, seed_on_show));
                applied = buttons_ui(ui, allowed, &mut draft.settings);
                if applied {
                    *setup = draft.clone();
                }
            }),
            Some(Editor::Params(index, draft)) => {
                let roster = shell.roster().unwrap_or_default();
                let seat = setup.seats.get_mut(*index);
                let found = seat.and_then(|seat| Some((seat.find(rules, &roster)?, seat)));
                found.is_some_and(|(agent, seat)| {
                    widgets::modal(ui, &format!("Parameters of {}", agent.id), WIDTH, |ui| {
                        let allowed = widgets::scrolled(ui, |ui| {
                            widgets::fields_ui(ui, shell, &agent.declared.params, draft)
                        });
                        applied = buttons_ui(ui, allowed, draft);
                        if applied {
                            seat.params = draft.clone();
                        }
                    })
                })
            }
        };
        self.editor.take_if(|_| applied || !open);
        applied
    }
}

fn settings_ui(
    ui: &mut Ui,
    shell: &Shell,
    rules: &Rules,
    draft: &mut Setup,
    seed_on_show: Option<String>,
) -> bool {
    widgets::section(ui, "Seed");
    ui.horizontal(|ui| {
        widgets::text_field(ui, "Seed", &mut draft.seed, "A new one for each match", 350.0);
        match seed_on_show.filter(|_| draft.seed.is_empty()) {
            Some(seed) if ui.button("Keep this one").clicked() => draft.seed = seed,
            None if ui.button("Clear").clicked() => draft.seed.clear(),
            _ => {}
        }
    });
    let mut allowed =
        draft.fixed_seed().inspect_err(|why| widgets::problem(ui, &why.to_string())).is_ok();
    let (settings, limits) = rules.fields.split_at(rules.info.settings.len());
    for (title, fields) in [(rules.info.title, settings), ("Limits", limits)] {
        widgets::section(ui, title);
        allowed &= widgets::fields_ui(ui, shell, fields, &mut draft.settings);
    }
    allowed
}

pub fn buttons_ui(ui: &mut Ui, allowed: bool, changes: &mut Values) -> bool {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let apply =
            ui.add_enabled_ui(allowed, |ui| widgets::primary_button(ui, "Apply and play", 140.0));
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        if ui.button("Reset to defaults").clicked() {
            *changes = Values::default();
        }
        apply.inner.clicked()
    });
    row.inner
}
