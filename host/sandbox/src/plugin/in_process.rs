//! Runs a library in the calling process, with no confinement and no limits, for a debugger.

use std::path::Path;

use agon_abi::export::Emit;
use agon_base::RealPath;

use super::{Guest, stdio};

/// What one call emitted: each record's kind and bytes.
pub type Records = Vec<(u32, Vec<u8>)>;

/// A library that can do anything to this process. The window and the engine's matches never
/// make one.
pub struct InProcess(Guest);

impl InProcess {
    pub fn open(library: &Path) -> Result<Self, String> {
        // A debugger finds the library's symbols by this path.
        let path = library.real_path().map_err(|_| "there is no such file")?;
        let mut guest = Guest::new(path);
        guest.load([0; 32])?;
        Ok(Self(guest))
    }

    pub fn describe(&self) -> Records {
        collect(|emit| self.0.describe(emit))
    }

    pub fn create(&mut self, index: u32, start: &[u8]) -> Records {
        collect(|emit| self.0.create(index, start, emit))
    }

    pub fn has_agent(&self) -> bool {
        self.0.has_agent()
    }

    pub fn decide(&mut self, asked: bool, observation: &[u8]) -> Records {
        collect(|emit| self.0.decide(asked, observation, emit))
    }
}

fn collect(call: impl FnOnce(Emit)) -> Records {
    let mut records = Records::new();
    call(&mut |kind, data: &[u8]| records.push((kind, data.to_vec())));
    stdio::flush();
    records
}
