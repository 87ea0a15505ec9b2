//! The host's handle on one worker process, whatever carries its messages.

use std::time::Duration;

use agon_base::Cancel;

use crate::plugin::DOES_NOT_FIT;
use crate::protocol::{Request, SHOWN_BYTES, status};
use crate::{Allowance, Failure, FailureKind, Policy, Unavailable};

/// Dropping it kills and reaps the process.
pub trait Worker: Send {
    /// Hands over a request without waiting. One that is too large is cut short, which the worker
    /// reports.
    fn post(&mut self, request: Request);

    /// Waits for the answer to the last request.
    fn wait(&mut self, allowance: &Allowance, cancel: &Cancel, reply: Reply)
    -> Result<(), Failure>;

    /// Whether the last reply's action is a question, which [`Request::Told`] answers.
    fn is_asking(&self) -> bool {
        false
    }

    /// The CPU time of the last call, as it counts against the limits. It may be zero for a call
    /// under a millisecond.
    fn measured_time(&self) -> Duration;

    /// The worker's own finer figure, when recording. It is for display only.
    fn claimed_time(&self) -> Duration;

    /// Starts counting [`Allowance::budget`] from now.
    fn reset_budget(&mut self);

    /// The CPU time since then, if it is measured.
    fn budget_used(&mut self) -> Option<Duration> {
        None
    }

    /// The memory that it was last seen to use, if the jail measures that.
    fn memory_bytes(&self) -> Option<u64> {
        None
    }
}

/// Waits for a new worker's first reply, which answers no request. No plugin code has run by then,
/// so it is the one reply that can be believed.
pub(crate) fn await_greeting(
    worker: &mut dyn Worker,
    allowance: &Allowance,
) -> Result<Vec<u8>, Unavailable> {
    let (mut action, mut log) = (Vec::new(), Vec::new());
    let reply = Reply {
        action: &mut action,
        shown: &mut Vec::new(),
        log: &mut log,
        warnings: &mut Vec::new(),
    };
    match worker.wait(allowance, &Cancel::never(), reply) {
        Ok(()) => Ok(action),
        Err(Failure { kind: FailureKind::Refused, cause }) => Err(Unavailable::Confinement(cause)),
        // A worker that the machine cannot provide for says why, and exits.
        Err(_) if !log.is_empty() => {
            Err(std::io::Error::other(String::from_utf8_lossy(&log).trim()).into())
        }
        Err(failure) => Err(std::io::Error::other(failure.cause).into()),
    }
}

/// Where a call's output is appended. The log and warnings are filled in even if the call fails.
pub struct Reply<'a> {
    pub action: &'a mut Vec<u8>,
    /// Every other record, as a list.
    pub shown: &'a mut Vec<u8>,
    pub log: &'a mut Vec<u8>,
    pub warnings: &'a mut Vec<String>,
}

impl Reply<'_> {
    pub fn note_log_cut(&mut self, policy: &Policy) {
        let kib = policy.log_bytes >> 10;
        let notice = format!("printed more than {kib} KiB; the rest is dropped");
        self.log.extend_from_slice(format!("\n[Agon: the agent {notice}]\n").as_bytes());
        self.warnings.push(notice);
    }

    pub fn note_shown_cut(&mut self) {
        let kib = SHOWN_BYTES >> 10;
        self.warnings.push(format!("showed more than {kib} KiB in one call; the rest is dropped"));
    }

    /// What a call came to, once its bytes are here.
    pub(crate) fn conclude(
        &mut self,
        status: u32,
        shown_dropped: bool,
        policy: &Policy,
    ) -> Result<(), Failure> {
        if shown_dropped {
            self.note_shown_cut();
        }
        let reason = || String::from_utf8_lossy(self.action);
        Err(match status {
            status::DONE | status::ASKING => return Ok(()),
            status::REFUSED
                if self.action == DOES_NOT_FIT.as_bytes()
                    && let Some(shortage) = Failure::machine_short_of(policy.memory_bytes) =>
            {
                shortage
            }
            status::REFUSED => Failure::new(FailureKind::Refused, reason()),
            status::PANICKED => Failure::panicked(&reason()),
            status::OVERSIZED => Failure::oversized_reply(policy),
            _ => Failure::channel_overwritten(),
        })
    }
}
