//! A tournament's match, before and after it is played.

use agon_games::Survival;
use agon_referee::Outcome;
use serde::{Deserialize, Serialize};

/// A match to be played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// Its place in the schedule, from 1.
    pub number: u32,
    /// Indices of entrants, in seat order.
    pub entrants: Vec<usize>,
    /// Which child of the tournament's seed it is played on.
    pub seed: u64,
    /// Which repeat of a league, or which round of another format, from 0. A play-off has none,
    /// and counts for nothing else.
    pub run: Option<u32>,
}

/// One finished match. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    #[serde(flatten)]
    pub fixture: Fixture,
    /// It has the fixture's entrants first, and then any seats that the game adds.
    pub outcome: Outcome,
    /// For each entrant, where there is a first loser to find.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub survival: Vec<Survival>,
}

impl MatchResult {
    /// Each entrant with its seat's outcome.
    pub fn seats(&self) -> impl Iterator<Item = (usize, &agon_referee::SeatOutcome)> + Clone {
        self.fixture.entrants.iter().copied().zip(&self.outcome.seats)
    }

    /// The outcomes of the entrants' seats, without those that the game adds.
    pub fn entrant_seats(&self) -> &[agon_referee::SeatOutcome] {
        &self.outcome.seats[..self.fixture.entrants.len().min(self.outcome.seats.len())]
    }

    /// The entrant that ranks above all the others, if one does.
    pub fn winner(&self) -> Option<usize> {
        let sound = self.seats().filter(|(_, seat)| seat.fault.is_none());
        let (best, seat) = sound.min_by_key(|(_, seat)| seat.rank)?;
        (self.seats().filter(|(_, it)| it.rank <= seat.rank).count() == 1).then_some(best)
    }
}
