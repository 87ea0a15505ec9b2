//! What a jail holds a worker to.

use serde::{Deserialize, Serialize};

/// It must hold no secret: it passes through the zygote, whose memory later workers inherit.
///
/// Time is limited call by call, with an [`Allowance`](crate::Allowance).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Policy {
    pub memory_bytes: u64,
    /// For each reply.
    pub reply_bytes: usize,
    /// For all that the worker prints.
    pub log_bytes: usize,
    /// The core to run on. It only affects speed, and an unconfined jail ignores it.
    pub core: Option<usize>,
}
