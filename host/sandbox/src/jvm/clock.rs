//! The clock that an agent's thread sees. Java seeds its random numbers from the clock, so one that
//! starts from the seat's seed makes `Math.random` and `new Random()` repeat.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::Instant;

/// Each reading moves it on, so that a loop which waits for it ends.
const NANOS_FOR_A_READING: i64 = 10_000;
const NANOS_FOR_A_MESSAGE: i64 = 1_000_000;
/// It starts within about a year of 2024.
const EARLIEST_NANOS: i64 = 1_704_067_200_000_000_000;
const SEED_BITS: u32 = 55;

thread_local! {
    /// `None` on the virtual machine's own threads, whose readings must not move it.
    static NANOS: Cell<Option<i64>> = const { Cell::new(None) };
}

pub(super) fn start(seed: [u8; 32]) {
    let first = u64::from_le_bytes(std::array::from_fn(|at| seed[at]));
    NANOS.set(Some(EARLIEST_NANOS + (first >> (u64::BITS - SEED_BITS)) as i64));
}

pub(super) fn note_message() {
    advance(NANOS_FOR_A_MESSAGE);
}

/// Nanoseconds since 1970.
pub(super) fn read() -> i64 {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    advance(NANOS_FOR_A_READING)
        .unwrap_or_else(|| EARLIEST_NANOS + STARTED.elapsed().as_nanos() as i64)
}

fn advance(nanos: i64) -> Option<i64> {
    NANOS.set(NANOS.get().map(|now| now.wrapping_add(nanos)));
    NANOS.get()
}
