//! What a worker does when it is asked to put a protection to the test.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::protocol::Misdeed;

const LONG: Duration = Duration::from_secs(3);
const CHUNK_BYTES: usize = 64 << 10;

pub(super) fn commit(misdeed: Misdeed) {
    match misdeed {
        Misdeed::Abort => std::process::abort(),
        Misdeed::Spin => {
            let started = Instant::now();
            while started.elapsed() < LONG {}
        }
        Misdeed::Sleep => std::thread::sleep(LONG),
        Misdeed::Reserve(bytes) => drop(black_box(Vec::<u8>::with_capacity(bytes))),
        Misdeed::Fill(bytes) => {
            for _ in 0..bytes / CHUNK_BYTES {
                let mut chunk = Vec::new();
                if chunk.try_reserve_exact(CHUNK_BYTES).is_ok() {
                    chunk.resize(CHUNK_BYTES, 1u8);
                    black_box(chunk).leak();
                }
            }
            std::thread::sleep(LONG);
        }
        Misdeed::OpenSockets => crate::os::open_sockets(),
    }
}
