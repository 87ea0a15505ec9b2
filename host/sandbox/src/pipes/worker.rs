//! The host's handle on an unconfined worker: its process, its pipes and its meter.

use std::time::Duration;

use agon_abi::record;
use agon_base::Cancel;

use super::copies::PrivateCopy;
use super::frame::FrameHeader;
use super::meter::ReportedMeter;
use super::transport::Pipes;
use crate::allowance::LONGEST_STOP;
use crate::os::Tether;
use crate::policy::Launch;
use crate::protocol::status;
use crate::relaunch::KillOnDrop;
use crate::{Allowance, Failure, Policy, Reply, Request, Worker};

pub(super) struct PipedWorker {
    /// It comes first, so that the process has ended before its pipes and files go.
    process: KillOnDrop,
    _tether: Tether,
    pipes: Pipes,
    meter: ReportedMeter,
    policy: Policy,
    _files: Vec<PrivateCopy>,
    memory_bytes: u64,
    death_cause: u32,
    is_asking: bool,
}

impl PipedWorker {
    /// Sends the policy, which the process applies to itself before it greets the host.
    pub fn new(
        process: KillOnDrop,
        tether: Tether,
        mut pipes: Pipes,
        files: Vec<PrivateCopy>,
        launch: &Launch,
    ) -> Self {
        pipes.queue(&record::encode(launch));
        Self {
            process,
            _tether: tether,
            pipes,
            meter: ReportedMeter::default(),
            policy: launch.policy,
            _files: files,
            memory_bytes: 0,
            death_cause: 0,
            is_asking: false,
        }
    }

    /// Works through what has arrived. Returns an answer's header once its bytes are in `reply`.
    fn take_answer(&mut self, reply: &mut Reply) -> Result<Option<FrameHeader>, Failure> {
        while let Some(header) = self.pipes.next_frame(reply)? {
            self.meter.note_report(header.cpu());
            self.memory_bytes = self.memory_bytes.max(header.memory_bytes);
            match header.status {
                FrameHeader::WORKING => {}
                FrameHeader::DYING => self.death_cause = header.detail as u32,
                _ => return Ok(Some(header)),
            }
        }
        Ok(None)
    }
}

impl Worker for PipedWorker {
    fn post(&mut self, request: Request) {
        self.meter.start_call();
        self.pipes.queue(&record::encode(&request));
    }

    fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &Cancel,
        mut reply: Reply,
    ) -> Result<(), Failure> {
        let mut clock = self.meter.start_wait();
        let mut exit_status = None;
        loop {
            if cancel.is_cancelled() {
                return Err(Failure::cancelled());
            }
            self.pipes.send();
            self.pipes.pause();
            self.pipes.receive(&mut reply);
            let answer = self.take_answer(&mut reply)?;
            let is_stopped = answer.is_none() && self.process.is_stopped();
            allowance.check(&self.meter.usage(&mut clock, is_stopped))?;
            if clock.stopped > LONGEST_STOP {
                return Err(Failure::stopped());
            }
            if allowance.is_overdue(clock.waited) {
                return Err(Failure::starved());
            }

            if let Some(header) = answer {
                self.is_asking = header.status == u64::from(status::ASKING);
                return reply.conclude(header.status as u32, header.detail != 0, &self.policy);
            }
            // The pipes have been read once more since it ended, for the cause of its death.
            if let Some(status) = exit_status {
                return Err(Failure::of_death(status, self.death_cause, &self.policy, reply.log));
            }
            match self.process.0.try_wait() {
                Ok(status) => exit_status = status,
                Err(error) => tracing::debug!(%error, "cannot ask after a worker"),
            }
        }
    }

    fn is_asking(&self) -> bool {
        self.is_asking
    }

    fn measured_time(&self) -> Duration {
        self.meter.call_cpu()
    }

    fn claimed_time(&self) -> Duration {
        self.measured_time()
    }

    fn reset_budget(&mut self) {
        self.meter.reset_budget();
    }

    fn budget_used(&mut self) -> Option<Duration> {
        Some(self.meter.budget_cpu())
    }

    fn memory_bytes(&self) -> Option<u64> {
        Some(self.memory_bytes)
    }
}
