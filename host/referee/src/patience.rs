//! How long a replay's actions may keep the rules busy. A small file can hold hours of turns.

use std::time::{Duration, Instant};

use agon_base::{Cancel, Error, Result, text};

#[derive(Clone, Debug)]
pub struct Patience {
    started: Instant,
    limit: Duration,
    cancel: Cancel,
}

impl Patience {
    pub const USUAL_SECONDS: u64 = 20;

    /// It runs from now.
    pub fn new(seconds: u64, cancel: &Cancel) -> Self {
        Self {
            started: Instant::now(),
            limit: Duration::from_secs(seconds),
            cancel: cancel.clone(),
        }
    }

    /// For a replay that Agon has just played, or that its user asked to wait for.
    pub fn endless() -> Self {
        Self::new(u64::MAX, &Cancel::never())
    }

    /// Call it before each turn. Fails once it is cancelled or out of time.
    pub fn check(&self, turn: u32, last_turn: u32) -> Result<()> {
        self.cancel.check()?;
        if self.started.elapsed() <= self.limit {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "playing its actions passed the limit of {} s, at turn {} of {}; `--seconds` on the \
             command line allows more",
            self.limit.as_secs(),
            text::thousands(turn.into()),
            text::thousands(last_turn.into())
        )))
    }
}
