//! The limits that a worker can put on itself on any Unix.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub(crate) const STACK_BYTES: u64 = 8 << 20;

/// Lowers a limit of this process for good.
pub(crate) fn lower_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
