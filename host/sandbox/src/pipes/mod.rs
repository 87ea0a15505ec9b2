//! Unconfined workers, for any Unix: the binary is started again for each, and speaks over pipes.
//!
//! Requests go to its standard input, [`Head`]s and answers come from its standard output, and what
//! the plugin prints comes from its standard error. No portable call reads another process's CPU
//! clock, so the worker reports its own. An agent could falsify that, as it can do anything else.

mod child;
mod worker;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use child::become_worker_if_asked;

use crate::sandbox::Launcher;
use crate::{Image, Quota, Unavailable, Worker};

/// A worker is the host's own binary, started under this name.
const WORKER_NAME: &str = "agon-worker";

pub(crate) fn launcher(program: &Path) -> Box<dyn Launcher> {
    Box::new(Program(program.to_owned()))
}

struct Program(PathBuf);

impl Launcher for Program {
    fn launch(
        &self,
        libraries: &[&Image],
        quota: Quota,
        _core: Option<usize>,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let [library] = libraries else {
            return Err(std::io::Error::other("an unconfined worker holds one library").into());
        };
        let mut worker = worker::Piped::start(&self.0, library, quota)?;
        crate::worker::await_greeting(&mut worker)?;
        Ok(Box::new(worker))
    }

    fn has_landlock(&self) -> bool {
        false
    }
}

/// The start of everything that a worker sends. An answer's reply and shown bytes follow it.
#[derive(Clone, Copy, Default)]
struct Head {
    /// An answer's status, or [`WORKING`](Self::WORKING) or [`DYING`](Self::DYING).
    status: u64,
    /// Whether an answer dropped what was shown, or a dying worker's last words.
    detail: u64,
    reply_len: u64,
    shown_len: u64,
    /// The CPU time that the plugin has used since the worker started.
    cpu_micros: u64,
}

impl Head {
    const WORKING: u64 = 100;
    const DYING: u64 = 101;
    const BYTES: usize = 40;

    /// It allocates nothing, so it is safe in a signal handler.
    fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { status, detail, reply_len, shown_len, cpu_micros } = self;
        let words = [status, detail, reply_len, shown_len, cpu_micros].map(u64::to_le_bytes);
        std::array::from_fn(|index| words[index / 8][index % 8])
    }

    fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let words = bytes.as_chunks().0;
        let [status, detail, reply_len, shown_len, cpu_micros] =
            std::array::from_fn(|index| u64::from_le_bytes(words[index]));
        Self { status, detail, reply_len, shown_len, cpu_micros }
    }

    fn cpu(self) -> Duration {
        Duration::from_micros(self.cpu_micros)
    }
}
