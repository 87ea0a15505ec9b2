//! The part of the form that says how the tournament is played.

use std::collections::BTreeMap;
use std::str::FromStr;

use agon_base::{Error, Result, Target};
use agon_engine::Agent;
use agon_engine::roster::Roster;
use agon_league::{Config, Finish, Format, Seeding};
use agon_referee::Rules;
use egui::Ui;

use crate::forms;
use crate::shell::Shell;
use crate::widgets::{self, INPUT_WIDTH};

const OWN_AGENTS: &str = "each of mine";

pub struct Options {
    /// What a preset or file began with, and what has been picked since.
    pub config: Config,
    /// What has been typed, by label. An empty field leaves the value in `config`.
    typed: BTreeMap<&'static str, String>,
    /// In a gauntlet with no panel, by id. `None` sends each of the user's against the bundled.
    challenger: Option<String>,
}

impl Options {
    pub fn new(config: Config) -> Self {
        Self { config, typed: BTreeMap::new(), challenger: None }
    }

    /// The whole request, less the options that its format does not have.
    pub fn config(&self, rules: &Rules, mut chosen: Vec<(&Agent, String)>) -> Result<Config> {
        let mut config = self.config.clone();
        let format = config.format;
        let is_melee = format.is_league() || format == Format::Groups;
        config.name = self.read("Name")?.or(config.name);
        config.seed = self.read("Seed")?.or(config.seed);
        config.disqualify_after = self.read("Disqualify after")?.unwrap_or(config.disqualify_after);
        config.seats = if is_melee { self.read("Seats")?.unwrap_or(config.seats) } else { 2 };
        if format.is_league() {
            config.repeat = self.read("Repeat")?.unwrap_or(config.repeat);
        } else {
            config.best_of = self.read("Best of")?.or(config.best_of);
            config.seeding = Some(self.seeding());
        }
        config.rounds = self.read("Rounds")?.or(config.rounds).filter(|_| format == Format::Swiss);
        (config.group_size, config.advance) = match format {
            Format::Groups => (
                self.read("Group size")?.or(config.group_size),
                self.read("Advance")?.or(config.advance),
            ),
            _ => (None, None),
        };
        if format == Format::Gauntlet && config.panel.is_empty() {
            chosen.sort_by_key(|(agent, _)| Some(&agent.id) != self.challenger.as_ref());
            if self.challenger.is_none() && chosen.iter().any(|(agent, _)| !agent.is_bundled()) {
                let bundled = chosen.extract_if(.., |(agent, _)| agent.is_bundled());
                config.panel = bundled.map(|(_, name)| name).collect();
            }
        }
        if rules.info.roles.len() > 1 {
            config.role.get_or_insert(rules.info.roles[0].to_owned());
        }
        config.fit_to_format(&rules.info);
        config.agents.extend(chosen.into_iter().map(|(_, name)| name));
        Ok(config)
    }

    fn seeding(&self) -> Seeding {
        let usual = if self.config.agents.is_empty() { Seeding::Random } else { Seeding::Listed };
        self.config.seeding.unwrap_or(usual)
    }

    fn read<T: FromStr>(&self, label: &str) -> Result<Option<T>> {
        let typed = self.typed.get(label).map(|text| text.trim()).filter(|text| !text.is_empty());
        let value = typed.map(str::parse).transpose();
        value.map_err(|_| Error::Invalid(format!("{label} must be a whole number")))
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, rules: &Rules, roster: &Roster) {
        widgets::section(ui, "Tournament");
        let formats = Format::ALL.map(|format| (format, format.title()));
        pick(ui, "Format", &mut self.config.format, &formats);
        let config = self.config.clone();
        self.input(ui, "Name", config.name.as_deref().unwrap_or("Optional"));
        self.input(ui, "Seed", config.seed.map_or("Random".to_owned(), |seed| seed.to_string()));
        if *rules.info.seats.end() > 2
            && (config.format.is_league() || config.format == Format::Groups)
        {
            self.input(ui, "Seats", config.seats.max(rules.fewest_to_compare()));
        }
        self.format_ui(ui, rules, roster);
        self.input(ui, "Disqualify after", config.disqualify_after);
        let now = self.config(rules, Vec::new()).unwrap_or(config);
        widgets::weak(ui, now.disqualification_rule());
        if !self.config.agents.is_empty() {
            widgets::weak(ui, format!("The file enters {}.", self.config.agents.join(", ")));
        }
        let (settings, limits) = rules.fields.split_at(rules.info.settings.len());
        for (title, fields) in [("Settings", settings), ("Limits", limits)] {
            widgets::section(ui, title);
            forms::fields_ui(ui, shell, fields, &mut self.config.settings);
        }
    }

    /// For a class that has source to build.
    pub fn target_ui(&mut self, ui: &mut Ui) {
        let targets = Target::ALL.map(|target| (target, target.title()));
        pick(ui, "Build source as", &mut self.config.target, &targets);
    }

    fn format_ui(&mut self, ui: &mut Ui, rules: &Rules, roster: &Roster) {
        let now = self.config(rules, Vec::new()).unwrap_or_else(|_| self.config.clone());
        if now.format.is_league() {
            self.input(ui, "Repeat", now.repeat);
        } else {
            self.input(ui, "Best of", now.legs());
            let mut seeding = self.seeding();
            let seedings = [(Seeding::Random, "random"), (Seeding::Listed, "as listed")];
            pick(ui, "Seeding", &mut seeding, &seedings);
            self.config.seeding = Some(seeding);
            if rules.info.roles.len() > 1 {
                let roles = rules.info.roles.iter().map(|&role| (Some(role.to_owned()), role));
                pick(ui, "Role", &mut self.config.role, &roles.collect::<Vec<_>>());
                widgets::weak(ui, "Two entrants of this role are compared against the others.");
            }
        }
        match now.format {
            Format::RoundRobin if rules.info.roles.len() == 1 => {
                ui.checkbox(&mut self.config.self_play, "Each entrant also meets itself");
            }
            Format::Gauntlet if self.config.panel.is_empty() => {
                let agents = || roster.of_game(rules.info.name);
                let own = agents().any(|agent| !agent.is_bundled()).then_some((None, OWN_AGENTS));
                let each = agents().map(|agent| (Some(agent.id.clone()), agent.id.as_str()));
                let choices: Vec<_> = own.into_iter().chain(each).collect();
                pick(ui, "Challenger", &mut self.challenger, &choices);
            }
            Format::Swiss => {
                self.input(
                    ui,
                    "Rounds",
                    now.rounds.map_or("Enough".to_owned(), |it| it.to_string()),
                );
            }
            Format::Groups => {
                self.input(ui, "Group size", now.largest_group());
                self.input(ui, "Advance", now.advancing());
                let finishes = [(None, "a knockout"), (Some(Finish::Final), "a final")];
                pick(ui, "Followed by", &mut self.config.finish, &finishes);
            }
            _ => {}
        }
    }

    fn input(&mut self, ui: &mut Ui, label: &'static str, hint: impl ToString) {
        let (text, hint) = (self.typed.entry(label).or_default(), hint.to_string());
        let field = |ui: &mut Ui| drop(widgets::text_field(ui, label, text, &hint, INPUT_WIDTH));
        widgets::split_row(ui, |ui| drop(ui.label(label)), field);
    }
}

/// A value that is not among the choices shows as the first.
fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    choices: &[(T, impl AsRef<str>)],
) {
    let titles: Vec<&str> = choices.iter().map(|(_, title)| title.as_ref()).collect();
    let current = titles.get(choices.iter().position(|(it, _)| it == value).unwrap_or(0));
    let list = |ui: &mut Ui| {
        if let Some(picked) =
            widgets::choice(ui, label, INPUT_WIDTH, current.unwrap_or(&""), &titles)
        {
            *value = choices[picked].0.clone();
        }
    };
    widgets::split_row(ui, |ui| drop(ui.label(label)), list);
}
