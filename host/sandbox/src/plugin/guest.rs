//! One plugin inside a worker. A worker has one, or one for each seat when it plays a whole match.

use std::path::PathBuf;

use agon_abi::export::Emit;
use agon_abi::record::kind::QUESTION;
use agon_abi::table::Host;

use super::loader::{self, PluginFunctions};
use super::questions;

/// Plays a whole match inside a worker: the job's bytes in, the result's bytes out. The binary
/// supplies it, since this crate knows no game.
pub type WholeMatch = fn(&[u8], &mut [Guest]) -> Result<Vec<u8>, String>;

/// Where a guest's library is, and what its worker must know before the guest runs.
pub(crate) trait LibrarySource {
    /// Returns the path to open.
    fn before_load(&self, seed: [u8; 32]) -> PathBuf;

    fn before_call(&self) {}
}

impl LibrarySource for PathBuf {
    fn before_load(&self, _: [u8; 32]) -> PathBuf {
        self.clone()
    }
}

/// Only a worker can get one.
pub struct Guest {
    source: Box<dyn LibrarySource>,
    functions: Option<PluginFunctions>,
    agent: *mut (),
}

impl Guest {
    pub(crate) fn new(source: impl LibrarySource + 'static) -> Self {
        Self { source: Box::new(source), functions: None, agent: std::ptr::null_mut() }
    }

    /// A further seat for this library, which shares its statics. The library is opened if need be.
    pub fn share(&mut self) -> Result<Self, String> {
        self.load([0; 32])?;
        Ok(Self { functions: self.functions, ..Self::new(PathBuf::new()) })
    }

    /// Opens the library, once. In a confined worker, the seed answers its `getrandom` calls.
    pub fn load(&mut self, seed: [u8; 32]) -> Result<(), String> {
        if self.functions.is_none() {
            self.functions = Some(loader::load(&self.path_to_open(seed))?);
        }
        Ok(())
    }

    /// A confined worker can open it once.
    pub(crate) fn path_to_open(&self, seed: [u8; 32]) -> PathBuf {
        self.source.before_call();
        self.source.before_load(seed)
    }

    pub(super) fn describe(&self, emit: Emit) {
        // SAFETY: `host` outlives the call. Whatever else the plugin does stays in this process.
        self.call(emit, |functions, host| unsafe { (functions.describe)(host) });
    }

    /// Builds the agent, if it can be built: see [`has_agent`](Self::has_agent).
    pub fn create(&mut self, index: u32, start: &[u8], emit: Emit) {
        // SAFETY: as in `describe`, and the bytes outlive the call too.
        let create = |functions: PluginFunctions, host: &Host| unsafe {
            (functions.create)(host, index, start.as_ptr(), start.len())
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
            self.call(emit, |functions, host| unsafe {
                (functions.decide)(host, agent, asked, data, len)
            });
        }
    }

    fn call<T>(
        &self,
        mut emit: Emit,
        function: impl FnOnce(PluginFunctions, &Host) -> T,
    ) -> Option<T> {
        self.source.before_call();
        Some(function(self.functions?, &Host { context: (&raw mut emit).cast(), emit: forward }))
    }
}

unsafe extern "C" fn forward(context: *mut (), kind: u32, data: *const u8, len: usize) {
    // SAFETY: `context` is the closure that `call` passed, and the plugin vouches for its bytes.
    unsafe {
        let data = if len == 0 { &[] } else { std::slice::from_raw_parts(data, len) };
        if kind == QUESTION {
            questions::answer(data);
        } else {
            (*context.cast::<Emit>())(kind, data);
        }
    }
}
