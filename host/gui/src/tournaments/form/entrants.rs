//! The part of the form that says who enters.

use std::collections::{BTreeMap, BTreeSet};

use agon_engine::Agent;
use agon_engine::roster::Roster;
use agon_games::Values;
use agon_league::Config;
use agon_tournament::rejected_files;
use egui::Ui;

use crate::shell::{Request, Shell};
use crate::widgets::{self, Icon};
use crate::{forms, theme};

#[derive(Default)]
pub struct Entrants {
    /// By qualified name, so that an agent which arrives later is in by default.
    left_out: BTreeSet<String>,
    /// Further entries of an agent, each with parameters of its own.
    variants: BTreeMap<String, Vec<Values>>,
    /// The agent, and the draft, of the variant being added.
    adding: Option<(Agent, Values)>,
}

impl Entrants {
    /// Each ticked agent, with its name as it would be typed.
    pub fn chosen<'a>(&self, game: &'a str, roster: &'a Roster) -> Vec<(&'a Agent, String)> {
        let mut chosen = Vec::new();
        for agent in roster.of_game(game) {
            let name = agent.qualified_name();
            let variants = self.variants.get(&name).into_iter().flatten();
            let plain = Some(name.clone()).filter(|name| !self.left_out.contains(name));
            let all =
                plain.into_iter().chain(variants.map(|params| name.clone() + &suffix(params)));
            chosen.extend(all.map(|typed| (agent, typed)));
        }
        chosen
    }

    pub fn leave_out(&mut self, roster: &Roster, is_out: impl Fn(&Agent) -> bool) {
        self.left_out =
            roster.agents.iter().filter(|it| is_out(it)).map(Agent::qualified_name).collect();
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, config: &Config, roster: &Roster) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            let choices = [("All", false, false), ("Only mine", false, true), ("None", true, true)];
            for (label, mine, bundled) in choices {
                if ui.link(label).clicked() {
                    self.leave_out(roster, |agent| {
                        roster.enters_only_by_name(agent)
                            || if agent.is_bundled() { bundled } else { mine }
                    });
                }
            }
            if let Ok(rules) = shell.engine.catalog().latest(&config.game)
                && roster.of_game(&config.game).all(Agent::is_bundled)
                && ui.link("New agent…").on_hover_text("You have none for this game").clicked()
            {
                shell.request(Request::NewAgent(Some(rules.info.name)));
            }
        });
        widgets::long_list(
            ui,
            "rejected",
            &rejected_files(config, roster),
            16.0,
            |ui, rejected| {
                widgets::problem(
                    ui,
                    &format!("{} is left out: {}", rejected.file, rejected.reason),
                );
            },
        );
        for (title, names) in [("The house joins", &config.house), ("The panel is", &config.panel)]
        {
            if !names.is_empty() {
                widgets::weak(ui, format!("{title}: {}.", names.join(", ")));
            }
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let has_roles =
            roster.of_game(&config.game).map(|it| it.declared.role).collect::<BTreeSet<_>>().len()
                > 1;
        let agents: Vec<&Agent> = roster.of_game(&config.game).collect();
        widgets::long_list(ui, "entrants", &agents, theme::ROW_HEIGHT, |ui, agent| {
            self.entrant_ui(ui, agent, has_roles);
        });
    }

    fn entrant_ui(&mut self, ui: &mut Ui, agent: &Agent, has_roles: bool) {
        let name = agent.qualified_name();
        let mut entered = !self.left_out.contains(&name);
        let tick = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.checkbox(&mut entered, &agent.id).on_hover_text(&agent.declared.description);
        };
        widgets::split_row(ui, tick, |ui| {
            let label = format!("Enter {} with other parameters", agent.id);
            if !agent.declared.params.is_empty()
                && widgets::icon_button(ui, Icon::Sliders, 24.0, &label).clicked()
            {
                self.adding = Some((agent.clone(), Values::default()));
            }
            if agent.is_team() {
                widgets::weak(ui, format!("team of {}", agent.members.len()));
            }
            if has_roles {
                widgets::weak(ui, agent.declared.role);
            }
            if !agent.is_bundled() && !agent.id.contains(':') {
                let file = agon_base::text::one_line(&agent.source, 24);
                widgets::weak(ui, file).on_hover_text(&agent.source);
            }
        });
        match entered {
            true => self.left_out.remove(&name),
            false => self.left_out.insert(name.clone()),
        };
        if let Some(variants) = self.variants.get_mut(&name) {
            variants.retain(|params| {
                let mut kept = true;
                ui.checkbox(&mut kept, agent.id.clone() + &suffix(params));
                kept
            });
        }
    }

    pub fn variant_ui(&mut self, ui: &Ui, shell: &Shell) {
        self.adding.take_if(|(agent, draft)| {
            !widgets::modal(ui, &format!("Enter {} again", agent.id), 540.0, |ui| {
                let params = &agent.declared.params;
                let allowed =
                    widgets::scrolled(ui, |ui| forms::parameters_ui(ui, shell, params, draft));
                ui.add_space(8.0);
                ui.horizontal(|ui| {
                    let add = |ui: &mut Ui| widgets::primary_button(ui, "Add entrant", 130.0);
                    let is_added = ui.add_enabled_ui(allowed, add).inner.clicked();
                    if is_added {
                        self.variants
                            .entry(agent.qualified_name())
                            .or_default()
                            .push(draft.clone());
                    }
                    if ui.button("Cancel").clicked() || is_added {
                        ui.close();
                    }
                });
            })
        });
    }
}

fn suffix(params: &Values) -> String {
    params.iter().map(|(key, value)| format!("@{key}={value}")).collect()
}
