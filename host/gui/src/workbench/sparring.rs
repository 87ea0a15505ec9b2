//! One version against its opponents: the match that plays, what changed, and the comparison.

use std::sync::Arc;

use agon_engine::roster::Roster;
use agon_engine::workbench::changes::opening_match;
use agon_engine::workbench::{DUEL, Loaded, Panel, usual_opponents};
use agon_engine::{Entrant, Match, Result, Settings};
use agon_games::Values;
use agon_referee::{Rules, registry};
use egui::Ui;

use super::changes::WhatChanged;
use super::comparison::ComparisonPage;
use super::{Choices, Page};
use crate::shell::{Request, Shell, Task};
use crate::viewer::Viewer;
use crate::widgets;

/// Everything that decides which matches are played. When it changes, they start again.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub version: String,
    hash: String,
    baseline: Option<usize>,
    /// Qualified names.
    pub opponents: Vec<String>,
    pub seats: usize,
    pub settings: Values,
}

pub fn rules_of(loaded: &Loaded) -> &'static Rules {
    registry::find(loaded.agent.declared.game).expect("a loaded agent's game is known")
}

/// Where [`Choices`] keeps an agent's opponents.
pub fn opponents_key(loaded: &Loaded) -> String {
    format!("{} {}", loaded.agent.declared.game, loaded.agent.declared.role)
}

impl Plan {
    pub fn new(
        loaded: &Loaded,
        baseline: Option<usize>,
        choices: &Choices,
        roster: &Roster,
    ) -> Self {
        let (agent, game) = (&loaded.agent, loaded.agent.declared.game);
        let mut opponents =
            choices.opponents.get(&opponents_key(loaded)).cloned().unwrap_or_default();
        opponents.retain(|name| roster.find(game, name).is_ok());
        if opponents.is_empty() {
            let usual = usual_opponents(roster, rules_of(loaded), agent.declared.role);
            opponents = usual.iter().map(|it| it.qualified_name()).collect();
        }
        let settings = choices.settings.get(game).cloned().unwrap_or_default();
        let seats = choices.seats.get(game).copied().unwrap_or(DUEL);
        Self {
            version: agent.id.clone(),
            hash: agent.hash.clone(),
            baseline,
            opponents,
            seats,
            settings,
        }
    }
}

/// A plan with its agents loaded and its settings read.
pub struct Contest {
    pub roster: Arc<Roster>,
    pub panel: Panel,
    /// `None` for a first version.
    pub before: Option<Entrant>,
    pub after: Entrant,
}

impl Contest {
    fn new(shell: &Shell, roster: Arc<Roster>, loaded: &Loaded, plan: &Plan) -> Result<Self> {
        let (rules, after) = (rules_of(loaded), loaded.agent.enter([])?);
        let opponents = plan.opponents.iter().map(|name| roster.entrant(rules.info.name, name));
        let settings = Settings::new(rules, plan.settings.iter())?;
        let opponents = opponents.collect::<Result<_>>()?;
        let panel = Panel::with_seats(&roster, settings, &after, opponents, plan.seats)?;
        let before = loaded.earlier(&shell.engine, &roster, plan.baseline).unwrap_or_else(|why| {
            shell.request(Request::Problem(why.to_string()));
            None
        });
        Ok(Self { roster, panel, before, after })
    }
}

pub struct Sparring {
    pub plan: Plan,
    preparing: Task<Result<Contest>>,
    ready: Option<Result<Pages>>,
    /// Whether the first difference, once found, should be put on show.
    wants_jump: bool,
}

pub struct Pages {
    playing: Viewer,
    changes: WhatChanged,
    pub comparison: ComparisonPage,
}

impl Sparring {
    pub fn start(
        shell: &Shell,
        roster: Arc<Roster>,
        loaded: &Loaded,
        plan: Plan,
        wants_jump: bool,
    ) -> Self {
        let (loaded, theirs) = (loaded.clone(), plan.clone());
        let preparing = shell.compute(move |shell| Contest::new(shell, roster, &loaded, &theirs));
        Self { plan, preparing, ready: None, wants_jump }
    }

    pub fn pages(&mut self) -> Option<&mut Pages> {
        self.ready.as_mut()?.as_mut().ok()
    }

    /// Returns true, once, when there is a difference to jump to.
    pub fn take_in(&mut self, shell: &Shell) -> bool {
        if let Some(contest) = self.preparing.take() {
            self.ready = Some(contest.and_then(|contest| Pages::start(shell, Arc::new(contest))));
        }
        let Some(pages) = self.pages() else { return false };
        pages.comparison.take_in();
        pages.changes.take_in(shell) && std::mem::take(&mut self.wants_jump)
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, page: Page, speed: &mut usize) {
        if let (Some(pages), Page::Playing) = (self.pages(), page) {
            return pages.playing.show(ui, shell, speed);
        }
        let mut watched = None;
        widgets::page(ui).show(ui, |ui| match &mut self.ready {
            None => widgets::empty_state(ui, "Starting", "The agents are taking their seats."),
            Some(Err(error)) => widgets::empty_state(ui, "It cannot play", &error.to_string()),
            Some(Ok(pages)) if page == Page::Changes => {
                watched = pages.changes.show(ui, shell, speed);
            }
            Some(Ok(pages)) => pages.comparison.show(ui, shell),
        });
        watched.into_iter().for_each(|prepared| watch_in_arena(shell, prepared));
    }
}

impl Pages {
    fn start(shell: &Shell, contest: Arc<Contest>) -> Result<Self> {
        Ok(Self {
            playing: Viewer::live(shell, opening_match(&contest.panel, &contest.after))?,
            changes: WhatChanged::start(shell, contest.clone()),
            comparison: ComparisonPage::new(contest),
        })
    }
}

fn watch_in_arena(shell: &Shell, prepared: Match) {
    shell.spawn(move |shell| {
        let recording = agon_referee::Recording::Debug;
        let replay = prepared.play(&shell.engine, recording, &false.into())?;
        shell.request(Request::Watch(Box::new(replay), "the Workbench".to_owned()));
        Ok(())
    });
}
