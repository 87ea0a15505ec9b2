//! What a sweep and a search share: playing candidates on common seeds, and confirming the winner.

use std::ops::ControlFlow;

use agon_base::Result;
use agon_games::{Seed, Values};

use super::state::{TuningState, TuningVerdict};
use super::trials::{Batch, Candidate, Trial, TrialSource};

/// Each use of a tuning's seed has a child of its own, so that no two share a match.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Choosing,
    Sampling,
    Playoff,
    Confirming,
}

pub(super) struct Session<'a> {
    pub state: TuningState,
    pub matches_in_trial: usize,
    source: &'a mut dyn TrialSource,
    on_progress: &'a mut dyn FnMut(&TuningState),
    /// Whether two candidates have ever played a seed differently.
    has_seen_difference: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        mut state: TuningState,
        matches_in_trial: usize,
        source: &'a mut dyn TrialSource,
        on_progress: &'a mut dyn FnMut(&TuningState),
    ) -> Self {
        for dimension in &state.dimensions {
            state.defaults.values.set(&dimension.key, &dimension.default);
        }
        Self { state, matches_in_trial, source, on_progress, has_seen_difference: false }
    }

    pub fn seed_for(&self, purpose: Purpose) -> Seed {
        self.state.seed.child(purpose as u64)
    }

    pub fn plan(&mut self, trials: usize) {
        self.state.planned_matches = (trials * self.matches_in_trial) as u64;
    }

    /// Plays a whole batch. `note` sees each trial with its candidate's index, to keep the plot up.
    pub fn score(
        &mut self,
        batch: Batch,
        mut note: impl FnMut(&mut TuningState, usize, &Trial),
    ) -> Result<Vec<Candidate>> {
        let mut scored: Vec<_> = batch.candidates.iter().cloned().map(Candidate::new).collect();
        self.play(batch, |state, index, trial| {
            scored[index].add(trial);
            note(state, index, trial);
            ControlFlow::Continue(())
        })?;
        Ok(scored)
    }

    /// Sets the winner against the defaults with the test of a comparison, and gives the verdict.
    pub fn confirm(&mut self, winner: Values, most_seeds: u32) -> Result<()> {
        self.state.winner = Some(winner.clone());
        if winner == self.state.defaults.values {
            self.state.verdict = Some(if self.has_seen_difference {
                TuningVerdict::DefaultsBest
            } else {
                TuningVerdict::Identical
            });
            return Ok(());
        }
        let batch = Batch {
            candidates: &[winner, self.state.defaults.values.clone()],
            parent_seed: self.seed_for(Purpose::Confirming),
            seeds: most_seeds as usize,
        };
        let mut winners_trial = None;
        self.play(batch, |state, _, trial| {
            let Some(own) = winners_trial.take() else {
                winners_trial = Some(trial.clone());
                return ControlFlow::Continue(());
            };
            let confirmation = &mut state.confirmation;
            confirmation.winner.add(&own);
            confirmation.defaults.add(trial);
            confirmation.evidence.add(own.standing(trial));
            confirmation.evidence.identical += u32::from(own.play == trial.play);
            match confirmation.evidence.verdict() {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        })?;
        self.state.verdict = Some(self.state.confirmation.verdict());
        Ok(())
    }

    fn play(
        &mut self,
        batch: Batch,
        mut take: impl FnMut(&mut TuningState, usize, &Trial) -> ControlFlow<()>,
    ) -> Result<()> {
        (self.on_progress)(&self.state);
        let (mut taken, mut first_play) = (0, String::new());
        self.source.play(batch, &mut |trial| {
            let index = taken % batch.candidates.len();
            taken += 1;
            if index == 0 {
                first_play.clone_from(&trial.play);
            }
            self.has_seen_difference |= trial.play != first_play;
            self.state.matches += self.matches_in_trial as u64;
            self.state.faults += u64::from(trial.faults);
            if self.state.first_fault.is_none() {
                self.state.first_fault.clone_from(&trial.first_fault);
            }
            let flow = take(&mut self.state, index, &trial);
            (self.on_progress)(&self.state);
            flow
        })
    }
}
