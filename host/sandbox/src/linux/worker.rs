//! The host's end of a confined worker's channel.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::channel::{Area, Channel};
use super::meter::Meter;
use super::refusal;
use super::wait::{Arrival, may_yield};
use super::zygote::Parent;
use crate::allowance::SLICE;
use crate::{Allowance, Failure, Quota, Reply, Request, Worker};

pub(super) struct Confined {
    pid: Pid,
    ended: Option<ExitStatus>,
    channel: Channel,
    quota: Quota,
    meter: Meter,

    /// The number of the last request. The worker's first reply, "ready", answers none.
    message: u32,
    /// Decisions are worth yielding for; loading is not.
    expect_quick: bool,
    /// While it plays a whole match, how many calls it was last seen to have made.
    calls_seen: Option<u32>,
    request: Vec<u8>,
    log_read: usize,
    log_cut: bool,
    refusals_read: usize,
    /// Its parent thread must outlive this process.
    _parent: Parent,
}

impl Worker for Confined {
    fn post(&mut self, request: Request) {
        self.expect_quick = matches!(request, Request::Decide { .. });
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
        cancel: &AtomicBool,
        mut reply: Reply,
    ) -> Result<(), Failure> {
        let arrival = self.await_reply(allowance, cancel);
        let output = self.read_output(&mut reply);
        if let Some(status) = self.ended {
            let words = self.channel.header().last_words.load(Relaxed);
            return Err(Failure::of_death(status, words, &self.quota, reply.log));
        }
        arrival?;
        output.ok_or_else(Failure::scribbled)?;
        self.read_answer(&mut reply)
    }

    fn measured_time(&self) -> Duration {
        self.meter.call_cpu()
    }

    fn claimed_time(&self) -> Duration {
        Duration::from_micros(self.channel.header().think_micros.load(Relaxed).into())
    }

    fn reset_budget(&mut self) {
        self.meter.reset_budget();
    }
}

impl Confined {
    pub fn adopt(parent: Parent, pid: Pid, channel: Channel, quota: Quota) -> Self {
        Self {
            pid,
            ended: None,
            channel,
            quota,
            meter: Meter::new(pid, quota.memory_bytes),

            message: 1,
            expect_quick: false,
            calls_seen: None,
            request: Vec::new(),
            log_read: 0,
            log_cut: false,
            refusals_read: 0,
            _parent: parent,
        }
    }

    /// Returns when the reply is there, the worker has ended, or a limit is passed.
    fn await_reply(&mut self, allowance: &Allowance, cancel: &AtomicBool) -> Result<(), Failure> {
        let mut arrival = match self.expect_quick {
            true => self.channel.header().reply.yield_for(self.message),
            false => self.channel.header().reply.check(self.message),
        };
        loop {
            if cancel.load(Relaxed) {
                return Err(Failure::cancelled());
            }
            match arrival {
                Arrival::Arrived => {
                    self.note_progress();
                    return self.meter.check(allowance, false);
                }
                Arrival::Garbled => return Err(Failure::scribbled()),
                Arrival::NotYet => {
                    arrival = self.channel.header().reply.sleep(self.message, Some(SLICE))
                }
            }
            if arrival == Arrival::NotYet {
                let ended = waitpid(Some(self.pid), WaitOptions::NOHANG).ok().flatten();
                self.ended = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
                if self.ended.is_some() {
                    return Ok(());
                }
                self.note_progress();
                self.meter.check(allowance, true)?;
            }
        }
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
        if !self.log_cut && log_len == self.quota.log_bytes && header.log_dropped.load(Relaxed) != 0
        {
            self.log_cut = true;
            reply.note_log_cut(&self.quota);
        }
        let refusals = header.refusal_count.load(Relaxed) as usize;
        let new = header.refusals.get(self.refusals_read..refusals)?;
        reply.warnings.extend(new.iter().map(refusal::describe));
        self.refusals_read = refusals;
        Some(())
    }

    fn read_answer(&self, reply: &mut Reply) -> Result<(), Failure> {
        let header = self.channel.header();
        let [action_len, shown_len] =
            [&header.reply_len, &header.shown_len].map(|len| len.load(Relaxed));
        self.channel
            .read(Area::Reply, 0, action_len as usize, reply.action)
            .and_then(|()| self.channel.read(Area::Shown, 0, shown_len as usize, reply.shown))
            .ok_or_else(Failure::scribbled)?;
        let shown_dropped = header.shown_dropped.load(Relaxed) != 0;
        reply.conclude(header.status.load(Relaxed), shown_dropped, &self.quota)
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        // Until it is reaped, the id cannot have passed to another process.
        if self.ended.is_none() {
            kill_process(self.pid, Signal::KILL).ok();
            retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty())).ok();
        }
    }
}
