//! A guest's library in a confined worker, and what the trap needs to know of that guest.

use std::os::fd::RawFd;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize};

use crate::platform::channel::Channel;
use crate::platform::launch::MOST_GUESTS;
use crate::plugin::guest::LibrarySource;

/// The library that is being opened, which is the answer to the loader's one `openat`.
static OPENING: AtomicI32 = AtomicI32::new(-1);
/// Each guest's seed and its count of `getrandom` calls, and the guest that is running.
static RANDOMNESS: [(OnceLock<[u8; 32]>, AtomicU64); MOST_GUESTS] =
    [const { (OnceLock::new(), AtomicU64::new(0)) }; MOST_GUESTS];
static RUNNING: AtomicUsize = AtomicUsize::new(0);

pub(super) struct ConfinedLibrary {
    pub channel: &'static Channel,
    pub number: usize,
    pub library: RawFd,
}

impl LibrarySource for ConfinedLibrary {
    fn before_load(&self, seed: [u8; 32]) -> PathBuf {
        RANDOMNESS[self.number].0.set(seed).ok();
        OPENING.store(self.library, Relaxed);
        PathBuf::from(format!("/proc/self/fd/{}", self.library))
    }

    fn before_call(&self) {
        RUNNING.store(self.number, Relaxed);
        let calls = &self.channel.header().calls;
        calls.store(calls.load(Relaxed).wrapping_add(1), Relaxed);
    }
}

/// For a worker that opens no library.
pub(super) fn seed_only_guest(seed: [u8; 32]) {
    RANDOMNESS[0].0.set(seed).ok();
}

/// The descriptor of the library that is being opened, once. It is safe in a signal handler.
pub(super) fn take_opening() -> Option<RawFd> {
    Some(OPENING.swap(-1, Relaxed)).filter(|&file| file >= 0)
}

/// Randomness from the running guest's seed, so that an agent with a `HashMap` still replays. It is
/// safe in a signal handler.
pub(super) fn fill_random(out: &mut [u8]) {
    let (key, calls) = &RANDOMNESS[RUNNING.load(Relaxed)];
    // Before the first library is opened, it is the worker itself that asks.
    let Some(key) = key.get() else { return out.fill(0) };
    let mut hasher = blake3::Hasher::new_keyed(key);
    hasher.update(&calls.fetch_add(1, Relaxed).to_le_bytes()).finalize_xof().fill(out);
}
