//! The side that runs a plugin's code. Nothing here may run in the host.

pub(crate) mod guest;
mod in_process;
pub(crate) mod last_breath;
mod loader;
mod session;
pub(crate) mod stdio;

pub use guest::Guest;
pub use in_process::{InProcess, Records};
pub(crate) use session::{Answer, Session};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Plays a whole match inside a worker: the job's bytes in, the result's bytes out. The binary
/// supplies it, since this crate knows no game.
pub type WholeMatch = fn(&[u8], &mut [Guest]) -> Result<Vec<u8>, String>;

/// Lowers a limit of this process for good.
pub(crate) fn lower_limit(resource: Resource, wanted: u64) -> std::io::Result<()> {
    let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
