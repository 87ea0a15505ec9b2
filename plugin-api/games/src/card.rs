//! What a game says on its result card: how each score was made, and how each round went.

use std::cmp::Ordering;
use std::sync::Arc;

/// One seat's figures. Seats of one role have the same keys in every match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatFigures {
    /// They sum to the score.
    pub parts: Vec<Figure>,
    /// Whatever else tells an author how the seat played.
    pub rates: Vec<Figure>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// Its key in JSON, in snake case. With spaces, it is also what people read.
    pub key: &'static str,
    pub help: &'static str,
    /// `None` is a share or a mean of nothing, such as the hit rate of a tank that never fired.
    pub value: Option<f64>,
    pub unit: Unit,
    /// People are shown it only if some seat's is not 0.
    pub is_rare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Amount,
    Count,
    /// From 0 to 1.
    Share,
}

impl Figure {
    pub fn amount(key: &'static str, value: f64, help: &'static str) -> Self {
        // Adding 0 turns -0 into 0.
        Self { key, help, value: Some(value + 0.0), unit: Unit::Amount, is_rare: false }
    }

    pub fn count(key: &'static str, count: u32, help: &'static str) -> Self {
        Self { unit: Unit::Count, ..Self::amount(key, count.into(), help) }
    }

    pub fn mean(key: &'static str, sum: impl Into<f64>, count: u32, help: &'static str) -> Self {
        let value = (count > 0).then(|| sum.into() / f64::from(count));
        Self { value, ..Self::amount(key, 0.0, help) }
    }

    pub fn share(key: &'static str, some: u32, all: u32, help: &'static str) -> Self {
        Self { unit: Unit::Share, ..Self::mean(key, some, all, help) }
    }

    pub fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }
}

/// How one round, or one game of a match, ended.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundResult {
    /// The turn of the match that ended it.
    pub last_turn: u32,
    pub seats: Vec<Placing>,
}

/// How a round ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub score: f64,
    /// From 1, and equals share one. `None` is a seat that does not compete.
    pub place: Option<u32>,
    /// A word or two, such as "won" or "out of time".
    pub result: &'static str,
}

impl Placing {
    pub const WON: &str = "won";

    /// Of a round between two, in which the higher score wins.
    pub fn of_duel(scores: [f64; 2]) -> Vec<Self> {
        let placing = |seat: usize| {
            let (place, result) = match scores[seat].partial_cmp(&scores[1 - seat]) {
                Some(Ordering::Greater) => (1, Self::WON),
                Some(Ordering::Less) => (2, "lost"),
                _ => (1, "drawn"),
            };
            Self { score: scores[seat], place: Some(place), result }
        };
        vec![placing(0), placing(1)]
    }
}

/// The rounds that have ended. Its clones share their entries, since the viewer makes many.
#[derive(Clone, Debug)]
pub struct RoundLog {
    name: &'static str,
    turns: u32,
    count: u32,
    latest: Option<Arc<Entry>>,
}

#[derive(Debug)]
struct Entry {
    result: RoundResult,
    earlier: Option<Arc<Entry>>,
}

impl RoundLog {
    /// Later rounds are only counted.
    pub const MOST_KEPT: u32 = 1000;

    /// `name` is what the game calls one: "round", "game".
    pub fn new(name: &'static str) -> Self {
        Self { name, turns: 0, count: 0, latest: None }
    }

    /// Call it first in each step.
    pub fn begin_turn(&mut self) {
        self.turns += 1;
    }

    pub fn end_round(&mut self, seats: Vec<Placing>) {
        self.count += 1;
        if self.count <= Self::MOST_KEPT {
            let result = RoundResult { last_turn: self.turns, seats };
            self.latest = Some(Arc::new(Entry { result, earlier: self.latest.take() }));
        }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Those that are kept, in order.
    pub fn results(&self) -> Vec<RoundResult> {
        let entries =
            std::iter::successors(self.latest.as_deref(), |entry| entry.earlier.as_deref());
        let mut results: Vec<_> = entries.map(|entry| entry.result.clone()).collect();
        results.reverse();
        results
    }
}
