//! Measures a worker's time and memory from outside.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::allowance::{SLICE, Usage};
use crate::{Allowance, Failure};

/// The CPU clock costs a tenth of a decision to read, so a reading this recent is reused.
const FRESH: Duration = Duration::from_millis(1);
/// At the slowest timer rate that kernels are built with.
const TWO_TICKS: Duration = Duration::from_millis(20);
/// An agent could learn to dodge the ticks, so a worker is forgiven no more than this.
const MOST_FORGIVEN: Duration = Duration::from_secs(2);

pub(crate) struct Meter {
    pid: Pid,
    memory_bytes: u64,
    /// The memory that an interpreter had taken before the worker was forked from it.
    pub inherited_bytes: u64,
    /// The last reading of the worker's CPU clock, and when it was taken.
    cpu: Duration,
    read_at: Instant,
    /// The last readings of both clocks, and what has been taken off the exact one.
    raw: (Duration, Duration),
    forgiven: Duration,
    inspected_at: Instant,
    budget_start: Duration,
    asleep_in_budget: Duration,
    call: Call,
}

struct Call {
    posted_at: Instant,
    /// The most that the CPU clock can have shown at that moment, so no agent is overcharged.
    cpu_at_post: Duration,
    asleep: Duration,
    waited: Duration,
}

impl Call {
    fn new(posted_at: Instant, cpu_at_post: Duration) -> Self {
        Self { posted_at, cpu_at_post, asleep: Duration::ZERO, waited: Duration::ZERO }
    }
}

impl Meter {
    pub fn new(pid: Pid, memory_bytes: u64) -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self {
            pid,
            memory_bytes,
            inherited_bytes: 0,
            cpu: zero,
            read_at: now,
            raw: (zero, zero),
            forgiven: zero,
            inspected_at: now,
            budget_start: zero,
            asleep_in_budget: zero,
            call: Call::new(now, zero),
        }
    }

    pub fn start_call(&mut self, now: Instant) {
        if now - self.read_at > FRESH {
            self.read_clock(now);
        }
        self.call = Call::new(now, self.cpu + (now - self.read_at));
    }

    pub fn reset_budget(&mut self) {
        self.read_clock(Instant::now());
        (self.budget_start, self.asleep_in_budget) = (self.cpu, Duration::ZERO);
    }

    /// The CPU time of the current call, or zero if it has been too short to measure.
    pub fn call_cpu(&self) -> Duration {
        self.cpu.saturating_sub(self.call.cpu_at_post)
    }

    /// Checks every limit that the wall clock says could have been passed.
    pub fn check(&mut self, allowance: &Allowance, waiting: bool) -> Result<(), Failure> {
        let now = Instant::now();
        let inspection_due = now - self.inspected_at >= SLICE;
        if !inspection_due && now - self.call.posted_at <= FRESH {
            return Ok(());
        }
        self.read_clock(now);
        if inspection_due {
            // A longer gap means that the host itself was stopped or starved.
            let gap = (now - self.inspected_at.max(self.call.posted_at)).min(2 * SLICE);
            self.inspected_at = now;
            self.inspect(if waiting { gap } else { Duration::ZERO })?;
        }
        allowance.check(&Usage {
            call_cpu: self.call_cpu(),
            call_asleep: self.call.asleep,
            call_waited: self.call.waited,
            of_budget: self.cpu.saturating_sub(self.budget_start) + self.asleep_in_budget,
        })
    }

    /// Samples whether the worker sleeps, and its real use of memory. Page tables count, since the
    /// limit on address space does not cover them.
    fn inspect(&mut self, waited: Duration) -> Result<(), Failure> {
        let status = std::fs::read(format!("/proc/{}/status", self.pid.as_raw_nonzero()));
        let status = String::from_utf8_lossy(status.as_deref().unwrap_or_default());
        let field = |name: &str| {
            status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next())
        };
        self.call.waited += waited;
        // A worker that is runnable or paging in is held up by the machine, not by itself.
        if !matches!(field("State:"), Some("R" | "D")) {
            self.call.asleep += waited;
            self.asleep_in_budget += waited;
        }
        let kib = |name| field(name).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0);
        if (kib("RssAnon:") + kib("VmSwap:") + kib("VmPTE:")) << 10
            > self.memory_bytes + self.inherited_bytes
        {
            return Err(Failure::out_of_memory(self.memory_bytes));
        }
        Ok(())
    }

    /// When a virtual machine is paused, the pause is added to the CPU time of whichever process was
    /// running. No timer tick falls in it, so CPU time that the ticks do not bear out is forgiven.
    fn read_clock(&mut self, now: Instant) {
        if let (Some(exact), Some(ticked)) = (self.clock(Clock::Exact), self.clock(Clock::Ticked)) {
            let (exact_before, ticked_before) = std::mem::replace(&mut self.raw, (exact, ticked));
            let borne_out = ticked.saturating_sub(ticked_before) + TWO_TICKS;
            let paused = exact.saturating_sub(exact_before).saturating_sub(borne_out);
            self.forgiven = MOST_FORGIVEN.min(self.forgiven + paused);
            self.cpu = exact.saturating_sub(self.forgiven);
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
