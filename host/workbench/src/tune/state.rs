//! Where a tuning stands, and how to say so.

use agon_base::text;
use agon_games::{Seed, Values};
use serde::Serialize;

use super::space::{Dimension, label_with};
use super::trials::{Candidate, best_of};
use crate::compare::{Evidence, Verdict, name_all};
use crate::scores::{lead, told_apart};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// A grid over one or two parameters.
    #[default]
    Sweep,
    CrossEntropy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TuningVerdict {
    /// Fresh seeds confirm the winner.
    Better,
    Worse,
    TooClose,
    /// No candidate outscored the defaults.
    DefaultsBest,
    /// The values changed no choice of the agent's.
    Identical,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TuningState {
    pub agent: String,
    pub opponents: Vec<String>,
    pub seed: Seed,
    pub method: Method,
    pub dimensions: Vec<Dimension>,
    /// A sweep's values for each dimension. A search has none.
    pub grid: Vec<Vec<String>>,
    /// On the seeds of the sweep, or of all generations.
    pub defaults: Candidate,
    /// A sweep's grid, with the last dimension changing fastest, and then its closer looks. Or
    /// the centre of each generation of a search.
    pub candidates: Vec<Candidate>,
    /// Known once the sweep or search is over. It may be the defaults.
    pub winner: Option<Values>,
    pub confirmation: Confirmation,
    /// Known at the very end.
    pub verdict: Option<TuningVerdict>,
    pub matches: u64,
    /// The most that the sweep or search plays. The confirmation comes on top.
    pub planned_matches: u64,
    pub faults: u64,
    pub first_fault: Option<String>,
}

/// The winner against the defaults, on seeds that had no part in choosing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Confirmation {
    pub evidence: Evidence,
    pub winner: Candidate,
    pub defaults: Candidate,
}

/// The scores that a plot spans.
#[derive(Clone, Copy, Debug)]
pub struct ScoreScale {
    pub low: f64,
    pub high: f64,
}

impl ScoreScale {
    /// From 0 to 1. Where all scores are the same, they are in the middle.
    pub fn position(&self, score: f64) -> f64 {
        if lead(self.high, self.low) == 0.0 {
            return 0.5;
        }
        ((score - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

impl Confirmation {
    pub(super) fn verdict(&self) -> TuningVerdict {
        match self.evidence.verdict() {
            // Taking most seeds narrowly and losing the rest heavily is no gain.
            Some(Verdict::Better) if self.winner.beats(&self.defaults) => TuningVerdict::Better,
            Some(Verdict::Worse) => TuningVerdict::Worse,
            Some(Verdict::Identical) => TuningVerdict::Identical,
            _ => TuningVerdict::TooClose,
        }
    }

    fn figures(&self) -> String {
        let means = [&self.winner, &self.defaults].map(|side| side.mean_score().unwrap_or(0.0));
        let [winner, defaults] = told_apart(means);
        let faults = match (self.winner.faults, self.defaults.faults) {
            (0, 0) => String::new(),
            (own, theirs) => {
                format!(", has {} against {theirs},", text::count(own.into(), "fault"))
            }
        };
        format!(
            "on fresh seeds it scores {winner} against {defaults}{faults} and takes {}",
            self.evidence.describe()
        )
    }
}

impl TuningState {
    /// Those of the winner's values that are not the defaults.
    pub fn changes(&self) -> Values {
        let mut changes = self.winner.clone().unwrap_or_default();
        changes.0.retain(|key, value| self.defaults.values.0.get(key) != Some(value));
        changes
    }

    /// The winner as any command takes it, such as `bot@rate=0.3`.
    pub fn winner_name(&self) -> Option<String> {
        self.winner.as_ref().map(|_| self.winner_named_after(&self.agent))
    }

    /// The same, after another name of the agent's, such as its path.
    pub fn winner_named_after(&self, name: &str) -> String {
        label_with(name, &self.changes())
    }

    /// It holds a heat map's means, or a line's intervals. `None` until something has been played.
    pub fn scale(&self) -> Option<ScoreScale> {
        let all = || self.candidates.iter().chain([&self.defaults]);
        let means = || all().filter_map(Candidate::mean_score);
        let (least, most) = (means().reduce(f64::min)?, means().reduce(f64::max)?);
        if self.heat_map().is_some() {
            return Some(ScoreScale { low: least, high: most });
        }
        // The interval of very few seeds is so wide that it would flatten the line.
        let room = most - least;
        let ends = || all().filter_map(Candidate::interval).flatten();
        Some(ScoreScale {
            low: ends().fold(least, f64::min).max(least - room),
            high: ends().fold(most, f64::max).min(most + room),
        })
    }

    /// A sweep's candidates in the order of its one parameter, or a search's by generation.
    pub fn curve(&self) -> Vec<&Candidate> {
        let mut curve: Vec<_> = self.candidates.iter().collect();
        if let (Method::Sweep, [only]) = (self.method, &self.dimensions[..]) {
            let position = |candidate: &Candidate| {
                only.position_of(&candidate.values.0[&only.key]).unwrap_or_default()
            };
            curve.sort_by(|left, right| position(left).total_cmp(&position(right)));
        }
        curve
    }

    /// For a sweep of two parameters, a row of candidates for each value of the first.
    pub fn heat_map(&self) -> Option<Vec<&[Candidate]>> {
        let [rows, columns] = &self.grid[..] else { return None };
        Some(self.candidates.chunks(columns.len()).take(rows.len()).collect())
    }

    /// The best cell of the heat map, once the sweep is over. The winner may lie between cells.
    pub fn best_on_grid(&self) -> Option<&Candidate> {
        self.winner.as_ref()?;
        let mut cells = self.heat_map()?.into_iter().flatten();
        Some(best_of(cells.next()?, cells))
    }

    /// What it is doing, while it runs.
    pub fn activity(&self) -> String {
        if self.winner.is_some() {
            let seeds = text::count(self.confirmation.evidence.seeds().into(), "fresh seed");
            return format!("Confirming the winner: {seeds}");
        }
        let [played, planned] = [self.matches, self.planned_matches].map(text::thousands);
        let verb = if self.method == Method::Sweep { "Sweeping" } else { "Searching" };
        format!("{verb}: {played} of {planned} matches")
    }

    /// Whether the winner really is better, in plain words.
    pub fn sentence(&self) -> String {
        let figures = self.confirmation.figures();
        let Some(verdict) = self.verdict else {
            let matches = text::count(self.matches, "match");
            return format!("The tuning stopped after {matches}, before it could tell.");
        };
        match verdict {
            TuningVerdict::Better => {
                format!("The winner really is better than the defaults: {figures}.")
            }
            TuningVerdict::Worse => {
                format!("The winner only had luck, and is worse than the defaults: {figures}.")
            }
            TuningVerdict::TooClose => {
                format!("The winner is not shown to be better than the defaults: {figures}.")
            }
            TuningVerdict::DefaultsBest => {
                "Nothing that was tried is better than the defaults.".to_owned()
            }
            TuningVerdict::Identical if self.changes().0.is_empty() => {
                "Nothing is better than the defaults: every value that was tried made the same \
                 choices."
                    .to_owned()
            }
            TuningVerdict::Identical => {
                "The winner is no better than the defaults: on fresh seeds it made the same choices."
                    .to_owned()
            }
        }
    }

    /// What to do next. `None` until there is a verdict.
    pub fn advice(&self) -> Option<String> {
        Some(match self.verdict? {
            TuningVerdict::Better => {
                let changes = self.changes();
                let values = changes.iter().map(|(key, value)| format!("{key} = {value}"));
                format!(
                    "To keep the gain, change the defaults in the agent's source: {}.",
                    values.collect::<Vec<_>>().join(", ")
                )
            }
            TuningVerdict::Worse | TuningVerdict::TooClose => {
                "Keep the defaults. A larger budget, or fewer parameters, may find a real gain."
                    .to_owned()
            }
            TuningVerdict::DefaultsBest => "Keep the defaults.".to_owned(),
            TuningVerdict::Identical => {
                "Check that the agent reads these parameters, or try other opponents.".to_owned()
            }
        })
    }

    /// Who played whom.
    pub fn summary(&self) -> String {
        let method = match self.method {
            Method::Sweep => "A sweep",
            Method::CrossEntropy => "A cross-entropy search",
        };
        let matches = text::count(self.matches, "match");
        format!("{method} of {}: {matches} against {}.", self.agent, name_all(&self.opponents))
    }

    /// `None` if no candidate had a fault.
    pub fn fault_warning(&self) -> Option<String> {
        let (first, matches) = (self.first_fault.as_ref()?, text::count(self.faults, "match"));
        Some(format!(
            "{matches} ended in a fault, which counts against its values. The first: {first}"
        ))
    }
}
