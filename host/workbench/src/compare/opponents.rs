//! Where A loses: how it and B fare against each opponent, and A's worst losses.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Cancel, Result, text};
use agon_engine::{Engine, Match, replay_file};
use agon_referee::{FaultKind, Recording, Replay, SeatOutcome};

use crate::recent_files::RecentFiles;
use crate::scores::told_apart;

/// How many of the worst losses to each opponent are remembered.
pub const MOST_LOSSES: usize = 20;

const SAVED_LOSSES: RecentFiles =
    RecentFiles { folder: "losses", extension: replay_file::EXTENSION, most: 20 };

#[derive(Clone, Debug)]
pub struct OpponentRow {
    pub opponent: String,
    /// A's and B's. Head to head, B is the opponent and has none.
    pub records: [Record; 2],
    /// A's, the worst first.
    pub losses: Vec<Arc<Loss>>,
}

/// One agent's meetings with one opponent. In a melee, to win is to outrank that opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    totals: [f64; 2],
}

/// A match in which an opponent outranked A.
#[derive(Clone, Debug)]
pub struct Loss {
    pub opponent: String,
    /// A's, from 0.
    pub seat: usize,
    /// A's and the opponent's.
    pub scores: [f64; 2],
    pub fault: Option<FaultKind>,
    pub prepared: Match,
}

impl OpponentRow {
    pub(super) fn new(opponent: String) -> Self {
        Self { opponent, records: Default::default(), losses: Vec::new() }
    }

    /// Keeps this meeting of A's, if it is among the worst.
    pub(super) fn note_loss(&mut self, prepared: &Match, seat: usize, meeting: [&SeatOutcome; 2]) {
        let [own, theirs] = meeting;
        if standing(meeting).is_ge() {
            return;
        }
        let loss = Loss {
            opponent: self.opponent.clone(),
            seat,
            scores: [own.score, theirs.score],
            fault: own.fault.as_ref().map(|fault| fault.kind),
            prepared: prepared.clone(),
        };
        // An opponent may have two seats at one table.
        let is_same_match =
            |kept: &Loss| kept.seat == seat && kept.prepared.spec == loss.prepared.spec;
        let place = self.losses.partition_point(|kept| kept.worst_first(&loss).is_le());
        if self.losses[..place].iter().all(|kept| !is_same_match(kept)) {
            self.losses.retain(|kept| !is_same_match(kept));
            self.losses.insert(place, Arc::new(loss));
            self.losses.truncate(MOST_LOSSES);
        }
    }
}

/// A seat with a fault has the last rank, which a sound seat can share.
fn standing([own, theirs]: [&SeatOutcome; 2]) -> Ordering {
    (theirs.fault.is_some(), theirs.rank).cmp(&(own.fault.is_some(), own.rank))
}

impl Record {
    pub(super) fn add(&mut self, meeting: [&SeatOutcome; 2]) {
        match standing(meeting) {
            Ordering::Greater => self.won += 1,
            Ordering::Equal => self.drawn += 1,
            Ordering::Less => self.lost += 1,
        }
        self.totals = [0, 1].map(|side| self.totals[side] + meeting[side].score);
    }

    pub fn meetings(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// The agent's and the opponent's.
    pub fn mean_scores(&self) -> Option<[f64; 2]> {
        let meetings = f64::from(self.meetings());
        (meetings > 0.0).then(|| self.totals.map(|total| total / meetings))
    }

    pub fn share_lost(&self) -> f64 {
        f64::from(self.lost) / f64::from(self.meetings().max(1))
    }
}

impl Loss {
    /// How far behind the opponent A ended.
    pub fn margin(&self) -> f64 {
        self.scores[1] - self.scores[0]
    }

    /// A fault is worse than any margin.
    pub fn worst_first(&self, other: &Self) -> Ordering {
        let by_fault = other.fault.is_some().cmp(&self.fault.is_some());
        by_fault.then(other.margin().total_cmp(&self.margin()))
    }

    /// "12.00 to 30.00", with the fault if there was one.
    pub fn result(&self) -> String {
        let [own, theirs] = told_apart(self.scores);
        let fault = self.fault.map(|kind| format!(" ({kind})")).unwrap_or_default();
        format!("{own} to {theirs}{fault}")
    }

    pub fn describe(&self) -> String {
        format!("{} against {}, from seat {}", self.result(), self.opponent, self.seat + 1)
    }

    /// Plays it again, with the agents' debug output.
    pub fn replay(&self, engine: &Engine, cancel: &Cancel) -> Result<Replay> {
        self.prepared.play(engine, Recording::Debug, cancel)
    }

    /// Saves its replay at `path`, or else in the home, and says where.
    pub fn save(&self, engine: &Engine, path: Option<&Path>, cancel: &Cancel) -> Result<PathBuf> {
        let replay = self.replay(engine, cancel)?;
        let path = match path {
            Some(path) => path.to_owned(),
            None => SAVED_LOSSES.place_for(engine, &self.prepared.spec)?,
        };
        replay_file::save(&path, &replay)?;
        Ok(path)
    }
}

/// "joss, bully", or their number where they are many.
pub(crate) fn name_all(opponents: &[String]) -> String {
    if opponents.len() <= 6 {
        opponents.join(", ")
    } else {
        text::count(opponents.len() as u64, "opponent")
    }
}
