//! A bracket as it is shown: stages of cards, each a tie or a group.

use agon_referee::FaultKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Entrant(usize),
    Bye,
    /// It depends on a match that is not finished.
    Unknown,
}

/// A column of a bracket.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub title: String,
    /// The losers' bracket lies below the rest.
    pub lower: bool,
    pub cards: Vec<Card>,
}

/// A tie or a group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub rows: Vec<Row>,
    /// Its finished matches.
    pub matches: Vec<u32>,
    /// Some of its matches are due now.
    pub live: bool,
    /// A group's name, or the rule that decided a tie in which the wins did not.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub side: Side,
    /// Wins in a tie, or points in a group.
    pub points: f64,
    pub goes_on: bool,
    pub fault: Option<FaultKind>,
    /// The stage and card that it won to get here.
    pub from: Option<(usize, usize)>,
}

impl Stage {
    /// The title of the one stage that has no bearing on the ranks.
    pub const FIRST_LOSER: &str = "Play-off for first loser";
}

impl Side {
    pub fn entrant(self) -> Option<usize> {
        match self {
            Self::Entrant(entrant) => Some(entrant),
            Self::Bye | Self::Unknown => None,
        }
    }
}
