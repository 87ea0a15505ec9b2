//! What the host and a worker for modules say to each other. Both are one binary, so none of this
//! is a stable interface.

use std::time::Duration;

use agon_referee::{CpuTime, Outcome};
use agon_sandbox::{Allowance, Failure, Policy, as_bytes};
use serde::{Deserialize, Serialize};

use super::code::ModuleKey;

#[derive(Serialize, Deserialize)]
pub(crate) enum Job<'a> {
    /// Asks for the number that workers share if they can load each other's code.
    Identify,
    /// The next part of something that is too large for one request.
    Append(#[serde(serialize_with = "as_bytes")] &'a [u8]),
    /// Compiles what was appended. The reply is its code.
    Compile,
    /// Keeps what was appended as this module's code.
    Load(ModuleKey),
    /// Gives a loaded module a seat, in a match that the host referees.
    TakeSeat(ModuleKey, Policy),
    /// An encoded request for that seat. The reply is a [`CallResult`].
    Call {
        #[serde(serialize_with = "as_bytes")]
        request: &'a [u8],
        allowance: Allowance,
        resets_budget: bool,
    },
    LeaveSeat,
    /// Referees a match, whose spec is in JSON. The reply is a [`MatchResult`].
    Match {
        spec: &'a str,
        seats: Vec<SeatPlayer>,
        /// The module of a packaged game. An empty reply asks for the match to be played by seat.
        game: Option<ModuleKey>,
    },
}

/// What plays a seat, and the agent's place in its list.
#[derive(Serialize, Deserialize)]
pub(crate) enum SeatPlayer {
    Module { key: ModuleKey, index: u32 },
    Bundled { library: usize, index: u32 },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CallResult<'a> {
    pub failure: Option<Failure>,
    pub time: Duration,
    pub budget_used: Option<Duration>,
    #[serde(serialize_with = "as_bytes")]
    pub action: &'a [u8],
    #[serde(serialize_with = "as_bytes")]
    pub shown: &'a [u8],
    #[serde(serialize_with = "as_bytes")]
    pub log: &'a [u8],
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MatchResult<'a> {
    pub outcome: Outcome,
    pub cpu: Vec<Option<CpuTime>>,
    #[serde(serialize_with = "as_bytes")]
    pub tape: &'a [u8],
    #[serde(serialize_with = "as_bytes")]
    pub transcript: &'a [u8],
}
