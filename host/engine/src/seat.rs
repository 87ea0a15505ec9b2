//! A seat whose agent runs in a sandboxed process of its own.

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

pub(crate) struct SandboxedSeat<'a> {
    context: SeatContext<'a>,
    plugin: &'a Plugin,
    agent: &'a AgentSpec,
    worker: Option<Box<dyn Worker>>,
    asked: bool,
    /// How many decisions' worth of time has been overrun since the last punctual one.
    late_turns: u32,
    /// `None` until the agent is built.
    slowest_decision: Option<Duration>,
}

impl<'a> SandboxedSeat<'a> {
    pub fn new(context: SeatContext<'a>, plugin: &'a Plugin, agent: &'a AgentSpec) -> Self {
        Self {
            context,
            plugin,
            agent,
            worker: None,
            asked: false,
            late_turns: 0,
            slowest_decision: None,
        }
    }
}

impl Seat for SandboxedSeat<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        let SeatContext { jail, rules, limits, core, cancel } = self.context;
        let Some(index) = self.plugin.index_of(rules, self.agent) else {
            return Err(Stop::Fault(FaultKind::Load, "its library does not export it".to_owned()));
        };
        let Limits { memory_bytes, reply_bytes, log_bytes, .. } = limits;
        let worker =
            self.plugin.start(jail, &Policy { memory_bytes, reply_bytes, log_bytes, core });
        let worker =
            self.worker.insert(worker.map_err(|why| Stop::Halt(Halt::Host(why.to_string())))?);

        let Briefing { seed, recording, .. } = briefing;
        let start = start_message(briefing, self.agent);
        let allowance = Allowance { call: limits.load, budget: None };
        for request in [Request::Load { seed, recording }, Request::Create { index, start: &start }]
        {
            worker.post(request);
            worker.wait(&allowance, cancel, reply_into(report)).map_err(stop)?;
            report.think += worker.claimed_time();
        }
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
        let SeatContext { rules, limits, cancel, .. } = self.context;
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
