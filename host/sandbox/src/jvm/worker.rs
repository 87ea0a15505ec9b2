//! The host's handle on a Java seat, in either jail.

use std::time::Duration;

use agon_abi::record;
use agon_base::Cancel;

use super::PipedFiles;
use crate::python::PythonWorker;
use crate::{Allowance, Failure, FailureKind, Policy, Reply, Request, Worker};

/// The kind of record by which `agon.host` says that it linked a class. It is no part of the ABI.
const LINKED: u32 = 1001;
/// Java links a class when it is first used, which can take as long as several turns. This much of
/// such calls is not held against the agent. It could claim that falsely, and gain no more.
const TIME_FOR_LINKING: Duration = Duration::from_secs(2);
/// The most of it for one decision, other than the first, in which the agent is also built.
const MOST_FOR_A_DECISION: Duration = Duration::from_millis(150);
/// What the virtual machine prints as it ends for want of memory.
const OUT_OF_MEMORY: &str = "Terminating due to java.lang.OutOfMemoryError";

pub(crate) struct JavaWorker<W> {
    /// Both languages send warnings and exceptions in the same way.
    worker: PythonWorker<W>,
    memory_bytes: u64,
    decisions: u64,
    left_for_linking: Duration,
    measured: Duration,
    /// It comes after the worker, so that the process has ended before its folder goes.
    _files: Option<PipedFiles>,
}

impl<W> JavaWorker<W> {
    pub fn new(worker: W, policy: &Policy, files: Option<PipedFiles>) -> Self {
        Self {
            worker: PythonWorker::new(worker),
            memory_bytes: policy.memory_bytes,
            decisions: 0,
            left_for_linking: TIME_FOR_LINKING,
            measured: Duration::ZERO,
            _files: files,
        }
    }
}

/// Removes the notices of linking from the records from `start` on, and says if there were any.
fn take_linking(shown: &mut Vec<u8>, start: usize) -> bool {
    let records = shown.split_off(start);
    let (mut rest, mut has_linked) = (&records[..], false);
    while let Some((kind, data)) = record::take(&mut rest) {
        if kind == LINKED {
            has_linked = true;
        } else {
            record::append(shown, kind, data);
        }
    }
    has_linked
}

impl<W: Worker> Worker for JavaWorker<W> {
    fn post(&mut self, request: Request) {
        self.decisions += u64::from(matches!(request, Request::Decide { .. }));
        self.worker.post(request);
    }

    fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &Cancel,
        reply: Reply,
    ) -> Result<(), Failure> {
        let Reply { action, shown, log, warnings } = reply;
        let credit = match self.decisions {
            0 => Duration::ZERO,
            1 => self.left_for_linking,
            _ => self.left_for_linking.min(MOST_FOR_A_DECISION),
        };
        let extended = Allowance { call: allowance.call.map(|limit| limit + credit), ..*allowance };
        let start = shown.len();
        let answered = self.worker.wait(&extended, cancel, Reply { action, shown, log, warnings });
        self.measured = self.worker.measured_time();
        if take_linking(shown, start) {
            let forgiven = self.measured.min(credit);
            self.left_for_linking -= forgiven;
            self.measured -= forgiven;
        }
        answered.map_err(|failure| {
            if failure.kind == FailureKind::Crash && failure.cause.contains(OUT_OF_MEMORY) {
                Failure::out_of_memory(self.memory_bytes)
            } else {
                failure
            }
        })?;
        let zero = Duration::ZERO;
        allowance.check(&crate::Usage {
            call_cpu: self.measured,
            call_asleep: zero,
            of_budget: zero,
        })
    }

    fn measured_time(&self) -> Duration {
        self.measured
    }

    fn claimed_time(&self) -> Duration {
        self.worker.claimed_time()
    }

    fn reset_budget(&mut self) {
        self.worker.reset_budget();
    }

    fn budget_used(&mut self) -> Option<Duration> {
        self.worker.budget_used()
    }
}
