//! A trial is one candidate on one seed, from every seat against every opponent.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use agon_base::{Result, text};
use agon_games::{Seed, Values};
use serde::{Deserialize, Serialize};

use crate::scores::lead;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trial {
    /// The mean over its matches.
    pub score: f64,
    /// The same for two candidates that made the same choices.
    pub play: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub faults: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_fault: Option<String>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Trial {
    /// As in a comparison: fewer faults, and then the higher score.
    pub fn standing(&self, other: &Self) -> Ordering {
        other.faults.cmp(&self.faults).then(lead(self.score, other.score).total_cmp(&0.0))
    }
}

/// Some candidates, which all play the same seeds.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    pub candidates: &'a [Values],
    /// The seeds are its first children.
    pub parent_seed: Seed,
    pub seeds: usize,
}

impl Batch<'_> {
    pub fn trials(&self) -> usize {
        self.candidates.len() * self.seeds
    }

    /// Trials go seed by seed, so that a plot fills evenly.
    pub fn trial(&self, index: usize) -> (&Values, Seed) {
        let count = self.candidates.len();
        (&self.candidates[index % count], self.parent_seed.child((index / count) as u64))
    }
}

/// Where trials come from: real matches, or in a test a formula.
pub(super) trait TrialSource {
    /// Gives `take` each trial in order, until it breaks off.
    fn play(&mut self, batch: Batch, take: &mut dyn FnMut(Trial) -> ControlFlow<()>) -> Result<()>;
}

/// Some values for the parameters, and how they have scored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Candidate {
    pub values: Values,
    pub seeds: u32,
    pub faults: u32,
    mean: f64,
    /// The sum of squared distances from the mean, kept by Welford's method.
    squares: f64,
}

impl Candidate {
    pub(super) fn new(values: Values) -> Self {
        Self { values, ..Self::default() }
    }

    pub(super) fn add(&mut self, trial: &Trial) {
        self.seeds += 1;
        self.faults += trial.faults;
        let step = trial.score - self.mean;
        self.mean += step / f64::from(self.seeds);
        self.squares += step * (trial.score - self.mean);
    }

    pub fn mean_score(&self) -> Option<f64> {
        (self.seeds > 0).then_some(self.mean)
    }

    /// Student's 95% interval for the mean score. It takes two seeds.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let freedom = f64::from(self.seeds) - 1.0;
        let quantile = match self.seeds {
            0 | 1 => return None,
            2 => 12.71,
            3 => 4.30,
            4 => 3.18,
            // Within 1% of the table from here on.
            _ => 1.96 + 2.4 / freedom + 3.2 / (freedom * freedom),
        };
        let reach = quantile * (self.squares / freedom / f64::from(self.seeds)).sqrt();
        Some([self.mean - reach, self.mean + reach])
    }

    /// "rate = 0.3: 0.512 (0.498 to 0.526) over 40 seeds".
    pub fn describe(&self) -> String {
        let values =
            self.values.iter().map(|(key, value)| format!("{key} = {}", text::one_line(value, 40)));
        let mut words =
            format!("{}: {}", values.collect::<Vec<_>>().join(", "), text::score(self.mean));
        if let Some([low, high]) = self.interval().map(|ends| ends.map(text::score)) {
            words += &format!(" ({low} to {high})");
        }
        words += &format!(" over {}", text::count(self.seeds.into(), "seed"));
        if self.faults > 0 {
            words += &format!(", with {}", text::count(self.faults.into(), "fault"));
        }
        words
    }

    /// Fewer faults, and then the higher score. Both must have played the same seeds.
    pub(super) fn best_first(&self, other: &Self) -> Ordering {
        self.faults.cmp(&other.faults).then(other.mean.total_cmp(&self.mean))
    }

    /// Whether it is ahead by more than rounding.
    pub(super) fn beats(&self, other: &Self) -> bool {
        other.faults.cmp(&self.faults).then(lead(self.mean, other.mean).total_cmp(&0.0)).is_gt()
    }
}

/// The best of some candidates. In a tie, the earliest.
pub(super) fn best_of<'a>(
    first: &'a Candidate,
    others: impl IntoIterator<Item = &'a Candidate>,
) -> &'a Candidate {
    others.into_iter().fold(first, |best, other| if other.beats(best) { other } else { best })
}
