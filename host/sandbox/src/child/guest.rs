//! One plugin inside a worker. A worker has one, or one for each seat when it plays a whole match.

use std::os::fd::RawFd;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize};

use agon_abi::export::Emit;
use agon_abi::table::Host;

use super::loader::{self, Table};
use crate::channel::Channel;
use crate::protocol::MOST_GUESTS;

/// The library that is being opened, which is the answer to the loader's one `openat`.
static OPENING: AtomicI32 = AtomicI32::new(-1);
/// Each guest's seed and its count of `getrandom` calls, and the guest that is running.
static RANDOMNESS: [(OnceLock<[u8; 32]>, AtomicU64); MOST_GUESTS] =
    [const { (OnceLock::new(), AtomicU64::new(0)) }; MOST_GUESTS];
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Only a worker can get one.
pub struct Guest {
    channel: &'static Channel,
    number: usize,
    library: RawFd,
    table: Option<Table>,
    agent: *mut (),
}

impl Guest {
    pub(super) fn new(channel: &'static Channel, number: usize, library: RawFd) -> Self {
        Self { channel, number, library, table: None, agent: std::ptr::null_mut() }
    }

    /// Opens the library. The seed answers its `getrandom` calls.
    pub fn load(&mut self, seed: [u8; 32]) -> Result<(), String> {
        RANDOMNESS[self.number].0.set(seed).ok();
        self.take_turn();
        OPENING.store(self.library, Relaxed);
        self.table = Some(loader::load(self.library)?);
        Ok(())
    }

    pub(super) fn describe(&mut self, emit: Emit) {
        // SAFETY: `host` outlives the call. Whatever else the plugin does stays in this process.
        self.call(emit, |table, host| unsafe { (table.describe)(host) });
    }

    /// Builds the agent, if it can be built: see [`has_agent`](Self::has_agent).
    pub fn create(&mut self, index: u32, start: &[u8], emit: Emit) {
        // SAFETY: as in `describe`, and the bytes outlive the call too.
        let create = |table: Table, host: &Host| unsafe {
            (table.create)(host, index, start.as_ptr(), start.len())
        };
        self.agent = self.call(emit, create).unwrap_or_default();
    }

    pub fn has_agent(&self) -> bool {
        !self.agent.is_null()
    }

    pub fn decide(&mut self, asked: bool, observation: &[u8], emit: Emit) {
        let (agent, data, len) = (self.agent, observation.as_ptr(), observation.len());
        if self.has_agent() {
            // SAFETY: as in `create`, which is where the agent came from.
            self.call(emit, |table, host| unsafe { (table.decide)(host, agent, asked, data, len) });
        }
    }

    fn call<T>(&self, mut emit: Emit, function: impl FnOnce(Table, &Host) -> T) -> Option<T> {
        self.take_turn();
        Some(function(self.table?, &Host { context: (&raw mut emit).cast(), emit: forward }))
    }

    fn take_turn(&self) {
        RUNNING.store(self.number, Relaxed);
        let calls = &self.channel.header().calls;
        calls.store(calls.load(Relaxed).wrapping_add(1), Relaxed);
    }
}

unsafe extern "C" fn forward(context: *mut (), kind: u32, data: *const u8, len: usize) {
    // SAFETY: `context` is the closure that `call` passed, and the plugin vouches for its bytes.
    unsafe {
        let data = if len == 0 { &[] } else { std::slice::from_raw_parts(data, len) };
        (*context.cast::<Emit>())(kind, data);
    }
}

/// The descriptor of the library that is being opened, once. It is safe in a signal handler.
pub(super) fn take_opening() -> Option<RawFd> {
    Some(OPENING.swap(-1, Relaxed)).filter(|&file| file >= 0)
}

/// Randomness from the running guest's seed, so that an agent with a `HashMap` still replays. It is
/// safe in a signal handler.
pub(super) fn fill_random(out: &mut [u8]) {
    let (key, calls) = &RANDOMNESS[RUNNING.load(Relaxed)];
    let mut hasher = blake3::Hasher::new_keyed(key.get().unwrap_or(&[0; 32]));
    hasher.update(&calls.fetch_add(1, Relaxed).to_le_bytes()).finalize_xof().fill(out);
}
