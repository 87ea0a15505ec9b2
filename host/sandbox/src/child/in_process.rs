//! Runs a library in the calling process, with no confinement and no limits, for a debugger.

use std::path::Path;

use agon_abi::table::Host;

use super::loader::{self, Table};

/// What one call emitted: each record's kind and bytes.
pub type Records = Vec<(u32, Vec<u8>)>;

/// A library that can do anything to this process. The window and the engine's matches never
/// make one.
pub struct InProcess {
    table: Table,
    agent: *mut (),
}

impl InProcess {
    pub fn open(library: &Path) -> Result<Self, String> {
        // A debugger finds the library's symbols by this path.
        let path = library.canonicalize().map_err(|_| "there is no such file")?;
        let path = path.to_str().ok_or("its path is not UTF-8")?;
        Ok(Self { table: loader::load_path(path)?, agent: std::ptr::null_mut() })
    }

    pub fn describe(&self) -> Records {
        // SAFETY: `host` outlives the call. The user has chosen to trust the rest.
        collect(|host| unsafe { (self.table.describe)(host) })
    }

    pub fn create(&mut self, index: u32, start: &[u8]) -> Records {
        // SAFETY: `host` and the bytes outlive the call.
        collect(|host| unsafe {
            self.agent = (self.table.create)(host, index, start.as_ptr(), start.len());
        })
    }

    pub fn has_agent(&self) -> bool {
        !self.agent.is_null()
    }

    pub fn decide(&mut self, asked: bool, observation: &[u8]) -> Records {
        if !self.has_agent() {
            return Records::new();
        }
        // SAFETY: `host` and the bytes outlive the call, and the agent came from `create`.
        collect(|host| unsafe {
            (self.table.decide)(host, self.agent, asked, observation.as_ptr(), observation.len());
        })
    }
}

fn collect(call: impl FnOnce(&Host)) -> Records {
    let mut records = Records::new();
    call(&Host { context: (&raw mut records).cast(), emit });
    // SAFETY: a null stream means all of them. A later crash would lose what `printf` buffered.
    unsafe { libc::fflush(std::ptr::null_mut()) };
    records
}

unsafe extern "C" fn emit(context: *mut (), kind: u32, data: *const u8, len: usize) {
    // SAFETY: `context` is the list that `collect` passed, and the plugin vouches for its bytes.
    unsafe {
        let data = if len == 0 { &[] } else { std::slice::from_raw_parts(data, len) };
        (*context.cast::<Records>()).push((kind, data.to_vec()));
    }
}
