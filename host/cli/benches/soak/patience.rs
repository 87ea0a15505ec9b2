//! Waiting for what happens on other threads and in other processes.

use std::time::{Duration, Instant};

use anyhow::Result;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Tries until it works, or gives the last error.
pub fn eventually<T>(attempt: impl Fn() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(_) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(20)),
            outcome => return outcome,
        }
    }
}
