//! A seat whose agent runs in a worker: a sandboxed process of its own, or a module's instance.

use std::time::Duration;

use agon_base::Cancel;
use agon_referee::{
    AgentSpec, Briefing, CpuTime, FaultKind, Halt, Limits, Report, Rules, Seat, Stop,
};
use agon_sandbox::{Allowance, FailureKind, Jail, Overrun, Policy, Request, Worker};

use crate::Plugin;
use crate::worker_reply::{reply_into, start_message, stop};

/// What the seats of one match have in common.
#[derive(Clone, Copy)]
pub(crate) struct SeatContext<'a> {
    pub jail: &'a dyn Jail,
    pub rules: &'a Rules,
    pub limits: Limits,
    pub core: Option<usize>,
    pub cancel: &'a Cancel,
}

pub(crate) fn seat_policy(limits: &Limits, core: Option<usize>) -> Policy {
    let Limits { memory_bytes, reply_bytes, log_bytes, .. } = *limits;
    Policy { memory_bytes, reply_bytes, log_bytes, core }
}

/// Gives a worker, and the agent's place in that worker's list.
type StartWorker<'a> = Box<dyn FnOnce() -> Result<(Box<dyn Worker>, u32), Stop> + 'a>;

pub(crate) struct SandboxedSeat<'a> {
    rules: &'a Rules,
    limits: Limits,
    cancel: &'a Cancel,
    agent: &'a AgentSpec,
    /// `None` once it has been called.
    start_worker: Option<StartWorker<'a>>,
    /// Why that failed, until the referee is told.
    failure_to_start: Option<Stop>,
    worker: Option<Box<dyn Worker>>,
    index: u32,
    asked: bool,
    /// How many decisions' worth of time has been overrun since the last punctual one.
    late_turns: u32,
    /// `None` until the agent is built.
    slowest_decision: Option<Duration>,
}

impl<'a> SandboxedSeat<'a> {
    pub fn new(context: SeatContext<'a>, plugin: &'a Plugin, agent: &'a AgentSpec) -> Self {
        let SeatContext { jail, rules, limits, core, cancel } = context;
        let start_worker = move || {
            let Some(index) = plugin.index_of(rules, agent) else {
                let cause = "its library does not export it".to_owned();
                return Err(Stop::Fault(FaultKind::Load, cause));
            };
            plugin.prepare(jail, cancel).map_err(stop)?;
            let worker = plugin.start(jail, &seat_policy(&limits, core));
            Ok((worker.map_err(|why| Stop::Halt(Halt::Host(why.to_string())))?, index))
        };
        Self::starting(Box::new(start_worker), agent, rules, limits, cancel)
    }

    /// A seat whose worker comes from elsewhere than a jail.
    pub fn starting(
        start_worker: StartWorker<'a>,
        agent: &'a AgentSpec,
        rules: &'a Rules,
        limits: Limits,
        cancel: &'a Cancel,
    ) -> Self {
        Self {
            rules,
            limits,
            cancel,
            agent,
            start_worker: Some(start_worker),
            failure_to_start: None,
            worker: None,
            index: 0,
            asked: false,
            late_turns: 0,
            slowest_decision: None,
        }
    }

    /// `None` until it has started.
    pub fn worker(&mut self) -> Option<&mut dyn Worker> {
        Some(&mut **self.worker.as_mut()?)
    }
}

impl Seat for SandboxedSeat<'_> {
    fn start_loading(&mut self, briefing: &Briefing) {
        match self.start_worker.take().map(|start_worker| start_worker()) {
            Some(Ok((worker, index))) => {
                self.index = index;
                let Briefing { seed, recording, .. } = *briefing;
                self.worker.insert(worker).post(Request::Load { seed, recording });
            }
            Some(Err(failure)) => self.failure_to_start = Some(failure),
            None => {}
        }
    }

    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.start_loading(&briefing);
        let Some(worker) = &mut self.worker else {
            return self.failure_to_start.take().map_or(Ok(()), Err);
        };
        let allowance = Allowance { call: self.limits.load, budget: None };
        let mut wait = |worker: &mut dyn Worker| {
            worker.wait(&allowance, self.cancel, reply_into(report)).map_err(stop)?;
            report.think += worker.claimed_time();
            Ok(())
        };
        wait(&mut **worker)?;
        let start = start_message(briefing, self.agent);
        worker.post(Request::Create { index: self.index, start: &start });
        wait(&mut **worker)?;
        worker.reset_budget();
        self.slowest_decision = Some(Duration::ZERO);
        Ok(())
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        self.asked = asked;
        if let Some(worker) = &mut self.worker {
            worker.post(Request::Decide { asked, observation });
        }
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        let Some(worker) = &mut self.worker else { return Ok(()) };
        let (rules, limits, cancel) = (self.rules, &self.limits, self.cancel);
        // Waiting out the turns that may be skipped keeps the agent in step with the match.
        let turns_left = rules.info.late_limit.saturating_sub(self.late_turns).max(1);
        let call = limits.decision.map(|limit| limit * turns_left);
        let allowance = Allowance { call, budget: limits.budget };
        let answered = worker.wait(&allowance, cancel, reply_into(report));
        self.slowest_decision = self.slowest_decision.max(Some(worker.measured_time()));
        answered.map_err(|mut failure| {
            // The sandbox knows only the sum of the turns that were waited for.
            if let Some(limit) = limits.decision.filter(|_| rules.info.late_limit > 1)
                && let FailureKind::Timeout(overrun @ (Overrun::Cpu | Overrun::Blocked)) =
                    failure.kind
            {
                let how = if overrun == Overrun::Cpu { "thought too long" } else { "was blocked" };
                failure.cause = format!(
                    "it {how}, and missed {} turns in a row at {limit:?} for each",
                    rules.info.late_limit
                );
            }
            stop(failure)
        })?;

        report.think = worker.claimed_time();
        match limits.decision.filter(|&limit| worker.measured_time() > limit) {
            Some(limit) => {
                self.late_turns += worker.measured_time().div_duration_f64(limit) as u32;
                report.late = self.asked;
                let skipped =
                    format!("took more than {limit:?} to decide, so its turn was skipped");
                report.warnings.extend(self.asked.then_some(skipped));
            }
            None => self.late_turns = 0,
        }
        Ok(())
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        let slowest_decision = self.slowest_decision?;
        Some(CpuTime::new(self.worker.as_mut()?.budget_used()?, slowest_decision))
    }
}
