//! The window's frame: tabs, status bar, notices, dropped files, and the keys that work everywhere.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agon_base::text;
use agon_engine::Engine;
use agon_engine::roster::Roster;
use agon_referee::Replay;
use egui::{
    Align, Align2, Frame, Id, Key, Layout, Margin, Modifiers, Panel, RichText, Theme, Ui, vec2,
};

use crate::agents::AgentsTab;
use crate::arena::Arena;
use crate::dialog::Dialog;
use crate::help::Help;
use crate::model::preferences::Preferences;
use crate::open_file::open_file;
use crate::present::Presenter;
use crate::shell::{Dialogs, HelpTopic, Request, Sheet, Shell, name_of};
use crate::tournaments::Tournaments;
use crate::widgets::{self, Icon};
use crate::workbench::Workbench;
use crate::{machine, render, sound, theme};

const TAB_HEIGHT: f32 = 46.0;
/// A narrower tab bar, which only zooming makes, has icons for its buttons.
const ROOMY_TABS: f32 = 900.0;
const NOTICE_TIME: Duration = Duration::from_secs(4);
const PROBLEM_TIME: Duration = Duration::from_secs(12);
/// Preferences are written once they have stopped changing for this long.
const SAVE_DELAY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Arena,
    Tournaments,
    Workbench,
    Agents,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Arena, "Arena"),
    (Tab::Tournaments, "Tournaments"),
    (Tab::Workbench, "Workbench"),
    (Tab::Agents, "Agents"),
];

struct Notice {
    text: String,
    is_problem: bool,
    until: Instant,
}

pub struct App {
    shell: Shell,
    preferences: Preferences,
    save_at: Option<Instant>,
    tab: Tab,
    arena: Arena,
    tournaments: Tournaments,
    workbench: Workbench,
    agents: AgentsTab,
    presenter: Presenter,
    /// It takes the place of the tab, where a match waits meanwhile.
    help: Option<Help>,
    /// The roster as of the last frame, against which reloads are noticed.
    roster: Option<Arc<Roster>>,
    last_reload: Option<(String, Instant)>,
    notices: Vec<Notice>,
    sheet: Option<Box<dyn Sheet>>,
    prompt: Option<Box<dyn Sheet>>,
    /// New fonts take effect in the frame after they are set.
    has_fonts: bool,
}

impl App {
    pub fn new(
        context: &egui::Context,
        engine: Engine,
        replay: Option<(Replay, &Path)>,
        dialogs: Dialogs,
    ) -> Self {
        theme::install(context);
        let preferences = Preferences::load(engine.home());
        let shell = Shell::new(context, engine, dialogs);
        if let Some((replay, path)) = replay {
            shell.request(Request::Watch(Box::new(replay), name_of(path)));
        }
        Self {
            tournaments: Tournaments::new(&shell),
            arena: Arena::default(),
            workbench: Workbench::default(),
            agents: AgentsTab::default(),
            presenter: Presenter::default(),
            help: None,
            shell,
            preferences,
            save_at: None,
            tab: Tab::Arena,
            roster: None,
            last_reload: None,
            notices: Vec::new(),
            sheet: None,
            prompt: None,
            has_fonts: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.ctx().set_theme(if self.preferences.light_theme { Theme::Light } else { Theme::Dark });
        if !std::mem::replace(&mut self.has_fonts, true) {
            return ui.ctx().request_repaint();
        }
        let before = self.preferences.clone();
        self.take_in(ui);
        sound::use_setting(ui.ctx(), &mut self.preferences.sound);
        self.handle_keys(ui);
        if self.presenter.game_on_screen().is_some() {
            if self.preferences.sound != before.sound {
                self.save_at = Some(Instant::now());
            }
            // A notice may name a student's file, and the screen's size is not the window's.
            return if self.help.is_some() {
                self.help_ui(ui)
            } else {
                self.presenter.show(ui, &self.shell)
            };
        }

        if !(self.tab == Tab::Arena && self.arena.is_focused() && self.help.is_none()) {
            self.bars_ui(ui);
        }
        if self.help.is_some() {
            self.help_ui(ui);
        } else {
            self.tab_ui(ui);
        }
        self.notices_ui(ui);
        self.remember(ui, &before);
    }

    fn bars_ui(&mut self, ui: &mut Ui) {
        let palette = theme::of(ui);
        let bar = |vertical| {
            Frame::new()
                .fill(palette.panel)
                .inner_margin(Margin::symmetric(theme::MARGIN, vertical))
        };
        Panel::top("tabs").frame(bar(0)).show(ui, |ui| self.tabs_ui(ui));
        machine::banner_ui(ui, &self.shell);
        Panel::bottom("status").frame(bar(2)).show(ui, |ui| self.status_ui(ui));
    }

    fn tab_ui(&mut self, ui: &mut Ui) {
        match self.tab {
            Tab::Arena => self.arena.show(ui, &self.shell, &mut self.preferences),
            Tab::Tournaments => self.tournaments.show(ui, &self.shell, &mut self.preferences),
            Tab::Workbench => self.workbench.show(ui, &self.shell, &mut self.preferences),
            Tab::Agents => self.agents.show(ui, &self.shell),
        }
        self.presenter.dialog_ui(ui, &self.shell);
        self.sheet.take_if(|sheet| !sheet.show(ui, &self.shell));
        self.prompt.take_if(|prompt| !prompt.show(ui, &self.shell));
        render::chart::save_requested(ui.ctx(), &self.shell);
    }

    fn help_ui(&mut self, ui: &mut Ui) {
        if self.help.take_if(|help| !help.show(ui, &self.shell)).is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// The keys that are not any one view's.
    fn handle_keys(&mut self, ui: &Ui) {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let is_presenting = self.presenter.game_on_screen().is_some();
        if is_pressed(Key::F1) {
            self.toggle_help(if is_presenting { HelpTopic::Presenting } else { HelpTopic::Rules });
        }
        if is_pressed(Key::F11) {
            let is_full = ui.input(|input| input.viewport().fullscreen).unwrap_or_default();
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
        }
        let is_on_arena = self.tab == Tab::Arena && self.help.is_none() && !is_presenting;
        let is_typing =
            ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some());
        if is_on_arena && !is_typing && is_pressed(Key::F) {
            self.arena.toggle_focus();
        }
    }

    fn toggle_help(&mut self, topic: HelpTopic) {
        if self.help.take().is_none() {
            self.help = Some(Help::open(&self.shell, self.game_on_show(), topic));
        }
    }

    fn game_on_show(&self) -> &'static str {
        let of_tab = match self.tab {
            Tab::Tournaments => {
                let rules = self.shell.engine.catalog().latest(self.tournaments.game());
                rules.ok().map(|rules| rules.info.name)
            }
            Tab::Workbench => self.workbench.game(&self.preferences.workbench),
            Tab::Arena | Tab::Agents => None,
        };
        let game = self.presenter.game_on_screen().or(of_tab);
        game.unwrap_or_else(|| self.arena.game(&self.shell, &self.preferences))
    }

    /// Handles what happened outside the frame loop.
    fn take_in(&mut self, ui: &Ui) {
        for path in ui.input(|input| {
            input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect::<Vec<_>>()
        }) {
            let is_class_expected = self.tab == Tab::Tournaments;
            self.shell.spawn(move |shell| {
                if is_class_expected && agon_class::Download::could_be(&path) {
                    shell.request(Request::Class(path));
                    return Ok(());
                }
                open_file(shell, path)
            });
        }
        for request in self.shell.take_requests() {
            // Whatever else is asked for lies behind the help.
            self.help.take_if(|_| !matches!(request, Request::Notice(_) | Request::Problem(_)));
            match request {
                Request::Notice(text) => self.notify(text, false),
                Request::Problem(text) => self.notify(text, true),
                Request::Prompt(prompt) => self.prompt = Some(prompt),
                Request::Sheet(sheet) => self.sheet = Some(sheet),
                Request::PlayOnce(game, setup) => {
                    self.arena.play_once(&self.shell, &mut self.preferences, game, setup);
                    self.tab = Tab::Arena;
                }
                Request::SetUp(game, setup) => {
                    self.arena.set_up(&self.shell, &mut self.preferences, game, setup);
                    self.tab = Tab::Arena;
                }
                Request::Class(path) => {
                    self.tournaments.open_class(&self.shell, path);
                    self.tab = Tab::Tournaments;
                }
                Request::ShowAgents => self.tab = Tab::Agents,
                Request::NewAgent(game) => {
                    let game = game.unwrap_or_else(|| self.game_on_show());
                    self.workbench.ask_for_new_agent(&self.shell, game);
                    self.tab = Tab::Workbench;
                }
                Request::Help(topic) => self.toggle_help(topic),
                Request::Present(id) => {
                    // A slip of Escape must not show the hall the results.
                    self.tournaments.hide_results(id);
                    self.presenter.open(&self.shell, id);
                }
                Request::Watch(replay, origin) => {
                    self.arena.watch(&self.shell, *replay, origin);
                    self.tab = Tab::Arena;
                }
                Request::Seat(game, agent) => {
                    self.arena.seat(&self.shell, &mut self.preferences, game, &agent);
                    self.tab = Tab::Arena;
                }
            }
        }
        if let Some(roster) = self.shell.roster()
            && !self.roster.as_ref().is_some_and(|known| Arc::ptr_eq(known, &roster))
        {
            if let Some(before) = self.roster.replace(roster.clone()) {
                self.announce_changes(&before, &roster);
            }
            self.arena.roster_changed(&self.shell, &mut self.preferences, &roster);
        }
    }

    fn announce_changes(&mut self, before: &Roster, now: &Roster) {
        let old_files: HashMap<_, _> = before.files.iter().map(|file| (&file.path, file)).collect();
        for file in &now.files {
            let old = old_files.get(&file.path);
            if file.version > old.map_or(0, |old| old.version) {
                let event = format!(
                    "{} {}",
                    file.name,
                    if file.version == 1 { "added" } else { "reloaded" }
                );
                self.notices.retain(|notice| !notice.text.starts_with(&file.name));
                self.notify(event.clone(), false);
                self.last_reload = Some((event, Instant::now()));
            } else if let Some(problem) = &file.problem
                && !file.needs_consent
                && old.is_none_or(|old| old.problem != file.problem)
            {
                self.notices.retain(|notice| !notice.text.starts_with(&file.name));
                self.notify(format!("{} cannot load: {problem}", file.name), true);
            }
        }
    }

    fn notify(&mut self, text: String, is_problem: bool) {
        let until = Instant::now() + if is_problem { PROBLEM_TIME } else { NOTICE_TIME };
        self.notices.push(Notice { text: text::printable(&text), is_problem, until });
        self.notices.drain(..self.notices.len().saturating_sub(3));
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), TAB_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                let is_roomy = ui.available_width() > ROOMY_TABS;
                if is_roomy {
                    ui.label(
                        RichText::new("Agon")
                            .font(theme::strong(theme::TITLE - 2.0))
                            .color(theme::of(ui).accent_text),
                    );
                    ui.add_space(28.0);
                }
                for (tab, label) in TABS {
                    let is_chosen = self.tab == tab && self.help.is_none();
                    if widgets::tab(ui, label, is_chosen, TAB_HEIGHT).clicked() {
                        (self.tab, self.help) = (tab, None);
                    }
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let label =
                        if self.preferences.light_theme { "Dark theme" } else { "Light theme" };
                    if widgets::icon_button(ui, Icon::Theme, theme::CONTROL_HEIGHT, label).clicked()
                    {
                        self.preferences.light_theme ^= true;
                    }
                    sound::switch_ui(ui, &mut self.preferences.sound);
                    let button = |ui: &mut Ui, icon, label: &str, hint: &str| {
                        let button = if is_roomy {
                            ui.button(label)
                        } else {
                            widgets::icon_button(ui, icon, theme::CONTROL_HEIGHT, label)
                        };
                        button.on_hover_text(hint).clicked()
                    };
                    if button(
                        ui,
                        Icon::Help,
                        "Help",
                        "F1: this game's rules, the keys and the manual",
                    ) {
                        self.toggle_help(HelpTopic::Rules);
                    }
                    if ui
                        .button("Open…")
                        .on_hover_text("Open a replay, a saved game or a battle, or add an agent")
                        .clicked()
                    {
                        Dialog::open("Open a file").ask(&self.shell, open_file);
                    }
                    if self.tab == Tab::Arena
                        && self.help.is_none()
                        && button(ui, Icon::Focus, "Focus", "F: give the match the whole window")
                    {
                        self.arena.toggle_focus();
                    }
                });
            },
        );
    }

    fn status_ui(&self, ui: &mut Ui) {
        let engine = &self.shell.engine;
        let folders = text::count(engine.options().plugin_folders.len() as u64, "folder");
        let watching = self.shell.watcher.error().unwrap_or_else(|| format!("Watching {folders}"));
        let mut status = format!("· {watching}");
        if let Some((event, at)) = &self.last_reload {
            status += &format!(" · {event} {}", widgets::ago(at.elapsed()));
        }
        let status_ui = |ui: &mut Ui| {
            machine::status_ui(ui, &self.shell);
            ui.add_space(-4.0);
            ui.add(egui::Label::new(RichText::new(status).size(theme::SMALL).weak()).truncate());
        };
        widgets::split_row(ui, status_ui, |ui| machine::link_ui(ui, &self.shell));
    }

    fn notices_ui(&mut self, ui: &Ui) {
        let now = Instant::now();
        self.notices.retain(|notice| notice.until > now);
        let Some(next) = self.notices.iter().map(|notice| notice.until).min() else { return };
        ui.ctx().request_repaint_after(next - now);
        let area =
            egui::Area::new(Id::unique("notices")).order(egui::Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_TOP, [0.0, TAB_HEIGHT + 26.0]).show(ui.ctx(), |ui| {
            ui.set_max_width(520.0);
            for notice in &self.notices {
                let palette = theme::of(ui);
                let edge = if notice.is_problem { palette.bad } else { palette.good };
                let frame =
                    widgets::card(ui).inner_margin(Margin::symmetric(14, 9)).stroke((1.0, edge));
                frame.shadow(ui.visuals().popup_shadow).show(ui, |ui| ui.label(&notice.text));
            }
        });
    }

    fn remember(&mut self, ui: &Ui, before: &Preferences) {
        if ui.input(|input| input.viewport().fullscreen) != Some(true) {
            self.preferences.window_size =
                (ui.ctx().content_rect().size() * ui.ctx().zoom_factor()).round().into();
        }
        if self.preferences != *before {
            self.save_at = Some(Instant::now() + SAVE_DELAY);
        }
        if self.save_at.take_if(|at| *at <= Instant::now()).is_some() {
            let preferences = self.preferences.clone();
            self.shell.spawn(move |shell| preferences.save(shell.engine.home()));
        }
        if self.save_at.is_some() {
            ui.ctx().request_repaint_after(SAVE_DELAY);
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if self.save_at.is_some() {
            self.preferences.save(self.shell.engine.home()).ok();
        }
    }
}
