//! What a jail holds a worker to.

use serde::{Deserialize, Serialize};

use crate::JavaTask;

/// It must hold no secret: it passes through the zygote, whose memory later workers inherit.
///
/// Time is limited call by call, with an [`Allowance`](crate::Allowance).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    pub memory_bytes: u64,
    /// For each reply.
    pub reply_bytes: usize,
    /// For all that the worker prints.
    pub log_bytes: usize,
    /// The core to run on. It only affects speed, and an unconfined jail ignores it.
    pub core: Option<usize>,
}

/// All that a new worker is told before it confines itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub policy: Policy,
    /// For a service, the address space that it may reserve on top of its memory.
    pub service_reserves: Option<u64>,
    pub java: Option<JavaTask>,
}

impl Launch {
    pub fn of_plugin(policy: &Policy) -> Self {
        Self { policy: *policy, service_reserves: None, java: None }
    }
}
