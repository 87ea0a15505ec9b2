//! Waiting for the other side of the channel: yield while that is quick, then sleep on a futex.

use std::cell::Cell;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::time::{Duration, Instant};

use rustix::thread::futex::{self, Flags, Timespec};

const YIELDS: u32 = 16;
/// A yield that takes this long gave the core to another program, or to a slow thinker.
const SLOW_YIELD: Duration = Duration::from_micros(500);
const SHORTEST_PAUSE: Duration = Duration::from_micros(250);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// Yielding for this long with no slow yield shows that the core is our own again.
const TRUSTED_AFTER: Duration = Duration::from_millis(10);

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
#[derive(Clone, Copy)]
struct Pause {
    until: Instant,
    length: Duration,
}

thread_local! {
    /// A host thread carries what it has learnt from one match into the next.
    static PAUSE: Cell<Option<Pause>> = const { Cell::new(None) };
}

pub(crate) fn may_yield(now: Instant) -> bool {
    PAUSE.get().is_none_or(|pause| now >= pause.until)
}

impl Signal {
    /// Yields a few times, unless that has lately been slow.
    pub fn yield_for(&self, message: u32) -> Arrival {
        let mut arrival = self.check(message);
        if arrival != Arrival::NotYet {
            return arrival;
        }
        let start = Instant::now();
        for _ in 0..if may_yield(start) { YIELDS } else { 0 } {
            std::thread::yield_now();
            arrival = self.check(message);
            let waited = start.elapsed();
            if waited > SLOW_YIELD {
                let recent = PAUSE.get().filter(|last| start - last.until < TRUSTED_AFTER);
                let length =
                    recent.map_or(SHORTEST_PAUSE, |last| LONGEST_PAUSE.min(last.length * 4));
                PAUSE.set(Some(Pause { until: start + waited + length, length }));
                break;
            }
            if arrival != Arrival::NotYet {
                break;
            }
        }
        arrival
    }
}
