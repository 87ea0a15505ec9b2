//! What a tournament's table says of one entrant.

use agon_referee::FaultKind;
use serde::Serialize;

use crate::{Criterion, Rating};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Ok,
    /// It had a fault in at least one match.
    Faulted,
    Disqualified,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub entrant: usize,
    pub status: Status,
    /// From 1, among the entrants of its role. The disqualified share the last.
    pub rank: usize,
    pub tie_break: Option<Criterion>,
    /// The mean over its matches.
    pub score: f64,
    /// The sample deviation of its mean in each run of a repeated league, or else of its matches.
    pub deviation: Option<f64>,
    pub rating: Option<Rating>,
    /// In a Swiss.
    pub points: Option<f64>,
    pub matches: u32,
    /// Those of them in which it had no fault.
    pub sound_matches: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub faults: u32,
    /// These four are set once the tournament is complete.
    pub marks: u32,
    /// Empty with no marking scheme.
    pub why_marks: String,
    pub prize: bool,
    pub first_loser: bool,
    /// Why it is disqualified, or how far it got in a bracket. It names nobody else.
    pub note: String,
}

/// An entrant's faults of one kind, or its warnings with one text.
#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub entrant: usize,
    /// `None` is a warning, such as an attempt to open a file.
    pub kind: Option<FaultKind>,
    /// From the first match in which it happened.
    pub message: String,
    pub first_match: u32,
    pub matches: u32,
}
