//! The form for a new tournament.

mod class;
mod entrants;
mod intake;
mod options;
mod students;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Error, Result, text};
use agon_builtin::presets::Preset;
use agon_class::{Admission, Gradebook};
use agon_engine::Engine;
use agon_engine::roster::Roster;
use agon_league::{Config, Format};
use agon_referee::Rules;
use agon_tournament::Tournament;
use egui::{Panel, ScrollArea, Ui};

use super::running::about;
use crate::dialog::{Dialog, save_as};
use crate::shell::{Shell, Stop, Task, name_of};
use crate::{forms, game_picker, theme, widgets};
use class::{ClassPanel, Enrolled};
use entrants::Entrants;
use options::Options;

/// Of the options, beside a table of students.
const OPTIONS_WIDTH: std::ops::RangeInclusive<f32> = 340.0..=420.0;
const NO_PRESET: &str = "No preset";
const FROM_FILE: &str = "From a file…";

pub struct Form {
    /// The title of the preset or file that the options began from.
    origin: String,
    opening: Task<(String, Config)>,
    options: Options,
    entrants: Entrants,
    class: ClassPanel,
    check: Option<Check>,
    /// Whether the tournament is to play behind its cover.
    pub hides_results: bool,
}

/// Who may enter.
#[derive(Clone)]
enum Field {
    Agents(Arc<Roster>),
    Students(Box<Enrolled>),
}

impl Field {
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Agents(own), Self::Agents(other)) => Arc::ptr_eq(own, other),
            (Self::Students(own), Self::Students(other)) => Arc::ptr_eq(&own.class, &other.class),
            _ => false,
        }
    }

    fn tournament(&self, engine: &Engine, config: &Config) -> Result<Tournament> {
        match self {
            Self::Agents(roster) => Tournament::new(engine.catalog(), roster, config),
            Self::Students(enrolled) => {
                enrolled.class.tournament(engine, &enrolled.admission, config)
            }
        }
    }
}

/// The engine's word on the form as it stood, against one field.
struct Check {
    config: Config,
    field: Field,
    judging: Task<Result<(Tournament, usize)>>,
    /// The tournament and its number of matches.
    verdict: Option<Result<(Tournament, usize)>>,
    timing: Task<Duration>,
    estimate: Option<Duration>,
    _stop: Stop,
}

impl Form {
    pub fn new(shell: &Shell) -> Self {
        Self {
            origin: NO_PRESET.to_owned(),
            opening: Task::default(),
            options: Options::new(Config::new(shell.engine.catalog().built_in()[0].info.name)),
            entrants: Entrants::default(),
            class: ClassPanel::default(),
            check: None,
            hides_results: false,
        }
    }

    pub fn game(&self) -> &str {
        &self.options.config.game
    }

    /// Takes a dropped download, or a roster for it.
    pub fn open_class(&mut self, shell: &Shell, path: PathBuf) {
        if Gradebook::could_be(&path) {
            self.class.open_roster(shell, path);
        } else {
            self.class.open(shell, path, None);
        }
    }

    /// Returns a tournament to start.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Tournament> {
        let Some(roster) = shell.roster() else {
            let why = shell.watcher.error().unwrap_or_default();
            widgets::empty_state(ui, "No agents can run yet", &why);
            return None;
        };
        if let Some((origin, config)) = self.opening.take() {
            self.begin_from(origin, config, &roster);
        }
        let rules = &shell.engine.catalog().latest_or_first(&self.options.config.game);
        if rules.info.name != self.options.config.game {
            self.begin_from(NO_PRESET.to_owned(), Config::new(rules.info.name), &roster);
        }
        if let Some(admission) = self.class.update(shell, &self.options.config, &roster) {
            self.follow_class(shell, &admission);
        }
        let problem = self.keep_checked(shell, rules, &roster).err();
        ui.heading(format!(
            "Set up a {}",
            match self.options.config.format {
                Format::Groups => "tournament of groups".to_owned(),
                format => format.title(),
            }
        ));
        ui.add_space(6.0);
        let footer = Panel::bottom("start").show_separator_line(false);
        let footer = footer
            .frame(egui::Frame::new().inner_margin(egui::Margin { top: 12, ..Default::default() }));
        let started = footer.show(ui, |ui| self.start_ui(ui, rules, problem)).inner;
        egui::CentralPanel::no_frame().show(ui, |ui| {
            if self.class.is_in_use() {
                return self.class_ui(ui, shell, rules, &roster);
            }
            ui.columns_const(|[left, right]| {
                column(right, "options", |ui| self.options.show(ui, shell, rules, &roster));
                column(left, "entrants", |ui| {
                    self.preset_ui(ui, shell, rules);
                    widgets::section(ui, "Entrants");
                    self.class.choose_ui(ui, shell);
                    self.entrants.show(ui, shell, &self.options.config, &roster);
                });
            });
        });
        self.entrants.variant_ui(ui, shell);
        started
    }

    fn class_ui(&mut self, ui: &mut Ui, shell: &Shell, rules: &Rules, roster: &Roster) {
        let whole = ui.available_rect_before_wrap();
        let width = (0.38 * whole.width()).clamp(*OPTIONS_WIDTH.start(), *OPTIONS_WIDTH.end());
        let (left, mut right) = whole.split_left_right_at_x(whole.right() - width);
        right.min.x += ui.spacing().item_spacing.x;
        column(&mut ui.new_child(egui::UiBuilder::new().max_rect(right)), "class options", |ui| {
            self.preset_ui(ui, shell, rules);
            if self.class.has_download() {
                self.options.target_ui(ui);
            }
            self.options.show(ui, shell, rules, roster);
        });
        let mut ui = ui.new_child(egui::UiBuilder::new().id_salt("class").max_rect(left));
        widgets::card(&ui).inner_margin(egui::Margin::symmetric(theme::MARGIN, 6)).show(
            &mut ui,
            |ui| {
                ui.set_min_size(ui.available_size());
                self.class.show(ui, shell);
            },
        );
    }

    fn begin_from(&mut self, origin: String, config: Config, roster: &Roster) {
        let has_own = roster.of_game(&config.game).any(|agent| !agent.is_bundled());
        let only_own = config.class && has_own;
        self.entrants = Entrants::default();
        self.entrants.leave_out(roster, |agent| {
            !config.agents.is_empty()
                || roster.enters_only_by_name(agent)
                || (agent.is_bundled() && (only_own || config.panel.contains(&agent.id)))
        });
        (self.origin, self.options) = (origin, Options::new(config));
    }

    /// Turns to the class preset of the game that a class has written for, unless the form has been
    /// set up for a game that they play.
    fn follow_class(&self, shell: &Shell, admission: &Admission) {
        let config = &self.options.config;
        let is_set_up =
            *config != Config::new(&config.game) && admission.has_agent_for(&config.game);
        if let Some(game) = admission.usual_game().filter(|_| !is_set_up) {
            let preset = Preset::find(&format!("{game}-class"));
            self.open(shell, preset.map_or(NO_PRESET, |preset| preset.name), game);
        }
    }

    /// Has the engine judge and time the form, off the frame loop, whenever it or the roster changes.
    fn keep_checked(&mut self, shell: &Shell, rules: &Rules, roster: &Arc<Roster>) -> Result<()> {
        let known = self.check.take();
        let (config, field) = if self.class.is_in_use() {
            let Some(enrolled) = self.class.ready()? else { return Ok(()) };
            let config = self.options.config(rules, Vec::new())?;
            (
                Config { class: true, agents: Vec::new(), ..config },
                Field::Students(Box::new(enrolled)),
            )
        } else {
            let config =
                self.options.config(rules, self.entrants.chosen(rules.info.name, roster))?;
            if config.agents.is_empty() {
                return Err(Error::Invalid("choose some entrants".to_owned()));
            }
            (config, Field::Agents(roster.clone()))
        };
        let known = known.filter(|check| check.config == config && check.field.is(&field));
        let check = self.check.insert(known.unwrap_or_else(|| Check::start(shell, config, field)));
        check.verdict = check.judging.take().or(check.verdict.take());
        check.estimate = check.timing.take().or(check.estimate);
        Ok(())
    }

    fn start_ui(
        &mut self,
        ui: &mut Ui,
        rules: &Rules,
        problem: Option<Error>,
    ) -> Option<Tournament> {
        let row = ui.horizontal(|ui| {
            let verdict = self.check.as_ref().and_then(|it| Some((it, it.verdict.as_ref()?)));
            let ready = matches!(verdict, Some((_, Ok(_))));
            let start = ui.add_enabled_ui(ready, |ui| widgets::primary_button(ui, "Start", 150.0));
            ui.checkbox(&mut self.hides_results, "Hide the results")
                .on_hover_text("So that you can present it without having seen them");
            ui.add_space(16.0);
            match verdict {
                Some((check, Ok((tournament, matches)))) => {
                    let entrants = text::count(tournament.spec.ranked().count() as u64, "entrant");
                    let bound = if check.config.format.is_league() { "" } else { "up to " };
                    ui.label(format!(
                        "{entrants}, {bound}{}",
                        text::count(*matches as u64, "match")
                    ));
                    widgets::weak(ui, check.estimate.map_or("timing…".to_owned(), about));
                    check.config.warning().iter().for_each(|it| widgets::warning(ui, it));
                }
                Some((_, Err(error))) => {
                    widgets::problem(ui, &forms::in_words(&error.to_string(), &rules.fields))
                }
                None => problem.iter().for_each(|error| widgets::problem(ui, &error.to_string())),
            }
            start.inner.clicked()
        });
        // Checking again draws a new seed for the next tournament.
        Some(self.check.take_if(|_| row.inner)?.verdict?.ok()?.0)
    }

    fn preset_ui(&mut self, ui: &mut Ui, shell: &Shell, rules: &Rules) {
        widgets::section(ui, "Game and preset");
        let width = ui.available_width();
        ui.scope(|ui| {
            if let Some(game) = game_picker::show(ui, shell, width, rules) {
                self.opening.put(shell, (NO_PRESET.to_owned(), Config::new(game.info.name)));
            }
            let presets = Preset::ALL
                .iter()
                .filter(|it| rules.package.is_none() && it.name.starts_with(rules.info.name));
            let names: Vec<_> = [NO_PRESET]
                .into_iter()
                .chain(presets.map(|it| it.name))
                .chain([FROM_FILE])
                .collect();
            if let Some(picked) = widgets::choice(ui, "Preset", width, &self.origin, &names) {
                self.open(shell, names[picked], rules.info.name);
            }
        });
        if let Ok(preset) = Preset::find(&self.origin) {
            widgets::weak(ui, preset.about());
            if ui.link("Save as a file to edit…").clicked() {
                let name = format!("{}.toml", preset.name);
                save_as(shell, "Save the preset", &name, move || Ok(preset.toml.into()));
            }
        }
    }

    fn open(&self, shell: &Shell, name: &'static str, game: &str) {
        let opening = self.opening.clone();
        match name {
            NO_PRESET => opening.put(shell, (name.to_owned(), Config::new(game))),
            FROM_FILE => Dialog::open("Open a tournament file").ask(shell, move |shell, path| {
                let catalog = shell.engine.catalog();
                let config = agon_tournament::config_file::read(&shell.engine, &path, None)?;
                // The form would drop what the file's format has no use for.
                agon_league::validate::check_config(&catalog.latest(&config.game)?.info, &config)
                    .map_err(|why| Error::file(&path, why))?;
                opening.put(shell, (name_of(&path), config));
                Ok(())
            }),
            _ => shell.spawn(move |shell| {
                Preset::find(name)?.config().map(|it| opening.put(shell, (name.to_owned(), it)))
            }),
        }
    }
}

impl Check {
    fn start(shell: &Shell, config: Config, field: Field) -> Self {
        let (judging, stop, timing) = (Task::default(), Stop::default(), Task::default());
        let (verdict, estimate, flag) = (judging.clone(), timing.clone(), stop.flag());
        shell.engine.allow_loading_under(config.settings.iter());
        let (asked, offered) = (config.clone(), field.clone());
        shell.spawn(move |shell| {
            match offered.tournament(&shell.engine, &asked) {
                Err(error) => verdict.put(shell, Err(error)),
                Ok(it) => {
                    verdict.put(shell, Ok((it.clone(), it.planned_matches())));
                    // Whatever stops the trial will stop the tournament too, and be reported then.
                    if let Ok(time) = agon_tournament::estimate(&shell.engine, &it, &flag) {
                        estimate.put(shell, time);
                    }
                }
            }
            Ok(())
        });
        Self { config, field, judging, verdict: None, timing, estimate: None, _stop: stop }
    }
}

fn column(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::card(ui).inner_margin(egui::Margin::symmetric(0, 6)).show(ui, |ui| {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            let inset = egui::Frame::new().inner_margin(egui::Margin::symmetric(theme::MARGIN, 0));
            inset.show(ui, |ui| ui.with_layout(egui::Layout::top_down(egui::Align::Min), contents));
        });
    });
}
