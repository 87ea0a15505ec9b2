//! The Arena's two dialogs: a match's settings, and a seat's parameters.

use agon_games::{Seed, Values};
use agon_referee::Rules;
use egui::Ui;

use crate::model::setup::MatchSetup;
use crate::shell::Shell;
use crate::{forms, scenes, widgets};

const WIDTH: f32 = 540.0;

/// Each holds a draft, which takes effect only when it is applied.
pub enum Editor {
    Settings(MatchSetup),
    Params(usize, Values),
}

/// Shows the dialog that is open, if any. Returns whether a draft was applied to `setup`.
pub fn show(
    ui: &Ui,
    shell: &Shell,
    editor: &mut Option<Editor>,
    rules: &Rules,
    setup: &mut MatchSetup,
    seed_on_show: Option<Seed>,
) -> bool {
    let mut applied = false;
    let open = match editor {
        None => return false,
        Some(Editor::Settings(draft)) => widgets::modal(ui, "Match settings", WIDTH, |ui| {
            let allowed =
                widgets::scrolled(ui, |ui| settings_ui(ui, shell, rules, draft, seed_on_show));
            applied = forms::buttons_ui(ui, allowed, &mut draft.settings);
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
                        forms::parameters_ui(ui, shell, &agent.declared.settable_params(), draft)
                    });
                    applied = forms::buttons_ui(ui, allowed, draft);
                    if applied {
                        seat.params = draft.clone();
                    }
                })
            })
        }
    };
    editor.take_if(|_| applied || !open);
    applied
}

fn settings_ui(
    ui: &mut Ui,
    shell: &Shell,
    rules: &Rules,
    draft: &mut MatchSetup,
    seed_on_show: Option<Seed>,
) -> bool {
    widgets::section(ui, "Seed");
    ui.horizontal(|ui| {
        widgets::text_field(ui, "Seed", &mut draft.seed, "A new one for each match", 350.0);
        match seed_on_show.filter(|_| draft.seed.is_empty()) {
            Some(seed) if ui.button("Keep this one").clicked() => draft.seed = seed.to_string(),
            None if ui.button("Clear").clicked() => draft.seed.clear(),
            _ => {}
        }
    });
    let mut allowed =
        draft.fixed_seed().inspect_err(|why| widgets::problem(ui, &why.to_string())).is_ok();
    let (settings, limits) = rules.fields.split_at(rules.info.settings.len());
    widgets::section(ui, rules.info.title);
    allowed &= forms::fields_ui(ui, shell, settings, &mut draft.settings);
    let names = draft.names(rules, &shell.roster().unwrap_or_default());
    let mut seats = Vec::new();
    for (side, choices) in draft.sides().into_iter().enumerate() {
        seats.extend(names[choices].concat().into_iter().map(|name| (name, side)));
    }
    allowed &= (scenes::of(rules).settings_ui)(ui, &seats, &mut draft.settings);
    widgets::section(ui, "Limits");
    allowed & forms::fields_ui(ui, shell, limits, &mut draft.settings)
}
