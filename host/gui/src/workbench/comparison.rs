//! Is it better? The latest version against an earlier one, until the sequential test can tell.

use std::sync::Arc;

use agon_base::{Result, text};
use agon_engine::{Entrant, random_seed};
use agon_workbench::compare::{Comparison, ComparisonState, Verdict};
use agon_workbench::scores::told_apart;
use agon_workbench::{Contest, DUEL};
use egui::{Align2, Color32, Rect, RichText, ScrollArea, Ui, pos2, vec2};

use super::losses::WhereItLoses;
use crate::shell::{Shell, Stop, Task};
use crate::{render, theme, widgets};

pub struct ComparisonPage {
    contest: Arc<Contest>,
    standing: Option<Result<ComparisonState>>,
    progress: Task<ComparisonState>,
    end: Task<Result<ComparisonState>>,
    /// Held while it runs.
    stop: Option<Stop>,
    losses: WhereItLoses,
}

impl ComparisonPage {
    pub fn new(contest: Arc<Contest>) -> Self {
        Self {
            contest,
            standing: None,
            progress: Task::default(),
            end: Task::default(),
            stop: None,
            losses: WhereItLoses::default(),
        }
    }

    pub fn contest(&self) -> &Arc<Contest> {
        &self.contest
    }

    /// The version that the latest is set against.
    pub fn baseline(&self) -> Option<&Entrant> {
        self.contest.before.as_ref()
    }

    pub fn start(&mut self, shell: &Shell, head_to_head: bool) {
        let Some(before) = self.baseline().cloned() else { return };
        *self = Self::new(self.contest.clone());
        let (contest, updates) = (self.contest.clone(), self.progress.clone());
        let cancel = self.stop.insert(Stop::default()).flag();
        self.end = shell.compute(move |shell| {
            let Contest { roster, panel, after, .. } = &*contest;
            let (settings, agents) = (panel.settings.clone(), [after.clone(), before]);
            let (opponents, seed) = (panel.opponents.clone(), random_seed());
            let comparison = if head_to_head {
                let others = opponents.into_iter().cycle().take(panel.seats - DUEL).collect();
                Comparison::at_one_table(roster, settings, agents, others, seed)?
            } else {
                Comparison::new(roster, settings, agents, opponents, panel.seats, seed)?
            };
            comparison.run(&shell.engine, &cancel, &mut |it| updates.put(shell, it.clone()))
        });
    }

    pub fn take_in(&mut self) {
        if let Some(end) = self.end.take() {
            (self.standing, self.stop, self.progress) = (Some(end), None, Task::default());
        } else if let Some(standing) = self.progress.take() {
            self.standing = Some(Ok(standing));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.cards_ui(ui, shell));
    }

    fn cards_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(before) = self.baseline() else {
            let advice = "Save an edit, and this page can tell whether it helped.";
            return widgets::empty_state(ui, "There is one version so far", advice);
        };
        let question =
            format!("Is {} better than {}?", self.contest.after.seat.label, before.seat.label);
        widgets::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(question).font(theme::strong(theme::LARGE)));
            let method = "Both play the same seeds from every seat, until the answer is clear. A \
                          seed goes to the one with the higher total score.";
            widgets::weak(ui, method);
            ui.horizontal(|ui| self.buttons_ui(ui, shell));
        });
        let Some(standing) = &self.standing else { return };
        ui.add_space(6.0);
        widgets::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            match standing {
                Ok(standing) => standing_ui(ui, standing, self.stop.is_some()),
                Err(error) => widgets::problem(ui, &error.to_string()),
            }
            if standing.is_ok() {
                render::chart::save_button_ui(ui, ui.min_rect(), "comparison");
            }
        });
        if let Some(standing) = standing.as_ref().ok().filter(|standing| standing.matches > 0) {
            ui.add_space(6.0);
            widgets::card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                self.losses.show(ui, shell, standing);
            });
        }
    }

    fn buttons_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        if self.stop.is_some() {
            self.stop.take_if(|_| ui.button("Stop here").clicked());
            return;
        }
        if ui.button("Compare against the opponents").clicked() {
            self.start(shell, false);
        }
        let has_one_role = self.contest.panel.settings.rules.info.roles.len() == 1;
        let is_duel = self.contest.panel.seats == DUEL;
        let label = if is_duel { "Compare head to head" } else { "Compare at one table" };
        if has_one_role && ui.button(label).clicked() {
            self.start(shell, true);
        }
    }
}

fn standing_ui(ui: &mut Ui, standing: &ComparisonState, is_running: bool) {
    let palette = theme::of(ui);
    let (headline, color) = match standing.verdict() {
        _ if is_running => ("Playing…", palette.weak),
        Verdict::Better => ("Better", palette.good),
        Verdict::Worse => ("Worse", palette.bad),
        Verdict::TooClose => ("Too close to tell", palette.accent_text),
        Verdict::Identical => ("Identical play", palette.text),
    };
    ui.label(RichText::new(headline).font(theme::strong(theme::TITLE)).color(color));
    if standing.matches > 0 || !is_running {
        ui.label(standing.sentence());
    }
    if standing.verdict() != Verdict::Identical {
        interval_ui(ui, standing, color);
    }
    let Some(means) = standing.mean_scores() else { return };
    for ((name, mean), faults) in standing.names.iter().zip(told_apart(means)).zip(standing.faults)
    {
        let faults = text::count(faults.into(), "fault");
        ui.label(format!("{name}: mean score {mean}, {faults}"));
    }
    standing.first_fault.iter().for_each(|fault| widgets::problem(ui, fault));
    widgets::weak(ui, standing.method());
}

/// The share of seeds and its interval, on a scale from all lost to all won.
fn interval_ui(ui: &mut Ui, standing: &ComparisonState, color: Color32) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 64.0));
    let (palette, painter) = (theme::of(ui), ui.painter());
    let rail =
        Rect::from_center_size(rect.center() - vec2(0.0, 8.0), vec2(rect.width() - 16.0, 10.0));
    let x_of = |share: f64| rail.left() + rail.width() * share as f32;
    let [low, high] = standing.evidence.interval();
    widgets::bar(painter, rail, 1.0, palette.border);
    let span = rail.with_min_x(x_of(low)).with_max_x(x_of(high));
    widgets::bar(painter, span, 1.0, color.gamma_multiply(0.55));
    painter.vline(x_of(0.5), rail.y_range().expand(7.0), (1.5, palette.text));
    painter.circle_filled(pos2(x_of(standing.evidence.share()), rail.center().y), 8.0, color);

    let [a, b] = &standing.names;
    let labels = [
        (0.0, Align2::LEFT_TOP, format!("{b} takes every seed")),
        (0.5, Align2::CENTER_TOP, "even".to_owned()),
        (1.0, Align2::RIGHT_TOP, format!("{a} takes every seed")),
    ];
    for (share, anchor, words) in labels {
        let (place, font) =
            ((pos2(x_of(share), rail.bottom() + 11.0), anchor), theme::font(theme::SMALL));
        widgets::cut_text(painter, place, rail.width() * 0.44, &words, font, palette.weak);
    }
}
