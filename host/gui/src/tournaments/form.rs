//! The form for a new tournament.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use agon_engine::roster::{Agent, Roster};
use agon_engine::tournament::{Config, Tournament};
use agon_engine::{Error, Result};
use agon_games::Values;
use agon_referee::{Rules, registry, text};
use egui::{Panel, ScrollArea, Ui};

use crate::shell::{Shell, Task};
use crate::theme;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct Form {
    game: usize,
    name: String,
    seed: String,
    repeat: String,
    self_play: bool,
    settings: Values,
    /// By qualified name, so that an agent which arrives later is in by default.
    left_out: BTreeSet<String>,
    /// Further entries of an agent, each with parameters of its own.
    variants: BTreeMap<String, Vec<Values>>,
    /// The agent, and the draft, of the variant being added.
    adding: Option<(Agent, Values)>,
    /// What the form last said, and against which roster.
    checked: Option<(Config, Arc<Roster>)>,
    checking: Task<Result<Tournament>>,
    verdict: Option<Result<Tournament>>,
}

impl Form {
    /// Returns a tournament to start.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Tournament> {
        let Some(roster) = shell.roster() else {
            widgets::empty_state(
                ui,
                "No agents can run yet",
                &shell.watcher.error().unwrap_or_default(),
            );
            return None;
        };
        let rules = &registry::all()[self.game];
        self.check(shell, rules, &roster);
        ui.heading("Set up a round robin");
        ui.add_space(6.0);
        let footer = Panel::bottom("start").show_separator_line(false);
        let footer = footer
            .frame(egui::Frame::new().inner_margin(egui::Margin { top: 12, ..Default::default() }));
        let started = footer.show(ui, |ui| self.start_ui(ui)).inner;
        egui::CentralPanel::no_frame().show(ui, |ui| {
            ui.columns_const(|[left, right]| {
                column(left, "entrants", |ui| self.entrants_ui(ui, rules, &roster));
                column(right, "options", |ui| self.options_ui(ui, shell, rules));
            })
        });
        self.variant_ui(ui, shell);
        started
    }

    /// Has the engine judge the form, off the frame loop, whenever it or the roster changes.
    fn check(&mut self, shell: &Shell, rules: &Rules, roster: &Arc<Roster>) {
        match self.config(rules, roster) {
            Err(error) => {
                (self.checked, self.checking, self.verdict) =
                    (None, Task::default(), Some(Err(error)))
            }
            Ok(config)
                if self
                    .checked
                    .as_ref()
                    .is_some_and(|it| it.0 == config && Arc::ptr_eq(&it.1, roster)) =>
            {
                self.verdict = self.checking.take().or(self.verdict.take());
            }
            Ok(config) => {
                let roster = roster.clone();
                (self.checked, self.verdict) = (Some((config.clone(), roster.clone())), None);
                self.checking = shell.compute(move |_| Tournament::new(&roster, &config));
            }
        }
    }

    fn config(&self, rules: &Rules, roster: &Roster) -> Result<Config> {
        let mut agents = Vec::new();
        for name in roster.of_game(rules.info.name).map(Agent::qualified_name) {
            agents.extend(Some(name.clone()).filter(|name| !self.left_out.contains(name)));
            agents.extend(
                self.variants
                    .get(&name)
                    .into_iter()
                    .flatten()
                    .map(|params| name.clone() + &suffix(params)),
            );
        }
        if agents.is_empty() {
            return Err(Error::Invalid("choose some entrants".to_owned()));
        }
        let typed = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let repeat = typed(&self.repeat).map_or(Ok(1), |text| text.parse());
        Ok(Config {
            name: typed(&self.name),
            agents,
            seed: typed(&self.seed).map(|seed| seed.parse()).transpose().map_err(Error::Invalid)?,
            settings: self.settings.clone(),
            repeat: repeat
                .map_err(|_| Error::Invalid("Repeat must be a whole number".to_owned()))?,
            self_play: self.self_play,
            ..Config::new(rules.info.name)
        })
    }

    fn start_ui(&mut self, ui: &mut Ui) -> Option<Tournament> {
        let row = ui.horizontal(|ui| {
            let ready = matches!(self.verdict, Some(Ok(_)));
            let clicked = ui
                .add_enabled_ui(ready, |ui| widgets::primary_button(ui, "Start", 150.0))
                .inner
                .clicked();
            match &self.verdict {
                Some(Ok(tournament)) => {
                    let entrants = text::count(tournament.spec.entrants.len() as u64, "entrant");
                    let matches =
                        text::count(tournament.planned_matches().unwrap_or(0) as u64, "match");
                    ui.label(format!("{entrants}, {matches}"));
                }
                Some(Err(error)) => widgets::problem(ui, &error.to_string()),
                None => {}
            }
            clicked
        });
        // Checking again draws a new seed for the next tournament.
        self.checked.take_if(|_| row.inner)?;
        self.verdict.take()?.ok()
    }

    fn entrants_ui(&mut self, ui: &mut Ui, rules: &Rules, roster: &Roster) {
        widgets::section(ui, "Game");
        let titles: Vec<_> = registry::all().iter().map(|rules| rules.info.title).collect();
        if let Some(game) =
            widgets::choice(ui, "Game", ui.available_width(), rules.info.title, &titles)
        {
            *self = Self { game, ..Self::default() };
        }
        widgets::section(ui, "Entrants");
        let agents = || roster.of_game(rules.info.name);
        ui.horizontal(|ui| {
            let choices = [("All", false, false), ("Only mine", false, true), ("None", true, true)];
            for (label, drop_mine, drop_bundled) in choices {
                let leave_out =
                    |agent: &Agent| if agent.is_bundled() { drop_bundled } else { drop_mine };
                if ui.link(label).clicked() {
                    self.left_out = agents()
                        .filter(|agent| leave_out(agent))
                        .map(Agent::qualified_name)
                        .collect();
                }
            }
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        agents().for_each(|agent| self.entrant_ui(ui, agent));
        for file in roster.files.iter().filter(|file| file.version == 0) {
            widgets::problem(
                ui,
                &format!(
                    "{} is left out: {}",
                    file.name,
                    file.problem.as_deref().unwrap_or_default()
                ),
            );
        }
    }

    fn entrant_ui(&mut self, ui: &mut Ui, agent: &Agent) {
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

    fn variant_ui(&mut self, ui: &Ui, shell: &Shell) {
        self.adding.take_if(|(agent, draft)| {
            !widgets::modal(ui, &format!("Enter {} again", agent.id), 540.0, |ui| {
                let allowed = widgets::fields_ui(ui, shell, &agent.declared.params, draft);
                ui.add_space(8.0);
                if ui
                    .add_enabled_ui(allowed, |ui| widgets::primary_button(ui, "Add entrant", 130.0))
                    .inner
                    .clicked()
                {
                    self.variants.entry(agent.qualified_name()).or_default().push(draft.clone());
                    ui.close();
                }
            })
        });
    }

    fn options_ui(&mut self, ui: &mut Ui, shell: &Shell, rules: &Rules) {
        widgets::section(ui, "Tournament");
        let inputs = [
            ("Name", &mut self.name, "Optional"),
            ("Seed", &mut self.seed, "Random"),
            ("Repeat", &mut self.repeat, "1"),
        ];
        for (label, text, hint) in inputs {
            widgets::split_row(
                ui,
                |ui| drop(ui.label(label)),
                |ui| drop(widgets::text_field(ui, label, text, hint, 220.0)),
            );
        }
        ui.checkbox(&mut self.self_play, "Each entrant also meets itself");
        let (settings, limits) = rules.fields.split_at(rules.info.settings.len());
        for (title, fields) in [("Settings", settings), ("Limits", limits)] {
            widgets::section(ui, title);
            widgets::fields_ui(ui, shell, fields, &mut self.settings);
        }
    }
}

fn suffix(params: &Values) -> String {
    params.iter().map(|(key, value)| format!("@{key}={value}")).collect()
}

fn column(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::card(ui).inner_margin(egui::Margin::symmetric(0, 6)).show(ui, |ui| {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            let inset = egui::Frame::new().inner_margin(egui::Margin::symmetric(theme::MARGIN, 0));
            inset.show(ui, |ui| ui.with_layout(egui::Layout::top_down(egui::Align::Min), contents));
        });
    });
}
