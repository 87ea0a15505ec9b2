//! This worker's channel, for code that cannot be handed it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::channel::Channel;

/// Where signal handlers find the channel.
pub(super) static CHANNEL: OnceLock<Channel> = OnceLock::new();

/// It is safe in a signal handler.
pub(super) fn report_death(death_cause: u32) {
    if let Some(channel) = CHANNEL.get() {
        channel.header().death_cause.store(death_cause, Relaxed);
    }
}
