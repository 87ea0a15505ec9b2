//! What the host asks of the zygote.

use serde::{Deserialize, Serialize};

use crate::Quota;

/// The zygote is the host's own binary, started under this name.
pub(super) const ZYGOTE_NAME: &str = "agon-zygote";

/// The most libraries in one worker.
pub(super) const MOST_GUESTS: usize = 64;

/// Sent with the channel's and the libraries' descriptors. It must hold no secret, since later
/// workers inherit the zygote's memory.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Launch {
    pub quota: Quota,
    pub core: Option<usize>,
}
