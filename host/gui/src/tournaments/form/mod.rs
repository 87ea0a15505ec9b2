//! The form for a new tournament.

mod class;
mod entrants;
mod options;

use std::sync::Arc;
use std::time::Duration;

use agon_base::{Error, Result, text};
use agon_builtin::presets::Preset;
use agon_engine::Agent;
use agon_engine::roster::Roster;
use agon_league::{Config, Format};
use agon_referee::Rules;
use agon_tournament::Tournament;
use egui::{Panel, ScrollArea, Ui};

use super::running::about;
use crate::dialog::{Dialog, save_as};
use crate::shell::{Shell, Stop, Task, name_of};
use crate::{theme, widgets};
use class::{Admission, Class};
use entrants::Entrants;
use options::Options;

const NO_PRESET: &str = "No preset";
const FROM_FILE: &str = "From a file…";

pub struct Form {
    /// The title of the preset or file that the options began from.
    origin: String,
    opening: Task<(String, Config)>,
    options: Options,
    entrants: Entrants,
    class: Class,
    /// Set while the plugin folders are to enter as a class.
    admission: Option<Admission>,
    check: Option<Check>,
}

/// The engine's word on the form as it stood, against one roster.
struct Check {
    config: Config,
    roster: Arc<Roster>,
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
            options: Options::new(Config::new(shell.engine.catalog().games()[0].info.name)),
            entrants: Entrants::default(),
            class: Class::default(),
            admission: None,
            check: None,
        }
    }

    /// Returns a tournament to start.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Tournament> {
        if let Some(roster) = self.class.take_in() {
            self.entrants.leave_out(&roster, Agent::is_bundled);
            self.follow_class(&roster);
        }
        let Some(roster) = self.class.roster().or_else(|| shell.roster()) else {
            let why = shell.watcher.error().unwrap_or_default();
            widgets::empty_state(ui, "No agents can run yet", &why);
            return None;
        };
        if let Some((origin, config)) = self.opening.take() {
            self.begin_from(origin, config, &roster);
        }
        let rules = shell.engine.catalog().latest(&self.options.config.game).ok()?;
        let (roster, problem) = match self.admitted(shell, &roster) {
            Ok(Some(admitted)) => {
                let problem = self.keep_checked(shell, rules, &admitted).err();
                (admitted, problem)
            }
            not_yet => {
                self.check = None;
                (roster, not_yet.err())
            }
        };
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
        let started = footer.show(ui, |ui| self.start_ui(ui, problem)).inner;
        egui::CentralPanel::no_frame().show(ui, |ui| {
            ui.columns_const(|[left, right]| {
                column(right, "options", |ui| self.options.show(ui, shell, rules, &roster));
                column(left, "entrants", |ui| self.field_ui(ui, shell, rules, &roster));
            })
        });
        self.entrants.variant_ui(ui, shell);
        started
    }

    /// The roster that may enter. `None` means that a class's submissions are still being checked.
    fn admitted(&mut self, shell: &Shell, listed: &Arc<Roster>) -> Result<Option<Arc<Roster>>> {
        let known = self.admission.take().filter(|admission| admission.is_of(listed));
        if !self.options.config.class || self.class.is_chosen() {
            return Ok(Some(listed.clone()));
        }
        self.admission.insert(known.unwrap_or_else(|| Admission::start(shell, listed))).roster()
    }

    fn begin_from(&mut self, origin: String, config: Config, roster: &Roster) {
        let has_own = roster.of_game(&config.game).any(|agent| !agent.is_bundled());
        let only_own = self.class.is_chosen() || (config.class && has_own);
        self.entrants = Entrants::default();
        self.entrants.leave_out(roster, |agent| {
            !config.agents.is_empty()
                || (agent.is_bundled() && (only_own || config.panel.contains(&agent.id)))
        });
        (self.origin, self.options) = (origin, Options::new(config));
    }

    /// Turns to the game that a class has written for, if it has nothing for this one.
    fn follow_class(&mut self, roster: &Roster) {
        let own = || roster.agents.iter().filter(|agent| !agent.is_bundled());
        if let Some(first) = own().next()
            && own().all(|agent| agent.declared.game != self.options.config.game)
        {
            self.begin_from(NO_PRESET.to_owned(), Config::new(first.declared.game), roster);
        }
    }

    /// Has the engine judge and time the form, off the frame loop, whenever it or the roster changes.
    fn keep_checked(&mut self, shell: &Shell, rules: &Rules, roster: &Arc<Roster>) -> Result<()> {
        let known = self.check.take();
        if self.class.is_busy() {
            return Ok(());
        }
        let mut config =
            self.options.config(rules, self.entrants.chosen(rules.info.name, roster))?;
        config.class |= self.class.is_chosen();
        if config.agents.is_empty() {
            return Err(Error::Invalid("choose some entrants".to_owned()));
        }
        let known = known.filter(|it| it.config == config && Arc::ptr_eq(&it.roster, roster));
        let check = self.check.insert(known.unwrap_or_else(|| Check::start(shell, config, roster)));
        check.verdict = check.judging.take().or(check.verdict.take());
        check.estimate = check.timing.take().or(check.estimate);
        Ok(())
    }

    fn start_ui(&mut self, ui: &mut Ui, problem: Option<Error>) -> Option<Tournament> {
        let row = ui.horizontal(|ui| {
            let verdict = self.check.as_ref().and_then(|it| Some((it, it.verdict.as_ref()?)));
            let ready = matches!(verdict, Some((_, Ok(_))));
            let start = ui.add_enabled_ui(ready, |ui| widgets::primary_button(ui, "Start", 150.0));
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
                Some((_, Err(error))) => widgets::problem(ui, &error.to_string()),
                None => problem.iter().for_each(|error| widgets::problem(ui, &error.to_string())),
            }
            start.inner.clicked()
        });
        // Checking again draws a new seed for the next tournament.
        Some(self.check.take_if(|_| row.inner)?.verdict?.ok()?.0)
    }

    fn field_ui(&mut self, ui: &mut Ui, shell: &Shell, rules: &Rules, roster: &Roster) {
        widgets::section(ui, "Game and preset");
        let width = ui.available_width();
        ui.scope(|ui| {
            let titles: Vec<_> =
                shell.engine.catalog().games().iter().map(|rules| rules.info.title).collect();
            if let Some(game) = widgets::choice(ui, "Game", width, rules.info.title, &titles) {
                let config = Config::new(shell.engine.catalog().games()[game].info.name);
                self.opening.put(shell, (NO_PRESET.to_owned(), config));
            }
            let presets = Preset::ALL.iter().filter(|it| it.name.starts_with(rules.info.name));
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
        widgets::section(ui, "Entrants");
        if self.class.show(ui, shell) {
            self.entrants = Entrants::default();
        }
        if !self.class.is_busy() {
            let class = self.options.config.class || self.class.is_chosen();
            self.entrants.show(ui, &Config { class, ..self.options.config.clone() }, roster);
        }
    }

    fn open(&self, shell: &Shell, name: &'static str, game: &str) {
        let opening = self.opening.clone();
        match name {
            NO_PRESET => opening.put(shell, (name.to_owned(), Config::new(game))),
            FROM_FILE => Dialog::open("Open a tournament file").ask(shell, move |shell, path| {
                let catalog = shell.engine.catalog();
                let config = agon_tournament::config_file::read(catalog, &path, None)?;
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
    fn start(shell: &Shell, config: Config, roster: &Arc<Roster>) -> Self {
        let (judging, stop, timing) = (Task::default(), Stop::default(), Task::default());
        let (verdict, estimate, flag) = (judging.clone(), timing.clone(), stop.flag());
        shell.engine.allow_loading_under(config.settings.iter());
        let (asked, offered) = (config.clone(), roster.clone());
        shell.spawn(move |shell| {
            match Tournament::new(shell.engine.catalog(), &offered, &asked) {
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
        let roster = roster.clone();
        Self { config, roster, judging, verdict: None, timing, estimate: None, _stop: stop }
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
