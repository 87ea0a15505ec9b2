//! Standings and the cross-table. They depend on which matches are finished, never on the order.

use std::sync::Arc;

use agon_referee::{Outcome, registry};
use serde::{Deserialize, Serialize};

use super::TournamentSpec;
use super::schedule::Schedule;
use crate::Result;
use crate::store::Summary;

/// Scores this close are equal: sums of the same numbers differ in their last bits.
const SAME_SCORE: f64 = 1e-9;

/// One finished match. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    /// Its place in the schedule, from 1.
    pub number: u32,
    /// Indices of entrants, in seat order. The outcome also has the house's seats, after these.
    pub entrants: Vec<usize>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Ok,
    /// It had a fault in at least one match.
    Faulted,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub entrant: usize,
    pub status: Status,
    /// From 1, among the entrants of its role. Equal scores share a rank.
    pub rank: usize,
    /// The mean over its matches.
    pub score: f64,
    pub matches: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub faults: u32,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub spec: Arc<TournamentSpec>,
    pub planned: usize,
    /// In the schedule's order.
    pub results: Vec<Arc<MatchResult>>,
    /// By role, then best first.
    pub standings: Vec<Standing>,
    /// For each entrant and opponent, the sum of the entrant's scores and their count.
    cross: Vec<(f64, u32)>,
}

impl Table {
    pub fn new(spec: Arc<TournamentSpec>, mut results: Vec<Arc<MatchResult>>) -> Result<Self> {
        let rules = registry::find(&spec.game)?;
        results.sort_by_key(|result| result.number);
        let count = spec.entrants.len();
        let mut standings: Vec<_> =
            (0..count).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
        let mut cross = vec![(0.0, 0); count * count];
        for result in &results {
            tally(result, &mut standings);
            for (seat, &entrant) in result.entrants.iter().enumerate() {
                for (_, &opponent) in
                    result.entrants.iter().enumerate().filter(|(other, _)| *other != seat)
                {
                    let (sum, matches) = &mut cross[entrant * count + opponent];
                    *sum += result.outcome.seats[seat].score;
                    *matches += 1;
                }
            }
        }
        let role_place = |it: &Standing| {
            rules.info.roles.iter().position(|&role| role == spec.role_of(it.entrant))
        };
        standings.iter_mut().for_each(|it| it.score /= f64::from(it.matches.max(1)));
        standings
            .sort_by(|a, b| role_place(a).cmp(&role_place(b)).then(b.score.total_cmp(&a.score)));
        standings.chunk_by_mut(|a, b| role_place(a) == role_place(b)).for_each(rank);
        let planned = Schedule::new(rules, &spec)?.len();
        Ok(Self { spec, planned, results, standings, cross })
    }

    pub fn is_complete(&self) -> bool {
        self.results.len() >= self.planned
    }

    pub fn label(&self, entrant: usize) -> &str {
        &self.spec.entrants[entrant].label
    }

    /// An entrant's mean score against an opponent, if they have met.
    pub fn mean_against(&self, entrant: usize, opponent: usize) -> Option<f64> {
        let (sum, matches) = self.cross[entrant * self.spec.entrants.len() + opponent];
        (matches > 0).then(|| sum / f64::from(matches))
    }

    pub fn turns(&self) -> u64 {
        self.results.iter().map(|result| u64::from(result.outcome.turns)).sum()
    }

    /// Hashes every finished match's digest, in the schedule's order.
    pub fn digest(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for result in &self.results {
            hasher.update(&result.number.to_le_bytes()).update(result.outcome.digest.as_bytes());
        }
        hasher.finalize().to_hex().to_string()
    }

    pub fn summary(&self) -> Summary {
        let leaders = self.standings.iter().filter(|it| it.rank == 1 && it.matches > 0);
        Summary {
            name: self.spec.name.clone(),
            game: self.spec.game.clone(),
            played: self.results.len(),
            planned: self.planned,
            leaders: leaders.map(|it| self.label(it.entrant).to_owned()).collect(),
        }
    }
}

/// Adds one match to its entrants' totals. A match against oneself counts once, at its mean.
fn tally(result: &MatchResult, standings: &mut [Standing]) {
    let seats = || result.entrants.iter().copied().zip(&result.outcome.seats);
    for (place, &entrant) in result.entrants.iter().enumerate() {
        if result.entrants[..place].contains(&entrant) {
            continue;
        }
        let own: Vec<_> =
            seats().filter(|(who, _)| *who == entrant).map(|(_, seat)| seat).collect();
        let best_other =
            seats().filter(|(who, _)| *who != entrant).map(|(_, seat)| seat.rank).min();
        let standing = &mut standings[entrant];
        standing.matches += 1;
        standing.score += own.iter().map(|seat| seat.score).sum::<f64>() / own.len() as f64;
        match best_other {
            _ if own.iter().any(|seat| seat.fault.is_some()) => {
                standing.status = Status::Faulted;
                standing.faults += 1;
                standing.losses += 1;
            }
            Some(other) if own[0].rank < other => standing.wins += 1,
            Some(other) if own[0].rank > other => standing.losses += 1,
            _ => standing.draws += 1,
        }
    }
}

fn rank(sorted: &mut [Standing]) {
    let mut next = 1;
    for tied in sorted.chunk_by_mut(|a, b| a.score - b.score <= SAME_SCORE) {
        tied.sort_by_key(|standing| standing.entrant);
        tied.iter_mut().for_each(|standing| standing.rank = next);
        next += tied.len();
    }
}
