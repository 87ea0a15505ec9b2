//! Kills and stops the soak's own workers while they play, as a machine or its administrator does.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::{Duration, Instant};

use agon_games::Seed;
use anyhow::Result;
use rustix::process::Signal;

use crate::family;

const SIGNALS: [Signal; 8] = [
    Signal::KILL,
    Signal::KILL,
    Signal::TERM,
    Signal::HUP,
    Signal::INT,
    Signal::SEGV,
    Signal::ABORT,
    Signal::STOP,
];

/// Signals one worker after another, and returns how many.
pub fn until(stop: &AtomicBool, seed: u64) -> Result<usize> {
    let (mut random, mut signalled) = (Seed(seed.into()).for_rules(), 0);
    while !stop.load(Relaxed) {
        // A long match would never end without the lulls.
        let most_millis = if random.chance(0.1) { 10_000 } else { 200 };
        let due = Instant::now() + Duration::from_millis(random.below(most_millis) as u64);
        while Instant::now() < due && !stop.load(Relaxed) {
            sleep(Duration::from_millis(10));
        }
        let mut workers = family::descendants(std::process::id())?;
        workers.retain(|process| process.name == "agon-worker");
        if workers.is_empty() {
            continue;
        }
        let (worker, signal) =
            (&workers[random.below(workers.len())], SIGNALS[random.below(SIGNALS.len())]);
        signalled += usize::from(worker.signal(signal));
        // The others stay stopped, until the host gives up on them.
        if signal == Signal::STOP && random.chance(0.8) {
            sleep(Duration::from_millis(random.below(400) as u64));
            worker.signal(Signal::CONT);
        }
    }
    Ok(signalled)
}
