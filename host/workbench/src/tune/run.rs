//! A tuning of a real agent: its matches, and the journal that lets it resume.

use std::ops::ControlFlow;

use agon_base::pool::in_order;
use agon_base::{Cancel, Error, Result, text};
use agon_engine::{Engine, Entrant, hash_of};
use agon_games::{Seed, Values};
use agon_referee::Recording;
use serde_json::{Value, json};

use super::journal::Journal;
use super::plan::TuningPlan;
use super::session::Session;
use super::space::{Dimension, dimensions, with_values};
use super::state::TuningState;
use super::trials::{Batch, Trial, TrialSource};
use crate::Panel;
use crate::recent_files::RecentFiles;

const JOURNALS: RecentFiles = RecentFiles { folder: "tunings", extension: "jsonl", most: 50 };
const PLAY_DIGITS: usize = 12;

/// A tuning that is ready to run.
#[derive(Clone, Debug)]
pub struct Tuning {
    agent: Entrant,
    panel: Panel,
    dimensions: Vec<Dimension>,
    plan: TuningPlan,
    /// `None` is that of the same tuning's last run, or else a random one.
    pub seed: Option<Seed>,
    /// Whether to forget what the same tuning has played before.
    pub start_over: bool,
}

/// How a run ended.
#[derive(Clone, Debug)]
pub struct TuningRun {
    /// It has no verdict if the run was stopped.
    pub state: TuningState,
    /// How many of its matches an earlier run had played.
    pub recalled_matches: u64,
}

impl Tuning {
    pub fn new(agent: Entrant, panel: Panel, plan: TuningPlan) -> Result<Self> {
        let dimensions = dimensions(&agent, &plan.parameters)?;
        plan.check(dimensions.len())?;
        Ok(Self { agent, panel, dimensions, plan, seed: None, start_over: false })
    }

    /// Goes on from wherever the same tuning last stopped, until there is a verdict or `cancel` is
    /// set. `on_progress` sees the state after every few matches.
    pub fn run(
        &self,
        engine: &Engine,
        cancel: &Cancel,
        on_progress: &mut dyn FnMut(&TuningState),
    ) -> Result<TuningRun> {
        let path = JOURNALS.place_for(engine, &self.identity())?;
        let journal = Journal::open(&path, self.seed, self.start_over)?;
        let state = TuningState {
            agent: self.agent.seat.label.clone(),
            opponents: self.panel.opponents.iter().map(|each| each.seat.label.clone()).collect(),
            seed: journal.seed,
            dimensions: self.dimensions.clone(),
            ..TuningState::default()
        };
        let mut source = RealTrials { tuning: self, engine, cancel, journal, recalled: 0 };
        let mut session = Session::new(state, self.panel.seatings(), &mut source, on_progress);
        match self.plan.carry_out(&mut session) {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => return Err(error),
        }
        let state = session.state;
        Ok(TuningRun { state, recalled_matches: source.recalled * self.panel.seatings() as u64 })
    }

    /// All that decides the trials. The limit on confirming seeds only decides where they end.
    fn identity(&self) -> Value {
        let (settings, plan) = (&self.panel.settings, &self.plan);
        // A setting that a later Agon adds must not make this another tuning.
        let defaults = Values::defaults(&settings.rules.fields);
        let mut changed = settings.values.clone();
        changed.0.retain(|key, value| defaults.0.get(key) != Some(value));
        let players = [&self.agent].into_iter().chain(&self.panel.opponents);
        let players: Vec<_> = players.map(|player| &player.seat.agent).collect();
        let (info, package) = (&settings.rules.info, settings.rules.package.as_ref());
        json!([
            [json!(info.name), package.map_or(json!(info.rules_version), |game| json!(game.hash))],
            [json!(changed), json!(self.panel.seats), json!(players), json!(self.dimensions)],
            [json!(plan.method_for(self.dimensions.len())), json!(plan.budget), json!(plan.steps)],
            self.seed,
        ])
    }

    fn play(&self, engine: &Engine, values: &Values, seed: Seed, stop: &Cancel) -> Result<Trial> {
        let candidate = with_values(&self.agent, values);
        let (mut trial, mut digests) = (Trial::default(), String::new());
        for seating in 0..self.panel.seatings() {
            let prepared = self.panel.prepare(seating, &candidate, seed);
            let outcome =
                prepared.play(engine, Recording::Actions, stop)?.outcome.by_side(&prepared.spec);
            let own = &outcome.seats[self.panel.seat(seating)];
            trial.score += own.score;
            digests += &outcome.digest;
            if let Some(fault) = &own.fault {
                trial.faults += 1;
                trial.first_fault.get_or_insert_with(|| text::one_line(&fault.message, 500));
            }
        }
        trial.score /= self.panel.seatings() as f64;
        trial.play = hash_of(digests.as_bytes())[..PLAY_DIGITS].to_owned();
        Ok(trial)
    }
}

struct RealTrials<'a> {
    tuning: &'a Tuning,
    engine: &'a Engine,
    cancel: &'a Cancel,
    journal: Journal,
    recalled: u64,
}

impl TrialSource for RealTrials<'_> {
    fn play(&mut self, batch: Batch, take: &mut dyn FnMut(Trial) -> ControlFlow<()>) -> Result<()> {
        let mut first = 0;
        while first < batch.trials() {
            self.cancel.check()?;
            let (values, seed) = batch.trial(first);
            let Some(trial) = self.journal.recall(values, seed)? else { break };
            first += 1;
            self.recalled += 1;
            if take(trial).is_break() {
                return Ok(());
            }
        }

        let (tuning, engine) = (self.tuning, self.engine);
        let play = |index: usize, stop: &Cancel| {
            let (values, seed) = batch.trial(first + index);
            Ok((values, seed, tuning.play(engine, values, seed, stop)?))
        };
        let mut kept = Ok(());
        in_order(
            engine.jobs(),
            batch.trials() - first,
            self.cancel,
            play,
            |(values, seed, trial)| {
                kept = self.journal.append(values, seed, &trial);
                if kept.is_ok() { take(trial) } else { ControlFlow::Break(()) }
            },
        )?;
        kept
    }
}
