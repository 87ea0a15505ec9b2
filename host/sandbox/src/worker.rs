//! The host's handle on one worker process.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, WaitStatus, kill_process, waitpid};

use crate::channel::{Area, Channel, SHOWN_BYTES};
use crate::meter::{Allowance, Meter, SLICE};
use crate::protocol::{Quota, Request, status};
use crate::wait::{Arrival, may_yield};
use crate::{Sandbox, Unavailable, death, refusal};

/// Why a worker gave no answer. It is of no further use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    /// It may quote the plugin, so it is not yet fit for a terminal.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Refused,
    Panic,
    Crash,
    Timeout,
    Memory,
    Forbidden,
    Illegal,
    Cancelled,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into() }
    }

    pub(crate) fn out_of_memory(limit: u64) -> Self {
        Self::new(FailureKind::Memory, format!("it needed more than {} MiB of memory", limit >> 20))
    }

    pub(crate) fn scribbled() -> Self {
        Self::new(
            FailureKind::Illegal,
            "it overwrote its channel to Agon, perhaps by a stray pointer",
        )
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

/// Dropping it kills and reaps the process.
pub struct Worker {
    pid: Pid,
    ended: Option<WaitStatus>,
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
    _sandbox: Sandbox,
}

impl Worker {
    /// Waits until a new worker has confined itself. No plugin code has run by then, so this is the
    /// one reply that can be believed.
    pub(crate) fn adopt(
        sandbox: Sandbox,
        pid: Pid,
        channel: Channel,
        quota: Quota,
    ) -> Result<Self, Unavailable> {
        let mut worker = Self {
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
            _sandbox: sandbox,
        };
        let allowance = Allowance { call: Some(Duration::from_secs(10)), budget: None };
        let [action, shown, log] = &mut <[Vec<u8>; 3]>::default();
        let reply = Reply { action, shown, log, warnings: &mut Vec::new() };
        match worker.wait(&allowance, &AtomicBool::new(false), reply) {
            Ok(()) => Ok(worker),
            Err(Failure { kind: FailureKind::Refused, cause }) => {
                Err(Unavailable::Confinement(cause))
            }
            Err(failure) => Err(std::io::Error::other(failure.cause).into()),
        }
    }

    /// Hands over a request without waiting. One too large for the channel is cut short, which the
    /// worker reports.
    pub fn post(&mut self, request: Request) {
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

    /// Waits for the answer to the last request.
    pub fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &AtomicBool,
        mut reply: Reply,
    ) -> Result<(), Failure> {
        let arrival = self.await_reply(allowance, cancel);
        let output = self.read_output(&mut reply);
        if let Some(status) = self.ended {
            let words = self.channel.header().last_words.load(Relaxed);
            return Err(death::explain(status, words, self.quota.memory_bytes, reply.log));
        }
        arrival?;
        output.ok_or_else(Failure::scribbled)?;
        self.read_answer(&mut reply)
    }

    /// The CPU time of the last call as the host measured it, or zero if it was under a millisecond.
    pub fn measured_time(&self) -> Duration {
        self.meter.call_cpu()
    }

    /// The worker's own finer figure, when recording. It is for display only.
    pub fn claimed_time(&self) -> Duration {
        Duration::from_micros(self.channel.header().think_micros.load(Relaxed).into())
    }

    /// Starts counting [`Allowance::budget`] from now.
    pub fn reset_budget(&mut self) {
        self.meter.reset_budget();
    }

    /// Returns when the reply is there, the worker has ended, or a limit is passed.
    fn await_reply(&mut self, allowance: &Allowance, cancel: &AtomicBool) -> Result<(), Failure> {
        let mut arrival = match self.expect_quick {
            true => self.channel.header().reply.yield_for(self.message),
            false => self.channel.header().reply.check(self.message),
        };
        loop {
            if cancel.load(Relaxed) {
                return Err(Failure::new(FailureKind::Cancelled, "cancelled"));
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
                self.ended =
                    waitpid(Some(self.pid), WaitOptions::NOHANG).ok().flatten().map(|it| it.1);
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
            let notice = format!("printed more than {} KiB; the rest is dropped", log_len >> 10);
            reply.log.extend_from_slice(format!("\n[Agon: the agent {notice}]\n").as_bytes());
            reply.warnings.push(notice);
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
        if header.shown_dropped.load(Relaxed) != 0 {
            let kib = SHOWN_BYTES >> 10;
            reply
                .warnings
                .push(format!("showed more than {kib} KiB in one call; the rest is dropped"));
        }
        let reason = || String::from_utf8_lossy(reply.action);
        Err(match header.status.load(Relaxed) {
            status::DONE => return Ok(()),
            status::REFUSED => Failure::new(FailureKind::Refused, reason()),
            status::PANICKED => {
                Failure::new(FailureKind::Panic, format!("it panicked: {}", reason()))
            }
            status::OVERSIZED => {
                let cause =
                    format!("its reply is over the {} KiB limit", self.quota.reply_bytes >> 10);
                Failure::new(FailureKind::Illegal, cause)
            }
            _ => Failure::scribbled(),
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Until it is reaped, the id cannot have passed to another process.
        if self.ended.is_none() {
            kill_process(self.pid, Signal::KILL).ok();
            retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty())).ok();
        }
    }
}
