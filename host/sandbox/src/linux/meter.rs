//! Measures a worker's time and memory from outside.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::{Pid, getpriority_process};
use rustix::time::{ClockId, clock_gettime};

use super::agent_thread::AgentThread;
use super::process_status::{State, StatusFile};
use crate::allowance::{LONGEST_STOP, SLICE, Usage};
use crate::{Allowance, Failure, FailureKind, Overrun};

/// The CPU clock costs a tenth of a decision to read, so a reading this recent is reused.
const FRESH: Duration = Duration::from_millis(1);
/// At the slowest timer rate that kernels are built with.
const TWO_TICKS: Duration = Duration::from_millis(20);
/// An agent could learn to dodge the ticks, so a worker is forgiven no more than this.
const MOST_FORGIVEN: Duration = Duration::from_secs(2);
/// A wait this long brings the next sample forward. Quick decisions are spared the short timer.
const NOTABLE_WAIT: Duration = Duration::from_micros(500);
/// How long the host competes with an overdue worker for the CPU.
const RACE: Duration = Duration::from_millis(500);

pub(crate) struct Meter {
    pid: Pid,
    status: StatusFile,
    /// Where a worker has several threads, the one whose time counts.
    thread: Option<AgentThread>,
    memory_bytes: u64,
    /// The memory that an interpreter had taken before the worker was forked from it.
    pub inherited_bytes: u64,
    /// As of the last inspection.
    pub memory_in_use: Option<u64>,
    /// The last reading of the worker's CPU clock, and when it was taken.
    cpu: Duration,
    read_at: Instant,
    /// The last readings of both clocks, and what has been taken off the exact one.
    raw: (Duration, Duration),
    forgiven: Duration,
    clock_failed: bool,
    inspected_at: Instant,
    /// The waiting that the next sample stands for, over however many calls, and its last part.
    unsampled: Duration,
    last_wait: Duration,
    budget: Budget,
    call: Call,
}

struct Budget {
    started_at: Instant,
    cpu_at_start: Duration,
    seen_asleep: Duration,
}

struct Call {
    posted_at: Instant,
    /// The most that the CPU clock can have shown at that moment, so no agent is overcharged.
    cpu_at_post: Duration,
    asleep: Duration,
    stopped: Duration,
    /// Neither asleep nor stopped.
    waited: Duration,
}

impl Call {
    fn new(posted_at: Instant, cpu_at_post: Duration) -> Self {
        let zero = Duration::ZERO;
        Self { posted_at, cpu_at_post, asleep: zero, stopped: zero, waited: zero }
    }
}

impl Meter {
    /// It fails if the worker cannot be measured. Call it before the worker's first request.
    pub fn new(pid: Pid, memory_bytes: u64) -> io::Result<Self> {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Ok(Self {
            pid,
            status: StatusFile::open(pid)?,
            thread: None,
            memory_bytes,
            inherited_bytes: 0,
            memory_in_use: None,
            cpu: zero,
            read_at: now,
            raw: (zero, zero),
            forgiven: zero,
            clock_failed: false,
            inspected_at: now,
            unsampled: zero,
            last_wait: zero,
            budget: Budget { started_at: now, cpu_at_start: zero, seen_asleep: zero },
            call: Call::new(now, zero),
        })
    }

    /// From now on only this thread's time counts against a call. Call it before the first request.
    pub fn charge_only(&mut self, thread: u32) -> io::Result<()> {
        self.thread = Some(AgentThread::open(self.pid, thread)?);
        Ok(())
    }

    pub fn start_call(&mut self, now: Instant) {
        if now - self.read_at > FRESH {
            self.read_clock(now);
        }
        self.call = Call::new(now, self.cpu + (now - self.read_at));
        if let Some(thread) = &mut self.thread {
            thread.start_call(now - self.read_at);
        }
    }

    pub fn reset_budget(&mut self) {
        let now = Instant::now();
        self.read_clock(now);
        if let Some(thread) = &mut self.thread {
            thread.reset_budget();
        }
        self.unsampled = Duration::ZERO;
        self.budget =
            Budget { started_at: now, cpu_at_start: self.cpu, seen_asleep: Duration::ZERO };
    }

    /// The CPU time of the current call, or zero if it has been too short to measure.
    pub fn call_cpu(&self) -> Duration {
        let whole = self.cpu.saturating_sub(self.call.cpu_at_post);
        self.thread.as_ref().map_or(whole, |thread| thread.share_of_call(whole))
    }

    /// The CPU time since the budget began, as of the last reading.
    pub fn budget_cpu(&self) -> Duration {
        let whole = self.process_budget_cpu();
        self.thread.as_ref().map_or(whole, |thread| thread.share_of_budget(whole))
    }

    fn process_budget_cpu(&self) -> Duration {
        self.cpu.saturating_sub(self.budget.cpu_at_start)
    }

    /// Runs `wait`, which sleeps until the worker answers or for at most the time that it is given.
    /// If there is no answer by then, a [`sample`](Self::sample) is due.
    pub fn time_wait<T>(&mut self, wait: impl FnOnce(Duration) -> T) -> T {
        if self.unsampled >= SLICE {
            self.unsampled = Duration::ZERO;
        }
        let began = Instant::now();
        let outcome = wait(SLICE - self.unsampled);
        // A longer wait means that the host itself was stopped or starved.
        self.last_wait = began.elapsed().min(2 * SLICE);
        if self.last_wait >= NOTABLE_WAIT || !self.unsampled.is_zero() {
            self.unsampled += self.last_wait;
        }
        outcome
    }

    /// Puts the waiting since the last sample down to what the worker is doing now, and checks every
    /// limit.
    pub fn sample(
        &mut self,
        allowance: &Allowance,
        admitted_sleep: Duration,
        has_answered: impl FnOnce() -> bool,
    ) -> Result<(), Failure> {
        let stands_for = std::mem::take(&mut self.unsampled).max(self.last_wait);
        let state = self.inspect(Instant::now())?;
        match state {
            // It sleeps between calls too.
            _ if has_answered() => {}
            State::Asleep => {
                self.call.asleep += self.last_wait;
                self.budget.seen_asleep += stands_for;
            }
            State::Stopped => self.call.stopped += self.last_wait,
            State::Runnable | State::HeldUp => self.call.waited += self.last_wait,
        }
        if self.call.stopped > LONGEST_STOP {
            return Err(Failure::stopped());
        }
        if allowance.is_overdue(self.call.waited) {
            self.call.waited = Duration::ZERO;
            self.race()?;
        }
        self.check_time(allowance, admitted_sleep)
    }

    /// Checks every limit that the wall clock says could have been passed. `admitted_sleep` is the
    /// worker's own figure since the budget began, which can only count against it.
    pub fn check(
        &mut self,
        allowance: &Allowance,
        admitted_sleep: Duration,
    ) -> Result<(), Failure> {
        let now = Instant::now();
        let inspection_due = now - self.inspected_at >= SLICE;
        if !inspection_due && now - self.call.posted_at <= FRESH {
            return Ok(());
        }
        if inspection_due {
            self.inspect(now)?;
        }
        self.check_time(allowance, admitted_sleep)
    }

    fn check_time(
        &mut self,
        allowance: &Allowance,
        admitted_sleep: Duration,
    ) -> Result<(), Failure> {
        let now = Instant::now();
        self.read_clock(now);
        if self.clock_failed {
            return Err(Failure::machine("the CPU time of an agent's process cannot be measured"));
        }
        let asleep = admitted_sleep.min(now - self.budget.started_at).max(self.budget.seen_asleep);
        // Other threads run a Java agent's finalizers, so they have a budget too, of the same size.
        let of_other_threads = self.process_budget_cpu() - self.budget_cpu();
        allowance.check(&Usage {
            call_cpu: self.call_cpu(),
            call_asleep: self.call.asleep,
            of_budget: of_other_threads.max(self.budget_cpu() + asleep),
        })
    }

    /// Checks the worker's real use of memory, and gives its state.
    fn inspect(&mut self, now: Instant) -> Result<State, Failure> {
        self.inspected_at = now;
        let reading = self.status.read().map_err(|why| {
            Failure::machine(format!("an agent's process cannot be measured: {why}"))
        })?;
        self.memory_in_use = reading.memory_bytes;
        if reading.memory_bytes.is_some_and(|used| used > self.memory_bytes + self.inherited_bytes)
        {
            return Err(Failure::out_of_memory(self.memory_bytes));
        }
        Ok(self.thread.as_ref().map_or(reading.state, AgentThread::state))
    }

    /// Tells a worker that gives its turns on the CPU away from one that a busy machine holds up, by
    /// what this thread gets when it wants the CPU as well. One that gets its share may go on.
    fn race(&mut self) -> Result<(), Failure> {
        let own_cpu =
            || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
        let started = Instant::now();
        self.read_clock(started);
        let (ours_before, theirs_before) = (own_cpu(), self.cpu);
        while started.elapsed() < RACE {}
        self.read_clock(Instant::now());
        let (ours, theirs) = (own_cpu() - ours_before, self.cpu.saturating_sub(theirs_before));
        let state = self.inspect(Instant::now())?;
        let is_fair = getpriority_process(Some(self.pid)) == getpriority_process(None);
        if is_fair && state == State::Runnable && ours > TWO_TICKS && theirs < ours / 8 {
            let cause = "it kept giving up the CPU, and gave no answer";
            return Err(Failure::new(FailureKind::Timeout(Overrun::Blocked), cause));
        }
        if theirs.is_zero() && state != State::Asleep {
            return Err(Failure::starved());
        }
        Ok(())
    }

    /// When a virtual machine is paused, the pause is added to the CPU time of whichever process was
    /// running. No timer tick falls in it, so CPU time that the ticks do not bear out is forgiven.
    pub fn read_clock(&mut self, now: Instant) {
        if let (Some(exact), Some(ticked)) = (self.clock(Clock::Exact), self.clock(Clock::Ticked)) {
            let (exact_before, ticked_before) = std::mem::replace(&mut self.raw, (exact, ticked));
            let borne_out = ticked.saturating_sub(ticked_before) + TWO_TICKS;
            let paused = exact.saturating_sub(exact_before).saturating_sub(borne_out);
            self.forgiven = MOST_FORGIVEN.min(self.forgiven + paused);
            self.cpu = exact.saturating_sub(self.forgiven);
        } else {
            self.clock_failed = true;
        }
        if let Some(thread) = &mut self.thread {
            thread.read_clock();
        }
        self.read_at = now;
    }

    fn clock(&self, clock: Clock) -> Option<Duration> {
        // The form of id that `clock_getcpuclockid` gives, without its system call.
        let id = (!self.pid.as_raw_nonzero().get() << 3) | clock as i32;
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is a valid place for the result.
        let failed = unsafe { libc::clock_gettime(id, &mut time) } != 0;
        (!failed).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

/// The kernel's two accounts of a process's CPU time.
#[derive(Clone, Copy)]
enum Clock {
    Ticked = 0,
    Exact = 2,
}
