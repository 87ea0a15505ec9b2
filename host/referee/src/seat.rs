//! The referee's view of a player: a sandboxed agent, a person, or a test's stand-in.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{FaultKind, Halt};

/// Dropping a seat ends whatever it runs.
pub trait Seat {
    /// Sets loading going without waiting, so that seats load at the same time. It may be left out
    /// before [`begin`](Self::begin), which reports any failure.
    fn start_loading(&mut self, _: &Briefing) {}

    /// Loads and builds the agent.
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop>;

    /// Hands over an observation without waiting, so that seats think at the same time.
    fn post(&mut self, observation: &[u8], asked: bool);

    /// Waits for the answer to the last post. The report counts even if the seat fails.
    fn collect(&mut self, report: &mut Report) -> Result<(), Stop>;

    /// What it has used since it was loaded, if that is measured. Asked once, as its play ends.
    fn cpu_time(&mut self) -> Option<CpuTime> {
        None
    }
}

/// It differs from run to run, so it is no part of an outcome or a digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CpuTime {
    total_micros: u64,
    slowest_decision_micros: u64,
}

impl CpuTime {
    pub fn new(total: Duration, slowest_decision: Duration) -> Self {
        let micros = |time: Duration| time.as_micros().try_into().unwrap_or(u64::MAX);
        Self { total_micros: micros(total), slowest_decision_micros: micros(slowest_decision) }
    }

    pub fn total(self) -> Duration {
        Duration::from_micros(self.total_micros)
    }

    /// It may be zero if none took a millisecond.
    pub fn slowest_decision(self) -> Duration {
        Duration::from_micros(self.slowest_decision_micros)
    }
}

/// What a seat is told before the match.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub seed: [u8; 32],
    pub settings: Vec<(String, String)>,
    pub recording: bool,
}

/// What came out of one call. The referee clears and reuses it.
#[derive(Debug, Default)]
pub struct Report {
    pub action: Vec<u8>,
    /// The action missed the time limit, and the turn is skipped.
    pub late: bool,
    pub warnings: Vec<String>,
    pub think: Duration,
    pub log: Vec<u8>,
    /// Watch values, drawings and the like, as a list of ABI records.
    pub shown: Vec<u8>,
}

impl Report {
    pub(crate) fn clear(&mut self) {
        self.action.clear();
        self.late = false;
        self.warnings.clear();
        self.think = Duration::ZERO;
        self.log.clear();
        self.shown.clear();
    }
}

#[derive(Debug)]
pub enum Stop {
    /// The seat is out, for this cause. The match goes on.
    Fault(FaultKind, String),
    Halt(Halt),
}
