//! The host's end of a confined worker's channel.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use agon_base::Cancel;

use super::channel::{Area, Channel};
use super::meter::Meter;
use super::process::ForkedProcess;
use super::refusal;
use super::wait::{Arrival, may_yield};
use crate::protocol::status;
use crate::{Allowance, Failure, Policy, Reply, Request, Worker};

pub(super) struct ConfinedWorker {
    process: ForkedProcess,
    channel: Channel,
    policy: Policy,
    pub meter: Meter,

    /// The number of the last request. The worker's first reply, "ready", answers none.
    message: u32,
    /// Decisions are worth yielding for; loading is not.
    expect_quick: bool,
    is_asking: bool,
    /// While it plays a whole match, how many calls it was last seen to have made.
    calls_seen: Option<u32>,
    request: Vec<u8>,
    log_read: usize,
    log_cut: bool,
    refusals_read: usize,
}

impl Worker for ConfinedWorker {
    fn post(&mut self, request: Request) {
        self.expect_quick = matches!(
            request,
            Request::Decide { .. } | Request::Serve { is_quick: true, .. } | Request::Told { .. }
        );
        self.calls_seen = matches!(request, Request::WholeMatch { .. }).then_some(0);
        self.request.clear();
        agon_abi::record::encode_into(&request, &mut self.request);
        let len = self.channel.write(Area::Request, 0, &self.request);
        self.channel.header().request_len.store(len as u32, Relaxed);
        let now = Instant::now();
        self.channel
            .header()
            .may_yield
            .store((self.expect_quick && may_yield(now)).into(), Relaxed);
        self.meter.start_call(now);
        self.message = self.message.wrapping_add(1);
        self.channel.header().request.raise(self.message.wrapping_sub(1));
    }

    fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &Cancel,
        mut reply: Reply,
    ) -> Result<(), Failure> {
        let arrival = self.await_reply(allowance, cancel);
        let output = self.read_output(&mut reply);
        if let Some(status) = self.process.exit_status() {
            let death_cause = self.channel.header().death_cause.load(Relaxed);
            return Err(Failure::of_death(status, death_cause, &self.policy, reply.log));
        }
        arrival?;
        output.ok_or_else(Failure::channel_overwritten)?;
        self.read_answer(&mut reply)
    }

    fn is_asking(&self) -> bool {
        self.is_asking
    }

    fn measured_time(&self) -> Duration {
        self.meter.call_cpu()
    }

    fn claimed_time(&self) -> Duration {
        Duration::from_micros(self.channel.header().think_micros.load(Relaxed).into())
    }

    fn reset_budget(&mut self) {
        self.channel.header().slept_micros.store(0, Relaxed);
        self.meter.reset_budget();
    }

    fn budget_used(&mut self) -> Option<Duration> {
        // Once it is reaped, its id may be another process's.
        if self.process.exit_status().is_none() {
            self.meter.read_clock(Instant::now());
        }
        Some(self.meter.budget_cpu())
    }

    fn memory_bytes(&self) -> Option<u64> {
        self.meter.memory_in_use
    }
}

impl ConfinedWorker {
    pub fn new(process: ForkedProcess, channel: Channel, policy: Policy) -> io::Result<Self> {
        Ok(Self {
            meter: Meter::new(process.pid(), policy.memory_bytes)?,
            process,
            channel,
            policy,

            message: 1,
            expect_quick: false,
            is_asking: false,
            calls_seen: None,
            request: Vec::new(),
            log_read: 0,
            log_cut: false,
            refusals_read: 0,
        })
    }

    /// Returns when the reply is there, the worker has ended, or a limit is passed.
    fn await_reply(&mut self, allowance: &Allowance, cancel: &Cancel) -> Result<(), Failure> {
        let signal = &self.channel.header().reply;
        let mut arrival = if self.expect_quick {
            signal.yield_for(self.message)
        } else {
            signal.check(self.message)
        };
        loop {
            if cancel.is_cancelled() {
                return Err(Failure::cancelled());
            }
            match arrival {
                Arrival::Arrived => {
                    self.note_progress();
                    return self.meter.check(allowance, self.admitted_sleep());
                }
                Arrival::Garbled => return Err(Failure::channel_overwritten()),
                Arrival::NotYet => {
                    let signal = &self.channel.header().reply;
                    arrival = self.meter.time_wait(|most| signal.sleep(self.message, Some(most)));
                }
            }
            if arrival == Arrival::NotYet {
                if self.process.has_ended() {
                    return Ok(());
                }
                self.note_progress();
                let signal = &self.channel.header().reply;
                let has_answered = || signal.check(self.message) != Arrival::NotYet;
                self.meter.sample(allowance, self.admitted_sleep(), has_answered)?;
            }
        }
    }

    fn admitted_sleep(&self) -> Duration {
        Duration::from_micros(self.channel.header().slept_micros.load(Relaxed))
    }

    /// In a whole match, the limit on a call is for each one that the worker makes.
    fn note_progress(&mut self) {
        let calls = self.channel.header().calls.load(Relaxed);
        if self.calls_seen.as_mut().is_some_and(|seen| std::mem::replace(seen, calls) != calls) {
            self.meter.start_call(Instant::now());
        }
    }

    /// Takes what is new in the log and the list of refused calls.
    fn read_output(&mut self, reply: &mut Reply) -> Option<()> {
        let header = self.channel.header();
        let log_len = header.log_len.load(Relaxed) as usize;
        self.channel.read(Area::Log, self.log_read, log_len, reply.log)?;
        self.log_read = log_len;
        if !self.log_cut
            && log_len == self.policy.log_bytes
            && header.log_dropped.load(Relaxed) != 0
        {
            self.log_cut = true;
            reply.note_log_cut(&self.policy);
        }
        let refusals = header.refusal_count.load(Relaxed) as usize;
        let new = header.refusals.get(self.refusals_read..refusals)?;
        reply.warnings.extend(new.iter().map(refusal::describe));
        self.refusals_read = refusals;
        Some(())
    }

    fn read_answer(&mut self, reply: &mut Reply) -> Result<(), Failure> {
        let header = self.channel.header();
        let [action_len, shown_len] =
            [&header.reply_len, &header.shown_len].map(|len| len.load(Relaxed));
        self.channel
            .read(Area::Reply, 0, action_len as usize, reply.action)
            .and_then(|()| self.channel.read(Area::Shown, 0, shown_len as usize, reply.shown))
            .ok_or_else(Failure::channel_overwritten)?;
        let shown_dropped = header.shown_dropped.load(Relaxed) != 0;
        let status = header.status.load(Relaxed);
        self.is_asking = status == status::ASKING;
        reply.conclude(status, shown_dropped, &self.policy)
    }
}
