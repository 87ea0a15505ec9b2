//! What a dead worker's exit status says.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::crash_handler::CRASH_SIGNALS;
use crate::protocol::death_cause;

/// What ended it, if it was not the worker's own doing.
pub(crate) fn killed_from_outside(status: ExitStatus) -> Option<String> {
    Some(match status.signal().filter(|signal| !CRASH_SIGNALS.contains(signal))? {
        libc::SIGKILL => "SIGKILL, perhaps as the machine ran out of memory".to_owned(),
        libc::SIGTERM => "SIGTERM".to_owned(),
        libc::SIGHUP => "SIGHUP".to_owned(),
        libc::SIGINT => "SIGINT".to_owned(),
        libc::SIGXCPU => "SIGXCPU, at the limit of `ulimit -t`".to_owned(),
        other => format!("signal {other}"),
    })
}

/// Whether the filter ended it.
pub(crate) fn was_forbidden(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGSYS)
}

pub(crate) fn cause_of_crash(status: ExitStatus, death_cause: u32) -> String {
    let owned_up_to = death_cause.checked_sub(death_cause::SIGNAL).filter(|&number| number <= 64);
    match status.signal().or(owned_up_to.map(|number| number as i32)) {
        None => format!("it exited with status {}", status.code().unwrap_or_default()),
        Some(libc::SIGSEGV) => "it used an invalid memory address (SIGSEGV)".to_owned(),
        Some(libc::SIGBUS) => "it used an invalid memory address (SIGBUS)".to_owned(),
        Some(libc::SIGABRT) => "it aborted (SIGABRT)".to_owned(),
        Some(libc::SIGFPE) => "it divided an integer by zero (SIGFPE)".to_owned(),
        Some(libc::SIGILL) => "it ran an illegal instruction (SIGILL)".to_owned(),
        Some(libc::SIGTRAP) => "it ran a trap instruction (SIGTRAP)".to_owned(),
        Some(libc::SIGKILL) => "it killed itself (SIGKILL)".to_owned(),
        Some(other) => format!("it ended itself with signal {other}"),
    }
}
