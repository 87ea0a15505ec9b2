//! What the host and a worker say to each other. Both are one binary, so none of this is a stable
//! interface.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) const REQUEST_BYTES: usize = 2 << 20;
/// Watch values and drawings for one call, or a library's list of agents.
pub const SHOWN_BYTES: usize = 256 << 10;

pub(crate) const OVERFLOWED_ITS_STACK: &str =
    "it overflowed its stack, by endless recursion or a huge local variable";

/// `agon.host.Boot` knows the first five by their places.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    /// Opens the library. The seed answers the worker's `getrandom` calls.
    Load {
        seed: [u8; 32],
        recording: bool,
    },
    Describe,
    /// Compiles a Python or Java agent's files and runs none of them. The reply is for later seats.
    Compile,
    Create {
        index: u32,
        start: &'a [u8],
    },
    Decide {
        asked: bool,
        #[serde(serialize_with = "as_bytes")]
        observation: &'a [u8],
    },
    /// Hands every library to the binary's [`WholeMatch`](crate::WholeMatch).
    WholeMatch {
        job: &'a [u8],
    },
    /// A job for the binary's [`Service`](crate::Service).
    Serve {
        /// Whether the reply is likely to come at once.
        is_quick: bool,
        #[serde(serialize_with = "as_bytes")]
        job: &'a [u8],
    },
    /// Has the worker itself misbehave, to show that a protection holds.
    Misbehave(Misdeed),
    /// Answers a worker that [is asking](crate::Worker::is_asking), whose call then goes on.
    Told {
        #[serde(serialize_with = "as_bytes")]
        reply: &'a [u8],
        price: Duration,
    },
}

/// Each does no harm, and ends by itself if nothing stops it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Misdeed {
    Abort,
    Spin,
    Sleep,
    /// Asks for this many bytes at once, and aborts if it is refused.
    Reserve(usize),
    /// Writes to as many of this many bytes as it can get, and then sleeps.
    Fill(usize),
    /// Opens sockets that lead nowhere else.
    OpenSockets,
}

/// Has serde write a slice with one copy, where it would take the bytes one at a time.
pub fn as_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// How a request went. With any but `DONE` and `ASKING`, the reply's bytes are the reason.
pub(crate) mod status {
    pub const DONE: u32 = 1;
    pub const REFUSED: u32 = 2;
    pub const PANICKED: u32 = 3;
    pub const OVERSIZED: u32 = 4;
    /// The reply is a question, and the call is not over.
    pub const ASKING: u32 = 5;
}

/// What a dying worker knew about its death.
pub(crate) mod death_cause {
    pub const OUT_OF_MEMORY: u32 = 1;
    pub const STACK_OVERFLOW: u32 = 2;
    pub const SOCKET: u32 = 3;
    pub const NEW_PROCESS: u32 = 4;
    pub const EXEC: u32 = 5;
    pub const OTHER_PROCESS: u32 = 6;
    pub const CHANNEL_OVERWRITTEN: u32 = 7;
    /// A signal of its own making. The signal's number is added.
    #[cfg(unix)]
    pub const SIGNAL: u32 = 256;
}
