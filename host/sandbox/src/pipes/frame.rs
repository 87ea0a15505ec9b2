//! What the host and an unconfined worker agree on.

use std::time::Duration;

/// A worker is the host's own binary, started under this name.
pub(super) const WORKER_NAME: &str = "agon-worker";

/// The start of everything that a worker sends. An answer's reply and shown bytes follow it.
#[derive(Clone, Copy, Default)]
pub(super) struct FrameHeader {
    /// An answer's status, or [`WORKING`](Self::WORKING) or [`DYING`](Self::DYING).
    pub status: u64,
    /// Whether an answer dropped what was shown, or the cause of a worker's death.
    pub detail: u64,
    pub reply_len: u64,
    pub shown_len: u64,
    /// The CPU time that the plugin has used since the worker started.
    pub cpu_micros: u64,
    /// By how much the worker had grown when it last looked.
    pub memory_bytes: u64,
}

impl FrameHeader {
    pub const WORKING: u64 = 100;
    pub const DYING: u64 = 101;
    pub const BYTES: usize = 48;

    /// It allocates nothing, so it is safe in a signal handler.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { status, detail, reply_len, shown_len, cpu_micros, memory_bytes } = self;
        let words =
            [status, detail, reply_len, shown_len, cpu_micros, memory_bytes].map(u64::to_le_bytes);
        std::array::from_fn(|index| words[index / 8][index % 8])
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let words = bytes.as_chunks().0;
        let [status, detail, reply_len, shown_len, cpu_micros, memory_bytes] =
            std::array::from_fn(|index| u64::from_le_bytes(words[index]));
        Self { status, detail, reply_len, shown_len, cpu_micros, memory_bytes }
    }

    pub fn cpu(self) -> Duration {
        Duration::from_micros(self.cpu_micros)
    }
}
