//! The host's handle on a Python seat, in either jail.

use std::time::Duration;

use agon_abi::record;
use agon_base::Cancel;

use crate::{Allowance, Failure, FailureKind, Reply, Request, Worker};

/// The kind of record by which `agon._host.session` warns. It is no part of the plugin ABI.
pub(crate) const WARNING: u32 = 1000;
const MOST_WARNINGS: usize = 64;

pub(crate) struct PythonWorker<W> {
    worker: W,
    warnings: usize,
}

impl<W> PythonWorker<W> {
    pub fn new(worker: W) -> Self {
        Self { worker, warnings: 0 }
    }

    /// Moves the warnings out of the records from `start` on.
    fn take_warnings(&mut self, shown: &mut Vec<u8>, start: usize, warnings: &mut Vec<String>) {
        let records = shown.split_off(start);
        let mut rest = &records[..];
        while let Some((kind, data)) = record::take(&mut rest) {
            if kind != WARNING {
                record::append(shown, kind, data);
            } else if self.warnings < MOST_WARNINGS {
                self.warnings += 1;
                warnings.push(String::from_utf8_lossy(data).into_owned());
            }
        }
    }
}

impl<W: Worker> Worker for PythonWorker<W> {
    fn post(&mut self, request: Request) {
        self.worker.post(request);
    }

    fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &Cancel,
        reply: Reply,
    ) -> Result<(), Failure> {
        let Reply { action, shown, log, warnings } = reply;
        let start = shown.len();
        let answered = self.worker.wait(allowance, cancel, Reply { action, shown, log, warnings });
        if shown.len() > start {
            self.take_warnings(shown, start, warnings);
        }
        answered.map_err(|failure| match failure.cause.strip_prefix("it panicked: ") {
            Some(exception) if failure.kind == FailureKind::Panic => {
                Failure::new(failure.kind, exception)
            }
            _ => failure,
        })
    }

    fn is_asking(&self) -> bool {
        self.worker.is_asking()
    }

    fn measured_time(&self) -> Duration {
        self.worker.measured_time()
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
