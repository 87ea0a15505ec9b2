//! One worker that runs a game, and what its failures are called.

use std::time::Duration;

use agon_base::Cancel;
use agon_games::package::Order;
use agon_games::wire;
use agon_referee::{GameLink, Halt, Report, Stop};
use agon_sandbox::{Allowance, Policy, Request, Worker};

use crate::worker_reply::{reply_into, stop};

pub(crate) const GAME_POLICY: Policy =
    Policy { memory_bytes: 1 << 30, reply_bytes: 1 << 20, log_bytes: 1 << 20, core: None };
const EACH_CALL: Allowance = Allowance { call: Some(Duration::from_secs(10)), budget: None };
/// Of what a game has printed, this much is shown with its failure.
const LAST_PRINTED_BYTES: usize = 2000;

pub(crate) struct WorkerLink {
    worker: Box<dyn Worker>,
    request: Vec<u8>,
    report: Report,
}

impl WorkerLink {
    /// Loads the game in a new worker.
    pub fn open(worker: Box<dyn Worker>) -> Result<Self, Halt> {
        let mut link = Self { worker, request: Vec::new(), report: Report::default() };
        let load = Request::Load { seed: [0; 32], recording: false };
        for request in [load, Request::Create { index: 0, start: &[] }] {
            link.worker.post(request);
            link.wait()?;
        }
        link.worker.reset_budget();
        Ok(link)
    }

    /// After a failure it must not be used again.
    pub fn send(&mut self, order: &Order) -> Result<(), Halt> {
        if matches!(order, Order::Start { .. }) {
            self.report.log.clear();
        }
        self.request.clear();
        wire::write(order, &mut self.request);
        self.worker.post(Request::Decide { asked: true, observation: &self.request });
        self.wait()
    }

    pub fn reply(&self) -> &[u8] {
        &self.report.action
    }

    fn wait(&mut self) -> Result<(), Halt> {
        let report = &mut self.report;
        report.action.clear();
        report.shown.clear();
        report.warnings.clear();
        let answered = self.worker.wait(&EACH_CALL, &Cancel::never(), reply_into(report));
        report.log.drain(..report.log.len().saturating_sub(LAST_PRINTED_BYTES));
        answered.map_err(|failure| match stop(failure) {
            Stop::Halt(halt) => halt,
            Stop::Fault(_, cause) => Halt::Game(with_output(cause.trim_end(), report)),
        })
    }
}

fn with_output(cause: &str, report: &Report) -> String {
    let printed = String::from_utf8_lossy(&report.log);
    // Rust prints a panic too.
    let printed: Vec<_> = printed.lines().filter(|line| !line.starts_with("panic: ")).collect();
    let mut text = cause.to_owned();
    text.extend(report.warnings.iter().map(|warning| format!("\nIt {warning}.")));
    if !printed.is_empty() {
        text += &format!("\nIt last printed:\n{}", printed.join("\n"));
    }
    text
}

impl GameLink for WorkerLink {
    fn call(&mut self, order: &Order) -> Result<&[u8], Halt> {
        self.send(order)?;
        Ok(self.reply())
    }

    fn cpu_time(&mut self) -> Duration {
        self.worker.budget_used().unwrap_or_default()
    }
}
