//! The Workbench tab: one agent under development, with its build, versions and comparisons.

mod build;
mod changes;
mod comparison;
mod contest;
mod course;
mod hand_in;
mod kit;
mod losses;
mod new_agent;
mod rematch_filter;
mod sparring;
mod target;
mod tuning;
mod versions;

use std::path::PathBuf;

use agon_base::text;
use agon_engine::roster::Roster;
use agon_games::Values;
use agon_toolchain::Project;
use agon_workbench::{DUEL, LoadedAgent, can_meet, open_project};
use egui::{
    Align, Frame, Label, Layout, Margin, Panel, Popup, RichText, ScrollArea, Ui, UiBuilder, vec2,
};

use crate::dialog::Dialog;
use crate::model::preferences::{Preferences, WorkbenchChoices};
use crate::shell::{HelpTopic, Request, Shell, Task};
use crate::widgets::{self, Icon};
use crate::{forms, theme};
use build::Watching;
use contest::{Plan, opponents_key, rules_of, shown_name};
use course::Following;
use kit::KitForm;
use new_agent::NewAgent;
use sparring::{Sparring, WorkbenchPage};
use tuning::TuningPage;
use versions::{Subject, VersionsSheet};

const PAGES: [(WorkbenchPage, &str); 4] = [
    (WorkbenchPage::Playing, "Playing"),
    (WorkbenchPage::Changes, "What changed"),
    (WorkbenchPage::Comparison, "Comparison"),
    (WorkbenchPage::Tuning, "Tuning"),
];

#[derive(Default)]
pub struct Workbench {
    /// The remembered project is opened, and so built, only once the tab is.
    was_shown: bool,
    opening: Task<agon_base::Result<Project>>,
    /// Whether `opening` is the remembered project.
    is_reopening: bool,
    watching: Option<Watching>,
    following: Following,
    sparring: Option<Sparring>,
    /// The number of the version to set the latest against. `None` is the one before it.
    baseline: Option<u32>,
    page: WorkbenchPage,
    tuning: TuningPage,
    new_agent: Option<NewAgent>,
    settings_draft: Option<Values>,
    versions: Option<VersionsSheet>,
}

impl Workbench {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, preferences: &mut Preferences) {
        self.take_in_project(shell, &mut preferences.workbench);
        self.new_agent.take_if(|form| !form.show(ui, shell, &self.opening));
        // A course's choices are not saved, so they never pass to another project.
        let mut course_choices = self.following.choices.take();
        let choices = course_choices.as_mut().unwrap_or(&mut preferences.workbench);
        self.take_in_build(shell, choices);
        self.workbench_ui(ui, shell, choices, &mut preferences.speed);
        self.versions_sheet_ui(ui, shell, choices);
        self.following.choices = course_choices;
    }

    pub fn ask_for_new_agent(&mut self, shell: &Shell, game: &str) {
        self.new_agent = Some(NewAgent::for_game(shell, game));
    }

    /// The game of the agent under development.
    pub fn game(&self, choices: &WorkbenchChoices) -> Option<&'static str> {
        Some(choices.chosen(&self.watching.as_ref()?.status.agents)?.agent.declared.game)
    }

    fn versions_sheet_ui(&mut self, ui: &Ui, shell: &Shell, choices: &WorkbenchChoices) {
        let Some(Watching { project, status, .. }) = &self.watching else { return };
        let pages = self.sparring.as_mut().and_then(Sparring::pages);
        let is_scored = pages.is_some_and(|pages| pages.changes.is_scored);
        self.versions.take_if(|sheet| {
            let loaded = choices.chosen(&status.agents);
            !sheet.show(ui, shell, Subject::new(project, loaded, status.events, is_scored))
        });
    }

    fn workbench_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        choices: &mut WorkbenchChoices,
        speed: &mut usize,
    ) {
        if self.watching.is_none() {
            widgets::page(ui).show(ui, |ui| self.welcome_ui(ui, shell));
            return;
        }

        let panel = Panel::left("workbench").exact_size(theme::SIDEBAR_WIDTH).resizable(false);
        let panel = panel.show_separator_line(false).frame(widgets::sidebar(ui));
        panel.show(ui, |ui| self.sidebar_ui(ui, shell, choices));
        let Some(watching) = &mut self.watching else { return };
        watching.diagnostics_ui(ui, shell, self.sparring.is_some());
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
        if let (WorkbenchPage::Tuning, Some(pages)) = (self.page, sparring.pages()) {
            let contest = pages.comparison.contest();
            widgets::page(ui).show(ui, |ui| self.tuning.show(ui, shell, contest));
            return;
        }
        sparring.show(ui, shell, self.page, speed);
    }

    fn take_in_project(&mut self, shell: &Shell, choices: &mut WorkbenchChoices) {
        if !std::mem::replace(&mut self.was_shown, true)
            && let Some(path) = choices.project.take()
        {
            self.opening = shell.compute(move |shell| open_project(&shell.engine, &path));
            self.is_reopening = true;
        }
        match self.opening.take() {
            Some(Ok(project)) => {
                // The preferences are JSON, which holds only UTF-8.
                choices.project = project.path.to_str().map(PathBuf::from);
                let watching = Some(Watching::start(shell, project));
                // A form that was asked for from another tab outlasts the remembered project's opening.
                let is_remembered = std::mem::take(&mut self.is_reopening);
                let new_agent = self.new_agent.take().filter(|_| is_remembered);
                *self = Self { was_shown: true, watching, new_agent, ..Self::default() };
            }
            Some(Err(error)) => {
                self.is_reopening = false;
                shell.request(Request::Problem(error.to_string()));
            }
            None => {}
        }
        if let Some(watching) = &self.watching {
            self.following.keep_up(shell, &watching.project.path);
        }
    }

    fn take_in_build(&mut self, shell: &Shell, choices: &WorkbenchChoices) {
        let Some(watching) = &mut self.watching else { return };
        watching.take_in();
        let loaded = choices.chosen(&watching.status.agents);
        let Some((loaded, roster)) = loaded.zip(self.following.roster()) else { return };
        let earlier = self.sparring.as_ref().map(|sparring| &sparring.plan);
        let is_new = earlier.is_none_or(|plan| plan.version != loaded.agent.id);
        self.baseline.take_if(|_| is_new);
        let plan = Plan::new(shell, loaded, self.baseline, choices, &roster);
        if earlier != Some(&plan) {
            // An edit takes its author to what it changed, as soon as there is a change to see.
            let is_edit = is_new && earlier.is_some();
            self.page = if is_edit && self.page == WorkbenchPage::Comparison {
                WorkbenchPage::Changes
            } else {
                self.page
            };
            let sparring = Sparring::start(shell, roster, loaded, plan, is_edit);
            self.sparring = Some(sparring.after(self.sparring.take(), is_edit));
        }
        if self.sparring.as_mut().is_some_and(|sparring| sparring.take_in(shell)) {
            self.page = if self.page == WorkbenchPage::Playing {
                WorkbenchPage::Changes
            } else {
                self.page
            };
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
            ui.add_space(24.0);
            if widgets::small_link(ui, "How to write an agent").clicked() {
                shell.request(Request::Help(HelpTopic::FirstAgent));
            }
            if widgets::small_link(ui, "Make a kit for a class…").clicked() {
                shell.request(Request::Sheet(Box::new(KitForm::default())));
            }
        });
    }

    fn ask_for_project(&self, shell: &Shell) {
        let opening = self.opening.clone();
        Dialog::folder("Open a project").ask(shell, move |shell, path| {
            opening.put(shell, open_project(&shell.engine, &path));
            Ok(())
        });
    }
}

/// The left panel: the project, its versions, and whom they play.
impl Workbench {
    fn sidebar_ui(&mut self, ui: &mut Ui, shell: &Shell, choices: &mut WorkbenchChoices) {
        self.project_ui(ui, shell);
        self.following.show(ui, choices);
        let agents = self.watching.as_ref().map(|it| it.status.agents.clone()).unwrap_or_default();
        let plan = self.sparring.as_ref().map(|sparring| sparring.plan.clone());
        let Some((loaded, plan)) = choices.chosen(&agents).zip(plan) else {
            // A project that no longer builds is when an earlier version is most wanted.
            return self.versions_link_ui(ui);
        };
        if agents.len() > 1 {
            let names: Vec<_> = agents.iter().map(|it| it.agent.declared.name.as_str()).collect();
            let (width, current) = (ui.available_width(), &loaded.agent.declared.name);
            if let Some(picked) = widgets::choice(ui, "Agent", width, current, &names) {
                names[picked].clone_into(&mut choices.agent);
            }
        }
        loaded.warnings.iter().take(3).for_each(|warning| widgets::warning(ui, warning));
        self.compare_button_ui(ui, shell);

        let roster = self.following.roster().unwrap_or_default();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if let Some(opponents) = self.opponents_ui(ui, shell, &roster, loaded, &plan) {
                choices.opponents.insert(
                    opponents_key(loaded.agent.declared.game, loaded.agent.declared.role),
                    opponents,
                );
            }
            seats_ui(ui, shell, loaded, &plan, choices);
            self.versions_ui(ui, loaded);
        });
        self.settings_ui(ui, shell, loaded, choices);
    }

    fn project_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(watching) = &mut self.watching else { return };
        widgets::section(ui, "Project");
        let (name, path) = (watching.project.name(), watching.project.path.clone());
        ui.add(Label::new(RichText::new(name).font(theme::strong(theme::LARGE))).truncate());
        let place = RichText::new(text::one_line(&path.to_string_lossy(), 4096));
        ui.add(Label::new(place.size(theme::SMALL).weak()).truncate());
        watching.status_ui(ui);
        target::choice_ui(ui, shell, &watching.project, watching.status.target);
        let has_target = watching.status.target.is_some();
        ui.horizontal_wrapped(|ui| {
            if widgets::small_link(ui, "New agent…").clicked() {
                self.new_agent = Some(NewAgent::default());
            }
            if widgets::small_link(ui, "Another…").clicked() {
                self.ask_for_project(shell);
            }
            if path.parent().is_some() && widgets::small_link(ui, "Show files").clicked() {
                shell.reveal(path.clone());
            }
            if widgets::small_link(ui, "Kit…").on_hover_text("Make a kit for a class").clicked() {
                shell.request(Request::Sheet(Box::new(KitForm::default())));
            }
        });
        hand_in::buttons_ui(ui, shell, &path, has_target);
    }

    fn compare_button_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let comparison =
            self.sparring.as_mut().and_then(Sparring::pages).map(|it| &mut it.comparison);
        let comparison = comparison.filter(|comparison| comparison.baseline().is_some());
        let button = ui.add_enabled_ui(comparison.is_some(), |ui| {
            widgets::primary_button(ui, "Is it better?", ui.available_width())
        });
        let button = button.inner.on_disabled_hover_text("It needs two versions");
        if let Some(comparison) = comparison.filter(|_| button.clicked()) {
            comparison.start(shell, false);
            self.page = WorkbenchPage::Comparison;
        }
    }

    /// Returns the opponents, if the user has changed them.
    fn opponents_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        roster: &Roster,
        loaded: &LoadedAgent,
        plan: &Plan,
    ) -> Option<Vec<String>> {
        let (rules, mut opponents) = (&rules_of(shell, loaded), plan.opponents.clone());
        widgets::section(ui, "Opponents");
        for name in &plan.opponents {
            let shown = &shown_name(roster, rules.info.name, name).unwrap_or_else(|| name.clone());
            let row = widgets::row(ui, theme::CONTROL_HEIGHT, &format!("Opponent {shown}"), true);
            let inside = UiBuilder::new().id_salt(name).max_rect(row.rect.shrink(3.0));
            let mut end = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
            let label = format!("Remove {shown}");
            if plan.opponents.len() > 1
                && widgets::icon_button(&mut end, Icon::Close, 24.0, &label).clicked()
            {
                opponents.retain(|it| it != name);
            }
            let (free, color) = (row.rect.shrink2(vec2(10.0, 0.0)), theme::of(ui).text);
            widgets::row_text(
                ui,
                free.with_max_x(free.right() - 14.0),
                (shown, color),
                ("", color),
            );
        }

        let add_ui = |ui: &mut Ui| {
            let candidates = roster.of_game(rules.info.name).filter(|agent| {
                can_meet(rules, loaded.agent.declared.role, agent.declared.role)
                    && !plan.opponents.contains(&agent.qualified_name())
                    && agent.hash != loaded.agent.hash
            });
            Popup::menu(&widgets::small_link(ui, "Add an opponent")).show(|ui| {
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    let picked = candidates.filter(|agent| ui.button(&agent.id).clicked());
                    opponents.extend(picked.map(|agent| agent.qualified_name()));
                });
            });
        };
        widgets::split_row(ui, add_ui, |ui| {
            if widgets::small_link(ui, "Settings…").clicked() {
                self.settings_draft = Some(plan.settings.clone());
            }
        });
        (opponents != plan.opponents).then_some(opponents)
    }

    fn versions_link_ui(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Versions");
        if widgets::small_link(ui, "Source, scores and notes…").clicked() {
            self.versions = Some(VersionsSheet::default());
        }
    }

    fn versions_ui(&mut self, ui: &mut Ui, loaded: &LoadedAgent) {
        self.versions_link_ui(ui);
        let palette = theme::of(ui);
        let baseline = self.baseline.or(loaded.history.iter().nth_back(1).map(|it| it.number));
        let mut newest_first: Vec<_> = loaded.history.iter().rev().enumerate().collect();
        newest_first.sort_by_key(|(_, kept)| std::cmp::Reverse(kept.number));
        for (age, kept) in newest_first {
            let is_baseline = Some(kept.number) == baseline;
            let label =
                if age == 0 { kept.label() } else { format!("Set against {}", kept.label()) };
            let row = widgets::row(ui, theme::ROW_HEIGHT, &label, is_baseline);
            let (part, color) = match age {
                0 => (" · playing", palette.text),
                _ if is_baseline => (" · before", palette.text),
                _ => ("", palette.weak),
            };
            let when = widgets::ago(kept.kept_at.elapsed().unwrap_or_default());
            let (rect, name) =
                (row.rect.shrink2(vec2(10.0, 0.0)), format!("v{}{part}", kept.number));
            widgets::row_text(ui, rect, (&name, color), (&when, palette.weak));
            if row.on_hover_text(label).clicked() && age > 0 {
                (self.baseline, self.page) = (Some(kept.number), WorkbenchPage::Changes);
            }
        }
    }

    fn settings_ui(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        loaded: &LoadedAgent,
        choices: &mut WorkbenchChoices,
    ) {
        let rules = &rules_of(shell, loaded);
        self.settings_draft.take_if(|draft| {
            !widgets::modal(ui, "Match settings", 540.0, |ui| {
                let allowed =
                    widgets::scrolled(ui, |ui| forms::fields_ui(ui, shell, &rules.fields, draft));
                if forms::buttons_ui(ui, allowed, draft) {
                    choices.settings.insert(rules.info.name.to_owned(), draft.clone());
                    ui.close();
                }
            })
        });
    }
}

/// Duels or melees, in a game that has both.
fn seats_ui(
    ui: &mut Ui,
    shell: &Shell,
    loaded: &LoadedAgent,
    plan: &Plan,
    choices: &mut WorkbenchChoices,
) {
    let info = &rules_of(shell, loaded).info;
    let fewest = loaded.rules.fewest_to_compare();
    if *info.seats.end() <= fewest {
        return;
    }
    let title =
        |seats| if seats == DUEL { "Duels".to_owned() } else { format!("Melees of {seats}") };
    let titles: Vec<String> = (fewest..=*info.seats.end()).map(title).collect();
    let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
    if let Some(picked) =
        widgets::choice(ui, "Seats", ui.available_width(), &title(plan.seats), &titles)
    {
        choices.seats.insert(info.name.to_owned(), fewest + picked);
    }
}
