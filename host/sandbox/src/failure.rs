//! Why a worker gave no answer, in words that its author can act on.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::protocol::{Quota, last_words};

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
    pub(crate) fn new(kind: FailureKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into() }
    }

    pub(crate) fn out_of_memory(limit: u64) -> Self {
        Self::new(FailureKind::Memory, format!("it needed more than {} MiB of memory", limit >> 20))
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(FailureKind::Cancelled, "cancelled")
    }

    pub(crate) fn scribbled() -> Self {
        Self::new(
            FailureKind::Illegal,
            "it overwrote its channel to Agon, perhaps by a stray pointer",
        )
    }

    /// `words` come from the worker. They only choose among fixed sentences.
    pub(crate) fn of_death(status: ExitStatus, words: u32, quota: &Quota, log: &[u8]) -> Self {
        let signal = status.signal();
        if signal == Some(libc::SIGSYS) {
            let attempt = match words {
                last_words::SOCKET => "open a network socket",
                last_words::NEW_PROCESS => "start a new process",
                last_words::EXEC => "run another program",
                last_words::OTHER_PROCESS => "signal or inspect another process",
                _ => "make a system call that agents may not",
            };
            return Self::new(FailureKind::Forbidden, format!("it tried to {attempt}"));
        }
        let cause = match signal {
            _ if words == last_words::OUT_OF_MEMORY => {
                return Self::out_of_memory(quota.memory_bytes);
            }
            _ if words == last_words::SCRIBBLED => return Self::scribbled(),
            _ if words == last_words::STACK_OVERFLOW => {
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
