//! Waiting for the other side of the channel: yield while that is quick, then sleep on a futex.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::time::{Duration, Instant};

use rustix::thread::futex::{self, Flags, Timespec};

const YIELDS: u32 = 16;
/// A yield that takes this long gave the core to another program, or to a slow thinker.
const SLOW_YIELD: Duration = Duration::from_micros(500);
const SHORTEST_PAUSE: Duration = Duration::from_micros(500);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// So many quick waits show that the core is our own again.
const TRUSTED_AFTER: u32 = 64;

/// A message counter in the upper 31 bits, and "the reader sleeps" in the lowest. They share one
/// word because a separate flag can lose a wake-up.
#[repr(transparent)]
pub(crate) struct Signal(AtomicU32);

const SLEEPING: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    Arrived,
    NotYet,
    /// The counter is neither at this message nor at the one before.
    Garbled,
}

impl Signal {
    pub fn raise(&self, message: u32) {
        if self.0.swap(message << 1, AcqRel) & SLEEPING != 0 {
            futex::wake(&self.0, Flags::empty(), 1).ok();
        }
    }

    pub fn check(&self, message: u32) -> Arrival {
        match (message << 1).wrapping_sub(self.0.load(Acquire) & !SLEEPING) {
            0 => Arrival::Arrived,
            2 => Arrival::NotYet,
            _ => Arrival::Garbled,
        }
    }

    /// Sleeps until the message may have come, or for at most `timeout`.
    pub fn sleep(&self, message: u32, timeout: Option<Duration>) -> Arrival {
        let before = message.wrapping_sub(1) << 1;
        self.0.compare_exchange(before, before | SLEEPING, AcqRel, Acquire).ok();
        let timeout = timeout.and_then(|time| Timespec::try_from(time).ok());
        futex::wait(&self.0, Flags::empty(), before | SLEEPING, timeout.as_ref()).ok();
        self.check(message)
    }
}

/// Yielding halves the cost of a decision on a core of our own, and multiplies it by hundreds on a
/// busy one. So a slow yield pauses yielding, for longer each time that it recurs.
pub(crate) struct Yielder {
    paused_until: Instant,
    next_pause: Duration,
    quick_waits: u32,
}

impl Yielder {
    pub fn new() -> Self {
        Self { paused_until: Instant::now(), next_pause: SHORTEST_PAUSE, quick_waits: 0 }
    }

    pub fn wait(&mut self, signal: &Signal, message: u32) -> Arrival {
        let mut arrival = signal.check(message);
        if arrival != Arrival::NotYet {
            return arrival;
        }
        let start = Instant::now();
        if start < self.paused_until {
            return arrival;
        }
        for _ in 0..YIELDS {
            std::thread::yield_now();
            arrival = signal.check(message);
            let waited = start.elapsed();
            if waited > SLOW_YIELD {
                self.paused_until = start + waited + self.next_pause;
                self.next_pause = LONGEST_PAUSE.min(self.next_pause * 8);
                self.quick_waits = 0;
                return arrival;
            }
            if arrival != Arrival::NotYet {
                break;
            }
        }
        self.quick_waits = self.quick_waits.saturating_add(1);
        if self.quick_waits == TRUSTED_AFTER {
            self.next_pause = SHORTEST_PAUSE;
        }
        arrival
    }
}
