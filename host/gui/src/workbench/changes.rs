//! What changed: the score before and after an edit, and the first turn that went differently.

use std::sync::Arc;

use agon_base::{Result, text};
use agon_engine::Match;
use agon_referee::{Replay, Rules};
use agon_workbench::Contest;
use agon_workbench::changes::{Changes, Played, Rematch, what_changed};
use agon_workbench::scores::{lead, told_apart};
use agon_workbench::versions::record_scores;
use egui::{RichText, ScrollArea, Ui, vec2};

use super::rematch_filter::RematchFilter;
use crate::shell::{Request, Shell, Stop, Task};
use crate::viewer::SideBySide;
use crate::{theme, widgets};

pub struct WhatChanged {
    contest: Arc<Contest>,
    changes: Changes,
    progress: Task<Result<Changes>>,
    scoring: Task<()>,
    /// Whether the versions' scores are in the store.
    pub is_scored: bool,
    error: Option<String>,
    /// The rematch that is shown side by side. `None` shows the list of them.
    chosen: Option<Chosen>,
    has_jumped: bool,
    filter: RematchFilter,
    _stop: Stop,
}

struct Chosen {
    index: usize,
    playing: Task<Result<(Option<Replay>, Replay)>>,
    view: Option<SideBySide>,
    _stop: Stop,
}

impl WhatChanged {
    pub fn start(shell: &Shell, contest: Arc<Contest>) -> Self {
        let (progress, stop) = (Task::default(), Stop::default());
        let (updates, cancel, theirs) = (progress.clone(), stop.flag(), contest.clone());
        let scoring = Task::default();
        let scored = scoring.clone();
        shell.spawn(move |shell| {
            let versions = (theirs.before.as_ref(), &theirs.after);
            let mut publish = |changes: &Changes| updates.put(shell, Ok(changes.clone()));
            let end = what_changed(&shell.engine, &theirs.panel, versions, &cancel, &mut publish);
            let changes = end.as_ref().ok().cloned();
            updates.put(shell, end);
            if let Some(changes) = changes {
                record_scores(&shell.engine, &theirs.panel, versions, &changes)?;
                scored.put(shell, ());
            }
            Ok(())
        });
        Self {
            contest,
            changes: Changes::default(),
            progress,
            scoring,
            is_scored: false,
            error: None,
            chosen: None,
            has_jumped: false,
            filter: RematchFilter::default(),
            _stop: stop,
        }
    }

    /// Returns whether two versions are ready to be seen side by side.
    pub fn take_in(&mut self, shell: &Shell) -> bool {
        self.is_scored |= self.scoring.take().is_some();
        match self.progress.take() {
            Some(Ok(changes)) => self.changes = changes,
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => {}
        }
        if let Some(index) = self.changes.first_changed().filter(|_| !self.has_jumped) {
            self.choose(shell, index);
        }
        let Some(chosen) = &mut self.chosen else { return false };
        let seat = self.changes.rematches[chosen.index].seat;
        let view = chosen.playing.take().map(|replays| {
            let (before, after) = replays?;
            before.map(|before| SideBySide::new(shell, before, after, seat)).transpose()
        });
        match view {
            Some(Ok(view)) => chosen.view = view,
            Some(Err(error)) => {
                shell.request(Request::Problem(error.to_string()));
                self.chosen = None;
            }
            None => {}
        }
        self.chosen.as_ref().is_some_and(|chosen| chosen.view.is_some())
    }

    fn choose(&mut self, shell: &Shell, index: usize) {
        let (rematch, stop) = (self.changes.rematches[index].clone(), Stop::default());
        let cancel = stop.flag();
        let playing = shell.compute(move |shell| rematch.replays(&shell.engine, &cancel));
        self.chosen = Some(Chosen { index, playing, view: None, _stop: stop });
        self.has_jumped = true;
    }

    /// Returns a match that the user wants to see in the Arena.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, speed: &mut usize) -> Option<Match> {
        self.scores_ui(ui);
        self.error.iter().for_each(|error| widgets::problem(ui, error));
        let Some(chosen) = &mut self.chosen else {
            let index = self.list_ui(ui)?;
            if self.contest.before.is_none() {
                return Some(self.changes.rematches[index].after.prepared.clone());
            }
            self.choose(shell, index);
            return None;
        };

        let (rematch, mut back, mut open) = (&self.changes.rematches[chosen.index], false, false);
        ui.horizontal(|ui| {
            widgets::weak(ui, format!("On show: {}", rematch.describe()));
            back = widgets::small_link(ui, "All matches").clicked();
            open = widgets::small_link(ui, "Open in the Arena").clicked();
        });
        match &mut chosen.view {
            Some(view) => view.show(ui, shell, speed),
            None => widgets::empty_state(ui, "Playing both versions", "With their debug output."),
        }
        self.chosen.take_if(|_| back);
        open.then(|| rematch.after.prepared.clone())
    }

    fn rules(&self) -> &Rules {
        &self.contest.panel.settings.rules
    }

    fn scores_ui(&self, ui: &mut Ui) {
        let (changes, palette) = (&self.changes, theme::of(ui));
        let large = |words: String| RichText::new(words).font(theme::strong(theme::LARGE));
        ui.horizontal(|ui| {
            let (before, after) = (changes.mean_before(), changes.mean_after());
            let versions = [self.contest.before.as_ref(), Some(&self.contest.after)];
            for (version, score) in versions.into_iter().zip(figures([before, after])) {
                let Some(version) = version else { continue };
                ui.label(large(score.unwrap_or_else(|| "…".to_owned())));
                widgets::weak(ui, text::one_line(&version.seat.label, 32));
                ui.add_space(12.0);
            }
            if let Some(gain) = before.zip(after).map(|(before, after)| lead(after, before)) {
                let [_, size] = told_apart([0.0, gain.abs()]);
                let (words, color) = match gain {
                    0.0 => ("same score".to_owned(), palette.weak),
                    0.0.. => (format!("+{size}"), palette.good),
                    _ => (format!("−{size}"), palette.bad),
                };
                ui.label(large(words).color(color));
            }
            if !(changes.is_complete() || changes.is_cut_short()) || changes.planned == 0 {
                let share = changes.rematches.len() as f32 / changes.planned.max(1) as f32;
                widgets::progress_bar(ui, 90.0, share, "Matches played");
            }
        });
        let mut summary = changes.summary(self.rules());
        if self.contest.before.is_none() {
            summary += " Save an edit to see what it changes.";
        }
        widgets::weak(ui, summary.trim_start());
        let fault = changes.first_fault().and_then(|it| it.after.outcome.fault.as_ref());
        fault.iter().for_each(|fault| widgets::problem(ui, &text::one_line(&fault.message, 240)));
    }

    /// Returns the index of a rematch that was clicked.
    fn list_ui(&mut self, ui: &mut Ui) -> Option<usize> {
        let mut clicked = None;
        ui.add_space(6.0);
        let listed = self.filter.show(ui, &self.changes.rematches);
        widgets::list_card(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (_, heading) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
            let titles = ["Opponent", "Seat", "Seed", "Before", "After", "First difference"];
            cells(ui, heading, titles.map(|title| (title.to_owned(), theme::of(ui).weak)));
            ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
                for index in listed {
                    let rematch = &self.changes.rematches[index];
                    let label = format!("Show the match {}", rematch.describe());
                    let row = widgets::row(ui, theme::ROW_HEIGHT, &label, false);
                    cells(ui, row.rect, self.cells_of(ui, rematch));
                    clicked = clicked.or(row.clicked().then_some(index));
                }
            });
        });
        clicked
    }

    fn cells_of(&self, ui: &Ui, rematch: &Rematch) -> [(String, egui::Color32); 6] {
        let palette = theme::of(ui);
        let played = [rematch.before.as_ref(), Some(&rematch.after)];
        let [before, after] = figures(played.map(|it| Some(it?.outcome.score)));
        let score = |played: &Played, figure: Option<String>| match &played.outcome.fault {
            Some(fault) => (fault.kind.to_string(), palette.bad),
            None => (figure.unwrap_or_default(), palette.text),
        };
        let difference = match (rematch.difference, &rematch.before) {
            (Some(it), _) => {
                (format!("{} {}", self.rules().info.turn_name, it.turn), palette.accent_text)
            }
            (None, Some(_)) => ("none".to_owned(), palette.weak),
            (None, None) => (String::new(), palette.weak),
        };
        [
            (rematch.opponents.join(", "), palette.text),
            ((rematch.seat + 1).to_string(), palette.weak),
            (text::one_line(&rematch.after.prepared.spec.seed.to_string(), 6), palette.weak),
            rematch.before.as_ref().map(|it| score(it, before)).unwrap_or_default(),
            score(&rematch.after, after),
            difference,
        ]
    }
}

/// The scores before and after, as far as they are known.
fn figures(scores: [Option<f64>; 2]) -> [Option<String>; 2] {
    match scores {
        [Some(before), Some(after)] => told_apart([before, after]).map(Some),
        _ => scores.map(|score| score.map(text::score)),
    }
}

fn cells(ui: &Ui, row: egui::Rect, cells: [(String, egui::Color32); 6]) {
    const SHARES: [f32; 6] = [0.3, 0.09, 0.09, 0.15, 0.15, 0.22];
    let mut at = row.left_center() + vec2(8.0, 0.0);
    for ((words, color), share) in cells.into_iter().zip(SHARES) {
        let (width, font) = ((row.width() - 16.0) * share, theme::font(theme::BODY));
        let place = (at, egui::Align2::LEFT_CENTER);
        widgets::cut_text(ui.painter(), place, width - 8.0, &words, font, color);
        at.x += width;
    }
}
