//! The Tuning page: which parameters to tune, the plot as it fills, and the verdict.

mod charts;
mod form;

use std::sync::Arc;
use std::time::{Duration, Instant};

use agon_base::{Cancel, Result, text};
use agon_engine::Entrant;
use agon_referee::Recording;
use agon_workbench::Contest;
use agon_workbench::changes::opening_match;
use agon_workbench::tune::{
    Tuning, TuningPlan, TuningRun, TuningState, TuningVerdict, with_values,
};
use egui::{Align, Layout, RichText, ScrollArea, Ui, vec2};

use crate::shell::{Request, Shell, Stop, Task};
use crate::{theme, widgets};
use form::TuningForm;

const FORM_WIDTH: f32 = 340.0;
const REDRAW_EVERY: Duration = Duration::from_millis(150);

/// It outlives a build, so that an author can copy the values into the source while they show.
#[derive(Default)]
pub struct TuningPage {
    form: TuningForm,
    run: Option<Run>,
}

struct Run {
    contest: Arc<Contest>,
    agent: Entrant,
    plan: TuningPlan,
    state: Option<TuningState>,
    error: Option<String>,
    recalled_matches: u64,
    progress: Task<TuningState>,
    end: Task<Result<TuningRun>>,
    /// Held while it runs.
    stop: Option<Stop>,
}

impl TuningPage {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, contest: &Arc<Contest>) {
        if let Some(run) = &mut self.run {
            run.take_in();
        }
        if !self.form.keep_up(&contest.after) {
            let advice = "Declare a number with its range, and this page can find its best value. \
                          The guide to tuning, docs/tuning.md, shows how in each language.";
            let title = format!("{} has no parameters", contest.after.seat.label);
            return widgets::empty_state(ui, &title, advice);
        }
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            let column = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2(FORM_WIDTH, height), column, |ui| {
                card_ui(ui, "tuning form", |ui| self.form_ui(ui, shell, contest));
            });
            ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| {
                let Some(run) = &self.run else {
                    let advice = "One parameter gives a line, two give a heat map, and more are \
                                  searched. The winner then has to beat the defaults on fresh seeds.";
                    return widgets::empty_state(ui, "Which values play best?", advice);
                };
                card_ui(ui, "tuning result", |ui| run.show(ui, shell));
            });
        });
    }

    fn form_ui(&mut self, ui: &mut Ui, shell: &Shell, contest: &Arc<Contest>) {
        let title = format!("Tune {}", text::one_line(&contest.after.seat.label, 40));
        ui.label(RichText::new(title).font(theme::strong(theme::LARGE)));
        let request = self.form.request(&contest.after);
        ui.horizontal(|ui| {
            if let Some(run) = self.run.as_mut().filter(|run| run.stop.is_some()) {
                run.stop.take_if(|_| ui.button("Stop").clicked());
                return;
            }
            let last = self.run.as_ref().filter(|run| {
                request.as_ref().is_ok_and(|(agent, plan)| run.is_for(contest, agent, plan))
            });
            let is_unfinished = last.is_some_and(|run| run.verdict().is_none());
            let label = if is_unfinished { "Resume" } else { "Tune" };
            let can_go = request.is_ok() && (last.is_none() || is_unfinished);
            let go = ui.add_enabled_ui(can_go, |ui| widgets::primary_button(ui, label, 120.0));
            let start_over = last.is_some() && ui.button("Start over").clicked();
            if let Ok((agent, plan)) = &request
                && (go.inner.clicked() || start_over)
            {
                self.run = Some(Run::start(shell, contest, agent, plan, start_over));
            }
        });
        if let Err(why) = &request {
            widgets::problem(ui, &why.to_string());
        }
        let is_idle = self.run.as_ref().is_none_or(|run| run.stop.is_none());
        ui.add_enabled_ui(is_idle, |ui| self.form.show(ui, shell));
    }
}

fn card_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        widgets::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
}

impl Run {
    fn start(
        shell: &Shell,
        contest: &Arc<Contest>,
        agent: &Entrant,
        plan: &TuningPlan,
        start_over: bool,
    ) -> Self {
        let (progress, stop) = (Task::default(), Stop::default());
        let (updates, cancel) = (progress.clone(), stop.flag());
        let tuning = Tuning::new(agent.clone(), contest.panel.clone(), plan.clone());
        let end = shell.compute(move |shell| {
            let (mut tuning, mut due) = (tuning?, Instant::now());
            tuning.start_over = start_over;
            tuning.run(&shell.engine, &cancel, &mut |state| {
                if Instant::now() >= due {
                    due = Instant::now() + REDRAW_EVERY;
                    updates.put(shell, state.clone());
                }
            })
        });
        Self {
            contest: contest.clone(),
            agent: agent.clone(),
            plan: plan.clone(),
            state: None,
            error: None,
            recalled_matches: 0,
            progress,
            end,
            stop: Some(stop),
        }
    }

    fn is_for(&self, contest: &Arc<Contest>, agent: &Entrant, plan: &TuningPlan) -> bool {
        Arc::ptr_eq(&self.contest, contest) && self.agent.seat == agent.seat && self.plan == *plan
    }

    fn verdict(&self) -> Option<TuningVerdict> {
        self.state.as_ref()?.verdict
    }

    fn take_in(&mut self) {
        let end = self.end.take();
        if let Some(state) = self.progress.take() {
            self.state = Some(state);
        }
        match end {
            Some(Ok(run)) => {
                (self.state, self.recalled_matches) = (Some(run.state), run.recalled_matches);
            }
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => return,
        }
        self.stop = None;
    }

    fn show(&self, ui: &mut Ui, shell: &Shell) {
        let palette = theme::of(ui);
        let (headline, color) = match self.verdict() {
            None if self.stop.is_some() => ("Playing…", palette.weak),
            None => ("Stopped", palette.weak),
            Some(TuningVerdict::Better) => ("Better", palette.good),
            Some(TuningVerdict::Worse | TuningVerdict::DefaultsBest) => {
                ("Keep the defaults", palette.text)
            }
            Some(TuningVerdict::TooClose) => ("Too close to tell", palette.accent_text),
            Some(TuningVerdict::Identical) => ("Identical play", palette.text),
        };
        ui.label(RichText::new(headline).font(theme::strong(theme::TITLE)).color(color));
        if let Some(error) = &self.error {
            widgets::problem(ui, error);
        }
        let Some(state) = &self.state else { return };
        if self.stop.is_some() {
            ui.label(state.activity());
            let share = state.matches as f32 / state.planned_matches.max(1) as f32;
            let share = if state.winner.is_some() { 1.0 } else { share };
            widgets::progress_bar(ui, ui.available_width(), share, "Matches played");
        } else {
            ui.label(state.sentence());
        }
        if let Some(advice) = state.advice() {
            ui.add(egui::Label::new(advice).selectable(true));
        }
        self.winner_ui(ui, shell, state);
        charts::show(ui, state);
        if let Some(warning) = state.fault_warning() {
            widgets::warning(ui, &warning);
        }
        let mut summary = state.summary();
        if self.recalled_matches > 0 {
            summary +=
                &format!(" {} came from an earlier run.", text::thousands(self.recalled_matches));
        }
        widgets::weak(ui, summary);
    }

    fn winner_ui(&self, ui: &mut Ui, shell: &Shell, state: &TuningState) {
        let (Some(TuningVerdict::Better), Some(name)) = (state.verdict, state.winner_name()) else {
            return;
        };
        ui.horizontal(|ui| {
            if ui.button("Watch it play").clicked() {
                let winner = with_values(&self.agent, &state.changes());
                let prepared = opening_match(&self.contest.panel, &winner);
                shell.spawn(move |shell| {
                    let replay =
                        prepared.play(&shell.engine, Recording::Debug, &Cancel::never())?;
                    shell.request(Request::Watch(Box::new(replay), "the tuning".to_owned()));
                    Ok(())
                });
            }
            if ui.button("Copy its name").on_hover_text(&name).clicked() {
                shell.request(Request::Notice(format!("Copied {name}")));
                ui.ctx().copy_text(name);
            }
        });
    }
}
