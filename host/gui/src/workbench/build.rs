//! The project that is being watched: the state of its build, and the compiler's errors.

use agon_base::{Target, text};
use agon_course::Course;
use agon_engine::roster::Roster;
use agon_toolchain::{Diagnostic, Project};
use agon_workbench::check::GameTrial;
use agon_workbench::{BuildEvent, LoadedAgent};
use egui::{Color32, Label, Panel, RichText, ScrollArea, Ui};

use crate::model::setup::MatchSetup;
use crate::shell::{Request, Shell, Stop, Task};
use crate::{scenes, theme, widgets};

pub struct Watching {
    pub project: Project,
    pub status: Status,
    updates: Task<Status>,
    shows_warnings: bool,
    _stop: Stop,
}

#[derive(Clone, Default)]
pub struct Status {
    /// Rises with each step of each build.
    pub events: u64,
    is_idle: bool,
    seconds: f64,
    diagnostics: Vec<Diagnostic>,
    /// Why what was built cannot be used.
    rejection: Option<String>,
    /// What the latest build was to make, if the project is compiled.
    pub target: Option<Target>,
    /// Of the last good build.
    pub agents: Vec<LoadedAgent>,
    /// If the project is a game, its last good build.
    game: Option<GameTrial>,
}

impl Status {
    fn apply(&mut self, event: BuildEvent) {
        self.events += 1;
        self.is_idle = true;
        match event {
            BuildEvent::Building => self.is_idle = false,
            BuildEvent::Built(build) => {
                (self.is_idle, self.rejection) = (build.product.is_none(), None);
                (self.seconds, self.diagnostics) = (build.took.as_secs_f64(), build.diagnostics);
            }
            BuildEvent::Rejected(why) => self.rejection = Some(why),
            BuildEvent::Loaded(agents) => self.agents = agents,
            BuildEvent::Game(GameTrial { problem: Some(why), .. }) => self.rejection = Some(why),
            BuildEvent::Game(trial) => self.game = Some(trial),
        }
    }

    fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|it| it.is_error).count()
    }

    fn has_failed(&self) -> bool {
        self.errors() > 0 || self.rejection.is_some()
    }

    fn headline(&self, ui: &Ui) -> (String, Color32) {
        let palette = theme::of(ui);
        match self.errors() {
            _ if !self.is_idle => ("Building…".to_owned(), palette.accent),
            0 if self.rejection.is_some() => ("The build cannot load".to_owned(), palette.bad),
            0 => (format!("Built in {:.1} s", self.seconds), palette.good),
            errors => {
                (format!("Build failed: {}", text::count(errors as u64, "error")), palette.bad)
            }
        }
    }
}

impl Watching {
    pub fn start(shell: &Shell, project: Project) -> Self {
        let (updates, stop) = (Task::default(), Stop::default());
        let (theirs, cancel, watched) = (updates.clone(), stop.flag(), project.clone());
        shell.spawn(move |shell| {
            let mut status = Status::default();
            let mut publish = |event| {
                if matches!(event, BuildEvent::Building) && watched.is_compiled() {
                    // The build reports a file that cannot be read, and choosing again mends it.
                    status.target = Some(watched.target().unwrap_or_default());
                }
                status.apply(event);
                theirs.put(shell, status.clone());
            };
            // The project's course may bring its game. The course's own panel says what is wrong with it.
            if let Err(why) = Course::find(&shell.engine, None, &watched.path) {
                tracing::debug!("the project's course is not read: {why}");
            }
            match Roster::bundled(&shell.engine) {
                Ok(bundled) => {
                    agon_workbench::watch(&shell.engine, &bundled, &watched, &cancel, &mut publish);
                }
                Err(error) => publish(BuildEvent::Rejected(error.to_string())),
            }
            Ok(())
        });
        Self { project, status: Status::default(), updates, shows_warnings: false, _stop: stop }
    }

    pub fn take_in(&mut self) {
        if let Some(status) = self.updates.take() {
            self.status = status;
        }
    }

    /// A line for the sidebar.
    pub fn status_ui(&mut self, ui: &mut Ui) {
        let (headline, color) = self.status.headline(ui);
        ui.horizontal(|ui| {
            widgets::dot(ui, color);
            widgets::weak(ui, headline);
            let warnings = self.status.diagnostics.len() as u64;
            if warnings > 0 && !self.status.has_failed() {
                let label = text::count(warnings, "warning");
                self.shows_warnings ^= widgets::small_link(ui, &label).clicked();
            }
        });
    }

    /// Below the match if one is playing, and otherwise over the whole page.
    pub fn diagnostics_ui(&mut self, ui: &mut Ui, shell: &Shell, is_playing: bool) {
        let status = &self.status;
        if !is_playing {
            widgets::page(ui).show(ui, |ui| match status.has_failed() {
                true => self.list_ui(ui),
                false if let Some(trial) = &status.game => game_ui(ui, shell, trial),
                false => {
                    let advice = "A first build of a Rust agent also compiles the SDK.";
                    widgets::empty_state(ui, &format!("Building {}", self.project.name()), advice);
                }
            });
        } else if status.has_failed() || self.shows_warnings && !status.diagnostics.is_empty() {
            let height = (ui.available_height() * 0.34).round();
            let panel = Panel::bottom("diagnostics").exact_size(height).resizable(false);
            panel.frame(widgets::sidebar(ui)).show(ui, |ui| self.list_ui(ui));
        }
    }

    fn list_ui(&self, ui: &mut Ui) {
        let (status, palette) = (&self.status, theme::of(ui));
        let (headline, color) = status.headline(ui);
        ui.horizontal(|ui| {
            let color = if color == palette.bad { color } else { palette.text };
            ui.label(RichText::new(headline).font(theme::strong(theme::BODY)).color(color));
            if status.has_failed() && !status.agents.is_empty() {
                widgets::weak(ui, "The last good build keeps playing.");
            }
        });
        status.rejection.iter().for_each(|why| widgets::problem(ui, why));
        ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for diagnostic in &status.diagnostics {
                let color = if diagnostic.is_error { palette.bad } else { palette.accent_text };
                let (first, rest) =
                    diagnostic.rendered.split_once('\n').unwrap_or((&diagnostic.rendered, ""));
                ui.spacing_mut().item_spacing.y = 1.0;
                for (words, color) in [(first, color), (rest, palette.text)] {
                    let words = RichText::new(words).font(theme::mono()).color(color);
                    ui.add(Label::new(words).extend().selectable(true));
                }
                ui.add_space(10.0);
            }
        });
    }
}

fn game_ui(ui: &mut Ui, shell: &Shell, trial: &GameTrial) {
    let advice = format!(
        "{}.\nIt is in the plugin folder, and the Arena plays it again whenever you save.",
        trial.summary()
    );
    widgets::empty_state(ui, &format!("{} is fit to play", trial.rules.info.title), &advice);
    ui.vertical_centered(|ui| {
        if widgets::primary_button(ui, "Play it in the Arena", 190.0).clicked() {
            let setup = MatchSetup::of_bundled(&scenes::opening(&trial.rules));
            shell.request(Request::SetUp(trial.rules.info.name, setup));
        }
    });
}
