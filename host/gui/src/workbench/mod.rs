//! The Workbench tab: one agent under development, with its build, versions and comparisons.

mod build;
mod changes;
mod comparison;
mod new_agent;
mod sidebar;
mod sparring;

use std::collections::BTreeMap;
use std::path::PathBuf;

use agon_engine::workbench::{Loaded, Project};
use agon_games::Values;
use egui::{Frame, Margin, Panel, Ui};
use serde::{Deserialize, Serialize};

use crate::dialog::Dialog;
use crate::preferences::Preferences;
use crate::shell::{Request, Shell, Task};
use crate::{theme, widgets};
use build::Watching;
use new_agent::NewAgent;
use sparring::{Plan, Sparring};

/// What the Workbench remembers between runs.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    project: Option<PathBuf>,
    /// Which agent of a library that has several.
    agent: String,
    /// Qualified names, for each game and role. None means the usual ones.
    opponents: BTreeMap<String, Vec<String>>,
    /// For each game. None means a duel.
    seats: BTreeMap<String, usize>,
    /// For each game, those that differ from the defaults.
    settings: BTreeMap<String, Values>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Playing,
    Changes,
    Comparison,
}

const PAGES: [(Page, &str); 3] =
    [(Page::Playing, "Playing"), (Page::Changes, "What changed"), (Page::Comparison, "Comparison")];

#[derive(Default)]
pub struct Workbench {
    /// The remembered project is opened, and so built, only once the tab is.
    was_shown: bool,
    opening: Task<agon_engine::Result<Project>>,
    watching: Option<Watching>,
    sparring: Option<Sparring>,
    /// The number of the version to set the latest against. `None` is the one before it.
    baseline: Option<usize>,
    page: Page,
    new_agent: Option<NewAgent>,
    settings_draft: Option<Values>,
}

impl Choices {
    fn chosen<'a>(&self, agents: &'a [Loaded]) -> Option<&'a Loaded> {
        agents.iter().find(|it| it.agent.declared.name == self.agent).or(agents.first())
    }
}

impl Workbench {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, preferences: &mut Preferences) {
        self.take_in(shell, &mut preferences.workbench);
        self.new_agent.take_if(|form| !form.show(ui, shell, &self.opening));
        if self.watching.is_none() {
            widgets::page(ui).show(ui, |ui| self.welcome_ui(ui, shell));
            return;
        }

        let panel = Panel::left("workbench").exact_size(theme::SIDEBAR_WIDTH).resizable(false);
        let panel = panel.show_separator_line(false).frame(widgets::sidebar(ui));
        panel.show(ui, |ui| self.sidebar_ui(ui, shell, &mut preferences.workbench));
        let Some(watching) = &mut self.watching else { return };
        watching.diagnostics_ui(ui, self.sparring.is_some());
        let Some(sparring) = &mut self.sparring else { return };

        let frame = Frame::new().fill(theme::of(ui).background);
        let frame = frame.inner_margin(Margin::symmetric(theme::MARGIN, 0));
        Panel::top("workbench pages").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (page, label) in PAGES {
                    if widgets::tab(ui, label, self.page == page, 38.0).clicked() {
                        self.page = page;
                    }
                }
            });
        });
        sparring.show(ui, shell, self.page, &mut preferences.speed);
    }

    fn take_in(&mut self, shell: &Shell, choices: &mut Choices) {
        if !std::mem::replace(&mut self.was_shown, true)
            && let Some(path) = choices.project.take()
        {
            self.opening = shell.compute(move |_| Project::open(&path));
        }
        match self.opening.take() {
            Some(Ok(project)) => {
                // The preferences are JSON, which holds only UTF-8.
                choices.project = project.path.to_str().map(PathBuf::from);
                let watching = Some(Watching::start(shell, project));
                *self = Self { was_shown: true, watching, ..Self::default() };
            }
            Some(Err(error)) => shell.request(Request::Problem(error.to_string())),
            None => {}
        }

        let Some(watching) = &mut self.watching else { return };
        watching.take_in();
        let Some((loaded, roster)) = choices.chosen(&watching.status.agents).zip(shell.roster())
        else {
            return;
        };
        let earlier = self.sparring.as_ref().map(|sparring| &sparring.plan);
        let is_new = earlier.is_none_or(|plan| plan.version != loaded.agent.id);
        self.baseline.take_if(|_| is_new);
        let plan = Plan::new(loaded, self.baseline, choices, &roster);
        if earlier != Some(&plan) {
            // An edit takes its author to what it changed, as soon as there is a change to see.
            let is_edit = is_new && earlier.is_some();
            self.page =
                if is_edit && self.page == Page::Comparison { Page::Changes } else { self.page };
            self.sparring = Some(Sparring::start(shell, roster, loaded, plan, is_edit));
        }
        if self.sparring.as_mut().is_some_and(|sparring| sparring.take_in(shell)) {
            self.page = if self.page == Page::Playing { Page::Changes } else { self.page };
        }
    }

    fn welcome_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let advice = "Agon builds your agent on every save, and shows what the edit changed.";
        widgets::empty_state(ui, "Work on an agent", advice);
        ui.vertical_centered(|ui| {
            ui.add_space(12.0);
            if widgets::primary_button(ui, "New agent…", 180.0).clicked() {
                self.new_agent = Some(NewAgent::default());
            }
            let open = egui::Button::new("Open a project…");
            if ui.add_sized([180.0, theme::CONTROL_HEIGHT], open).clicked() {
                self.ask_for_project(shell);
            }
            ui.add_space(8.0);
            widgets::weak(ui, "Its build runs outside the sandbox, so open only what you trust.");
        });
    }

    fn ask_for_project(&self, shell: &Shell) {
        let opening = self.opening.clone();
        Dialog::folder("Open a project").ask(shell, move |shell, path| {
            opening.put(shell, Project::open(&path));
            Ok(())
        });
    }
}
