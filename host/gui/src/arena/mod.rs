//! The Arena tab: set up a match, watch it, or play a seat.

mod editors;
mod replay_setup;
mod sidebar;

use std::sync::Arc;

use agon_engine::roster::Roster;
use agon_engine::{Match, random_seed};
use agon_games::Seed;
use agon_referee::{Replay, Rules};
use egui::{CentralPanel, Frame, Key, Margin, Panel, Ui};

use crate::model::preferences::Preferences;
use crate::model::setup::MatchSetup;
use crate::shell::{Request, Shell, Task};
use crate::viewer::{Bookmark, Viewer};
use crate::{forms, theme, widgets};
use replay_setup::{ReplayNote, ReplaySetup};
use sidebar::{Sidebar, chosen};

#[derive(Default)]
pub struct Arena {
    viewer: Option<Viewer>,
    /// The match on show, unless that is a stored replay.
    current: Option<Current>,
    preparing: Task<agon_base::Result<Match>>,
    /// Whether the match that is being prepared is the one on show, with a new version of an agent.
    is_reloading: bool,
    /// Stands in for the remembered set-up, once a replay has been opened.
    replay_setup: Option<ReplaySetup>,
    /// Why the last match could not start.
    error: Option<String>,
    editor: Option<editors::Editor>,
    /// The match has the whole window.
    is_focused: bool,
}

struct Current {
    rules: Arc<Rules>,
    setup: MatchSetup,
    seed: Seed,
    versions: Vec<Option<String>>,
}

impl Arena {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, preferences: &mut Preferences) {
        if let Some(prepared) = self.preparing.take() {
            let bookmark = self.viewer.as_ref().map(Viewer::bookmark);
            let bookmark =
                if self.is_reloading { bookmark } else { bookmark.map(Bookmark::without_turn) };
            match prepared.and_then(|prepared| Viewer::live(shell, prepared)) {
                Ok(viewer) => self.viewer = Some(viewer.opened_at(bookmark)),
                Err(error) => (self.error, self.viewer) = (Some(error.to_string()), None),
            }
        }

        if self.is_focused() {
            return self.focus_ui(ui, shell, &mut preferences.speed);
        }
        self.is_focused = false;

        match self.replay_setup.take() {
            None => self.setup_ui(ui, shell, preferences, None),
            Some(setup) => self.replay_setup_ui(ui, shell, preferences, setup),
        }

        if let Some(viewer) = &mut self.viewer {
            return viewer.show(ui, shell, &mut preferences.speed);
        }
        widgets::page(ui).show(ui, |ui| {
            match self.error.clone().or_else(|| shell.watcher.error()) {
                Some(error) if shell.engine.jail().is_err() => {
                    let advice = format!("{error}\n\nReplays and stored tournaments still open.");
                    widgets::empty_state(ui, "No agent can run", &advice);
                }
                Some(error) => {
                    let error = forms::in_words(&error, &chosen(shell, preferences).0.fields);
                    widgets::empty_state(ui, "This match cannot start", &error);
                }
                None => widgets::empty_state(ui, "Starting", "The agents are taking their seats."),
            }
        });
    }

    pub fn is_focused(&self) -> bool {
        self.is_focused && self.viewer.is_some()
    }

    pub fn toggle_focus(&mut self) {
        self.is_focused = !self.is_focused();
    }

    pub fn game(&self, shell: &Shell, preferences: &Preferences) -> &'static str {
        let preferences = self.replay_setup.as_ref().map_or(preferences, |own| &own.preferences);
        shell.engine.catalog().latest_or_first(&preferences.game).info.name
    }

    fn focus_ui(&mut self, ui: &mut Ui, shell: &Shell, speed: &mut usize) {
        let Some(viewer) = &mut self.viewer else { return };
        let is_busy = egui::Popup::is_any_open(ui.ctx())
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let mut leaves = !is_busy && ui.input(|input| input.key_pressed(Key::Escape));
        let frame =
            Frame::new().fill(theme::of(ui).background).inner_margin(Margin::symmetric(10, 6));
        Panel::bottom("focus").show_separator_line(false).frame(frame).show(ui, |ui| {
            widgets::split_row(
                ui,
                |ui| viewer.controls_alone_ui(ui, speed),
                |ui| leaves |= ui.button("Leave focus").on_hover_text("Escape or F").clicked(),
            );
        });
        let page = CentralPanel::default()
            .frame(frame.inner_margin(Margin { bottom: 0, ..Margin::same(10) }));
        page.show(ui, |ui| viewer.show_alone(ui, Some(shell), *speed));
        if leaves {
            self.is_focused = false;
            ui.ctx().request_repaint();
        }
    }

    /// The sidebar and its dialogs. They start a match when they change its set-up.
    fn setup_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        preferences: &mut Preferences,
        note: Option<&mut ReplayNote>,
    ) {
        let panel = Panel::left("arena setup").exact_size(theme::SIDEBAR_WIDTH).resizable(false);
        let panel = panel.show_separator_line(false).frame(widgets::sidebar(ui));
        let seed_on_show = self.viewer.as_ref().map(|viewer| viewer.replay().spec.seed);
        let is_from_replay = note.is_some();
        let mut sidebar = Sidebar { editor: &mut self.editor, seed_on_show, note };
        let mut play = widgets::FoldingPanel::Setup.is_open(ui)
            && panel.show(ui, |ui| sidebar.show(ui, shell, preferences)).inner;
        let (rules, setup) = chosen(shell, preferences);
        let rules = &rules;
        play |= editors::show(ui, shell, &mut self.editor, rules, setup, seed_on_show);
        // The replay stays on show until each of its seats has someone to play it.
        let roster = shell.roster().unwrap_or_default();
        if play && !(is_from_replay && setup.first_missing(rules, &roster).is_some()) {
            self.play(shell, preferences);
        }
    }

    fn replay_setup_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        preferences: &mut Preferences,
        mut setup: ReplaySetup,
    ) {
        let game = setup.preferences.game.clone();
        self.setup_ui(ui, shell, &mut setup.preferences, Some(&mut setup.note));
        if setup.preferences.game != game {
            preferences.game = setup.preferences.game;
        } else if !setup.note.is_dismissed {
            self.replay_setup = Some(setup);
            return;
        }
        self.play(shell, preferences);
    }

    /// Shows a stored match, and sets it up so that Play runs it again with today's agents. The
    /// remembered set-up stays as it is.
    pub fn watch(&mut self, shell: &Shell, replay: Replay, origin: String) {
        let replay_setup = ReplaySetup::of(shell, &replay.spec);
        match Viewer::stored(shell, replay, origin) {
            Ok(viewer) => *self = Self { viewer: Some(viewer), replay_setup, ..Self::default() },
            Err(error) => shell.request(Request::Problem(error.to_string())),
        }
    }

    pub fn seat(&mut self, shell: &Shell, preferences: &mut Preferences, game: &str, agent: &str) {
        let Some(roster) = shell.roster() else { return };
        let Ok(agent) = roster.find(game, agent) else { return };
        self.replay_setup = None;
        game.clone_into(&mut preferences.game);
        let (rules, setup) = chosen(shell, preferences);
        setup.seat(&rules, agent);
        self.play(shell, preferences);
    }

    pub fn set_up(
        &mut self,
        shell: &Shell,
        preferences: &mut Preferences,
        game: &str,
        setup: MatchSetup,
    ) {
        // With no match on show, this one starts as soon as there is a roster.
        *self = Self::default();
        game.clone_into(&mut preferences.game);
        *chosen(shell, preferences).1 = setup;
        self.play(shell, preferences);
    }

    pub fn play_once(
        &mut self,
        shell: &Shell,
        preferences: &mut Preferences,
        game: &str,
        setup: MatchSetup,
    ) {
        self.replay_setup = None;
        game.clone_into(&mut preferences.game);
        let (rules, kept) = chosen(shell, preferences);
        kept.seats.clone_from(&setup.seats);
        self.start(shell, &rules, setup, random_seed());
    }

    /// Starts the first match, and plays the current one again whenever its game or one of its agents
    /// changes.
    pub fn roster_changed(
        &mut self,
        shell: &Shell,
        preferences: &mut Preferences,
        roster: &Roster,
    ) {
        let rules = chosen(shell, preferences).0;
        match (&self.current, &self.viewer) {
            // The remembered game has only now been found.
            (Some(current), _)
                if self.replay_setup.is_none()
                    && rules.info.name == preferences.game
                    && current.rules.info.name != rules.info.name =>
            {
                self.play(shell, preferences);
            }
            (Some(current), _) => {
                let rules = shell.engine.catalog().latest(current.rules.info.name);
                let rules = rules.unwrap_or_else(|_| current.rules.clone());
                let versions = current.setup.versions(&current.rules, roster);
                if rules.package != current.rules.package
                    || versions
                        .iter()
                        .zip(&current.versions)
                        .any(|(now, then)| now.is_some() && now != then)
                {
                    self.start(shell, &rules, current.setup.clone(), current.seed);
                    self.is_reloading = true;
                }
            }
            // A replay may open before its agents have been found.
            (None, Some(viewer))
                if self.replay_setup.as_ref().is_some_and(|setup| setup.awaits_agents) =>
            {
                self.replay_setup = ReplaySetup::of(shell, &viewer.replay().spec);
            }
            (None, Some(_)) => {}
            (None, None) => {
                find_remembered_game(shell, &preferences.game);
                self.play(shell, preferences);
            }
        }
    }

    fn play(&mut self, shell: &Shell, preferences: &mut Preferences) {
        let (rules, setup) = chosen(shell, preferences);
        match setup.fixed_seed() {
            Ok(seed) => self.start(shell, &rules, setup.clone(), seed.unwrap_or_else(random_seed)),
            Err(error) => (self.error, self.viewer) = (Some(error.to_string()), None),
        }
    }

    fn start(&mut self, shell: &Shell, rules: &Arc<Rules>, setup: MatchSetup, seed: Seed) {
        let Some(roster) = shell.roster() else { return };
        shell.engine.allow_loading_under(setup.settings.iter());
        let versions = setup.versions(rules, &roster);
        self.current = Some(Current { rules: rules.clone(), setup: setup.clone(), seed, versions });
        (self.error, self.is_reloading) = (None, false);
        let rules = rules.clone();
        self.preparing = shell.compute(move |_| setup.prepare(&rules, &roster, seed));
    }
}

/// One of OpenSpiel's is in no folder. Once it is found, the roster changes again.
fn find_remembered_game(shell: &Shell, name: &str) {
    if name.contains(':') {
        let name = name.to_owned();
        shell.spawn(move |shell| shell.engine.find_game_named(&name).map(drop));
    }
}
