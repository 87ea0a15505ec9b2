//! The trap's answers to the calls of a Java seat.

use std::sync::OnceLock;

use rustix::process::Pid;
use rustix::thread::gettid;

use super::file_calls;
use crate::platform::arch::SystemCall;

pub(super) static AGENT_THREAD: OnceLock<Pid> = OnceLock::new();

/// Whether this is one of a virtual machine's own threads, which make calls when they please.
pub(in crate::platform::child) fn is_helper_thread() -> bool {
    AGENT_THREAD.get().is_some_and(|&agents| agents != gettid())
}

/// The call's result, or its error number negated. `None` leaves it to the rest of the trap, as it
/// does every call of a worker that is not Java's.
///
/// # Safety
/// The arguments must be valid for the call, and `path` the one that it names, if any.
pub(in crate::platform::child) unsafe fn answer(call: SystemCall, path: &[u8]) -> Option<i64> {
    if !file_calls::is_started() {
        return None;
    }
    let error = |errno: libc::c_int| Some(-i64::from(errno));
    match call.number {
        // Java sets a handler before it starts a process, which must get as far as being named.
        libc::SYS_rt_sigaction => Some(0),
        libc::SYS_prctl if call.arguments[0] == i64::from(libc::PR_SET_NAME) => Some(0),
        // For each of these it falls back on an older call.
        libc::SYS_statx | libc::SYS_copy_file_range => error(libc::ENOSYS),
        libc::SYS_sendfile => error(libc::EINVAL),
        // SAFETY: the caller vouches for the arguments.
        _ => unsafe { file_calls::answer(call, path) },
    }
}
