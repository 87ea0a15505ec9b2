//! Why a worker gave no answer, in words that its author can act on.

use std::process::ExitStatus;

use serde::{Deserialize, Serialize};

use crate::protocol::{OVERFLOWED_ITS_STACK, death_cause};
use crate::{Policy, os};

/// The worker is of no further use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// It may quote the plugin, so it is not yet fit for a terminal.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FailureKind {
    Refused,
    Panic,
    Crash,
    Timeout(Overrun),
    Memory,
    Forbidden,
    Illegal,
    Cancelled,
    /// It says nothing about the plugin, and no confined plugin can bring it about.
    Machine,
}

/// Which part of an [`Allowance`](crate::Allowance) was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overrun {
    Cpu,
    Blocked,
    Budget,
}

impl Failure {
    pub fn new(kind: FailureKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into() }
    }

    pub fn panicked(message: &str) -> Self {
        Self::new(FailureKind::Panic, format!("it panicked: {message}"))
    }

    pub fn oversized_reply(policy: &Policy) -> Self {
        let cause = format!("its reply is over the {} KiB limit", policy.reply_bytes >> 10);
        Self::new(FailureKind::Illegal, cause)
    }

    pub fn out_of_memory(limit: u64) -> Self {
        Self::new(FailureKind::Memory, format!("it needed more than {} MiB of memory", limit >> 20))
    }

    /// What to report instead of a failed allocation, if it may have failed within the limit.
    pub(crate) fn machine_short_of(limit: u64) -> Option<Self> {
        (!os::machine_can_give(limit)).then(|| {
            Self::machine(format!(
                "this machine cannot give an agent its {} MiB of memory; free some, or lower `memory-mib`",
                limit >> 20
            ))
        })
    }

    pub fn machine(cause: impl Into<String>) -> Self {
        Self::new(FailureKind::Machine, cause)
    }

    pub(crate) fn stopped() -> Self {
        Self::machine("an agent's process was stopped from outside, and was not continued")
    }

    pub(crate) fn starved() -> Self {
        Self::machine("this machine gives an agent's process next to no CPU time")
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

    /// `death_cause` comes from the worker. It only chooses among fixed sentences: whose failure it
    /// is follows from the status, which the kernel gives.
    pub(crate) fn of_death(
        status: ExitStatus,
        death_cause: u32,
        policy: &Policy,
        log: &[u8],
    ) -> Self {
        tracing::debug!(%status, death_cause, "a worker died");
        if let Some(killer) = os::killed_from_outside(status) {
            return Self::machine(format!(
                "an agent's process was ended from outside, by {killer}"
            ));
        }
        if os::was_forbidden(status) {
            let attempt = match death_cause {
                death_cause::SOCKET => "open a network socket",
                death_cause::NEW_PROCESS => "start a new process",
                death_cause::EXEC => "run another program",
                death_cause::OTHER_PROCESS => "signal or inspect another process",
                _ => "make a system call that agents may not",
            };
            return Self::new(FailureKind::Forbidden, format!("it tried to {attempt}"));
        }
        match death_cause {
            death_cause::OUT_OF_MEMORY => {
                let limit = policy.memory_bytes;
                Self::machine_short_of(limit).unwrap_or_else(|| Self::out_of_memory(limit))
            }
            death_cause::CHANNEL_OVERWRITTEN => Self::channel_overwritten(),
            death_cause::STACK_OVERFLOW => Self::crashed(OVERFLOWED_ITS_STACK.to_owned(), log),
            _ => Self::crashed(os::cause_of_crash(status, death_cause), log),
        }
    }

    /// The last line of the log often says why.
    pub fn crashed(cause: String, log: &[u8]) -> Self {
        let log = String::from_utf8_lossy(log);
        let cause = match log.lines().rev().find(|line| !line.trim().is_empty()) {
            Some(line) => format!("{cause}, after printing: {}", line.trim()),
            None => cause,
        };
        Self::new(FailureKind::Crash, cause)
    }
}
