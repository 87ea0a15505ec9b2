//! Why a worker gave no answer, in words that its author can act on.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::Policy;
use crate::protocol::death_cause;

/// The worker is of no further use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    /// It may quote the plugin, so it is not yet fit for a terminal.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Refused,
    Panic,
    Crash,
    Timeout,
    Memory,
    Forbidden,
    Illegal,
    Cancelled,
}

impl Failure {
    pub fn new(kind: FailureKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into() }
    }

    pub(crate) fn out_of_memory(limit: u64) -> Self {
        Self::new(FailureKind::Memory, format!("it needed more than {} MiB of memory", limit >> 20))
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(FailureKind::Cancelled, "cancelled")
    }

    pub(crate) fn channel_overwritten() -> Self {
        Self::new(
            FailureKind::Illegal,
            "it overwrote its channel to Agon, perhaps by a stray pointer",
        )
    }

    /// `death_cause` comes from the worker. It only chooses among fixed sentences.
    pub(crate) fn of_death(
        status: ExitStatus,
        death_cause: u32,
        policy: &Policy,
        log: &[u8],
    ) -> Self {
        tracing::debug!(%status, death_cause, "a worker died");
        let signal = status.signal();
        if signal == Some(libc::SIGSYS) {
            let attempt = match death_cause {
                death_cause::SOCKET => "open a network socket",
                death_cause::NEW_PROCESS => "start a new process",
                death_cause::EXEC => "run another program",
                death_cause::OTHER_PROCESS => "signal or inspect another process",
                _ => "make a system call that agents may not",
            };
            return Self::new(FailureKind::Forbidden, format!("it tried to {attempt}"));
        }
        let cause = match signal {
            _ if death_cause == death_cause::OUT_OF_MEMORY => {
                return Self::out_of_memory(policy.memory_bytes);
            }
            _ if death_cause == death_cause::CHANNEL_OVERWRITTEN => {
                return Self::channel_overwritten();
            }
            _ if death_cause == death_cause::STACK_OVERFLOW => {
                "it overflowed its stack, by endless recursion or a huge local variable".to_owned()
            }
            None => format!("it exited with status {}", status.code().unwrap_or_default()),
            Some(libc::SIGSEGV) => "it used an invalid memory address (SIGSEGV)".to_owned(),
            Some(libc::SIGBUS) => "it used an invalid memory address (SIGBUS)".to_owned(),
            Some(libc::SIGABRT) => "it aborted (SIGABRT)".to_owned(),
            Some(libc::SIGFPE) => "it divided an integer by zero (SIGFPE)".to_owned(),
            Some(libc::SIGILL) => "it ran an illegal instruction (SIGILL)".to_owned(),
            Some(libc::SIGKILL) => {
                "it was killed, perhaps as the machine ran out of memory".to_owned()
            }
            Some(other) => format!("it was ended by signal {other}"),
        };
        let log = String::from_utf8_lossy(log);
        let cause = match log.lines().rev().find(|line| !line.trim().is_empty()) {
            Some(line) => format!("{cause}, after printing: {}", line.trim()),
            None => cause,
        };
        Self::new(FailureKind::Crash, cause)
    }
}
