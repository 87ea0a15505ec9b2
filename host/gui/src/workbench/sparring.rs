//! One version against its opponents: the match that plays, what changed, and the comparison.

use std::sync::Arc;

use agon_base::{Cancel, Result};
use agon_engine::Match;
use agon_engine::roster::Roster;
use agon_workbench::changes::opening_match;
use agon_workbench::{Contest, LoadedAgent};
use egui::Ui;

use super::changes::WhatChanged;
use super::comparison::ComparisonPage;
use super::contest::Plan;
use crate::shell::{Request, Shell, Task};
use crate::viewer::{Bookmark, Viewer};
use crate::widgets;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum WorkbenchPage {
    #[default]
    Playing,
    Changes,
    Comparison,
    Tuning,
}

pub struct Sparring {
    pub plan: Plan,
    preparing: Task<Result<Contest>>,
    ready: Option<Result<Pages>>,
    /// Whether the first difference, once found, should be put on show.
    wants_jump: bool,
    /// Where the last version's match was being watched.
    bookmark: Option<Bookmark>,
}

pub struct Pages {
    playing: Viewer,
    pub changes: WhatChanged,
    pub comparison: ComparisonPage,
}

impl Sparring {
    pub fn start(
        shell: &Shell,
        roster: Arc<Roster>,
        loaded: &LoadedAgent,
        plan: Plan,
        wants_jump: bool,
    ) -> Self {
        let (loaded, theirs) = (loaded.clone(), plan.clone());
        let preparing = shell.compute(move |shell| theirs.load(shell, roster, &loaded));
        Self { plan, preparing, ready: None, wants_jump, bookmark: None }
    }

    /// Opens its match where `earlier` had its own. Only an edit keeps the turn.
    pub fn after(mut self, earlier: Option<Self>, is_edit: bool) -> Self {
        let bookmark = earlier.and_then(|mut earlier| {
            earlier.pages().map(|pages| pages.playing.bookmark()).or(earlier.bookmark)
        });
        self.bookmark = if is_edit { bookmark } else { bookmark.map(Bookmark::without_turn) };
        self
    }

    pub fn pages(&mut self) -> Option<&mut Pages> {
        self.ready.as_mut()?.as_mut().ok()
    }

    /// Returns true, once, when there is a difference to jump to.
    pub fn take_in(&mut self, shell: &Shell) -> bool {
        if let Some(contest) = self.preparing.take() {
            let pages = contest.and_then(|contest| Pages::start(shell, Arc::new(contest)));
            let reopen = |pages: Pages| Pages {
                playing: pages.playing.opened_at(self.bookmark.clone()),
                ..pages
            };
            self.ready = Some(pages.map(reopen));
        }
        let Some(pages) = self.pages() else { return false };
        pages.comparison.take_in();
        pages.changes.take_in(shell) && std::mem::take(&mut self.wants_jump)
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, page: WorkbenchPage, speed: &mut usize) {
        if let (Some(pages), WorkbenchPage::Playing) = (self.pages(), page) {
            return pages.playing.show(ui, shell, speed);
        }
        let mut watched = None;
        widgets::page(ui).show(ui, |ui| match &mut self.ready {
            None => widgets::empty_state(ui, "Starting", "The agents are taking their seats."),
            Some(Err(error)) => widgets::empty_state(ui, "It cannot play", &error.to_string()),
            Some(Ok(pages)) if page == WorkbenchPage::Changes => {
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
        let replay = prepared.play(&shell.engine, recording, &Cancel::never())?;
        shell.request(Request::Watch(Box::new(replay), "the Workbench".to_owned()));
        Ok(())
    });
}
