//! The limits that a worker can put on itself on any Unix.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub(crate) const STACK_BYTES: u64 = 8 << 20;

/// Lowers a limit of this process for good.
pub(crate) fn lower_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Makes a write past `ulimit -f` fail with an error, where it would end the process in silence.
/// A handler, unlike ignoring the signal, does not pass to the programs that this one starts.
pub fn survive_file_size_limit() {
    extern "C" fn do_nothing(_: libc::c_int) {}
    // SAFETY: a handler that does nothing is safe at any moment.
    unsafe { libc::signal(libc::SIGXFSZ, do_nothing as *const () as libc::sighandler_t) };
}
