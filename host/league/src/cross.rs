//! What each entrant did against each other one.

use std::collections::BTreeMap;

use agon_referee::SeatOutcome;

use crate::MatchResult;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub score_sum: f64,
    pub meetings: u32,
    /// A match is worth 1 in all to each entrant, shared over its opponents.
    pub points: f32,
}

/// Only those who have met have a cell.
#[derive(Clone, Debug)]
pub(crate) struct Cross {
    rows: Vec<BTreeMap<usize, Cell>>,
}

/// 1 for outranking the other seat and a half for a draw. A fault earns nothing.
pub(crate) fn points(seat: &SeatOutcome, other: &SeatOutcome) -> f64 {
    match seat.rank.cmp(&other.rank) {
        _ if seat.fault.is_some() => 0.0,
        std::cmp::Ordering::Less => 1.0,
        std::cmp::Ordering::Equal => 0.5,
        std::cmp::Ordering::Greater => 0.0,
    }
}

impl Cell {
    pub fn mean(self) -> Option<f64> {
        (self.meetings > 0).then(|| self.score_sum / f64::from(self.meetings))
    }
}

impl Cross {
    pub fn new(size: usize) -> Self {
        Self { rows: vec![BTreeMap::new(); size] }
    }

    pub fn cell(&self, entrant: usize, opponent: usize) -> Cell {
        self.rows[entrant].get(&opponent).copied().unwrap_or_default()
    }

    /// Each opponent that an entrant has met.
    pub fn row(&self, entrant: usize) -> impl Iterator<Item = (usize, Cell)> {
        self.rows[entrant].iter().map(|(&opponent, &cell)| (opponent, cell))
    }

    /// `scores` is what each seat counts for.
    pub fn add(&mut self, result: &MatchResult, scores: &[f64]) {
        let opponents = (result.fixture.entrants.len() - 1) as f64;
        for (at, (entrant, seat)) in result.seats().enumerate() {
            for (_, (opponent, theirs)) in result.seats().enumerate().filter(|other| other.0 != at)
            {
                let cell = self.rows[entrant].entry(opponent).or_default();
                cell.score_sum += scores[at];
                cell.meetings += 1;
                cell.points += (points(seat, theirs) / opponents) as f32;
            }
        }
    }
}
