//! Keeps an unconfined worker's time, from the figures that it reports itself.

use std::time::{Duration, Instant};

use crate::allowance::{SLICE, Usage};

/// A worker whose CPU time stands this still is taken to be asleep.
const PROGRESS: Duration = Duration::from_millis(1);

/// The worker's CPU time: its latest figure, and the ones when the call and the budget began.
#[derive(Default)]
pub(super) struct ReportedMeter {
    cpu: Duration,
    call_start: Duration,
    /// When the call began, and the wall time from then to the latest figure.
    called_at: Option<Instant>,
    call_wall: Duration,
    budget_start: Duration,
}

/// The wall time of one wait for an answer.
pub(super) struct WaitClock {
    looked_at: Instant,
    cpu_when_awake: Duration,
    pub waited: Duration,
    pub stopped: Duration,
    asleep: Duration,
}

impl ReportedMeter {
    /// A Java worker's figure falls as it answers, by what its other threads took.
    pub fn note_report(&mut self, cpu: Duration) {
        self.cpu = self.call_start.max(self.budget_start).max(cpu);
        self.call_wall = self.called_at.map_or(Duration::MAX, |at| at.elapsed());
    }

    pub fn start_call(&mut self) {
        self.call_start = self.cpu;
        self.called_at = Some(Instant::now());
    }

    pub fn reset_budget(&mut self) {
        self.budget_start = self.cpu;
    }

    /// Windows counts CPU time in steps of 16 ms, so a quick call may seem to have taken one. It
    /// cannot have taken longer than the host waited.
    pub fn call_cpu(&self) -> Duration {
        (self.cpu - self.call_start).min(self.call_wall)
    }

    pub fn budget_cpu(&self) -> Duration {
        self.cpu - self.budget_start
    }

    pub fn start_wait(&self) -> WaitClock {
        WaitClock {
            looked_at: Instant::now(),
            cpu_when_awake: self.cpu,
            waited: Duration::ZERO,
            stopped: Duration::ZERO,
            asleep: Duration::ZERO,
        }
    }

    /// Brings the clock up to now, and says what the worker has taken.
    pub fn usage(&self, clock: &mut WaitClock, is_stopped: bool) -> Usage {
        // A longer gap means that the host itself was stopped or starved.
        let gap = std::mem::replace(&mut clock.looked_at, Instant::now()).elapsed().min(2 * SLICE);
        if is_stopped {
            clock.stopped += gap;
        } else {
            clock.waited += gap;
            clock.asleep += gap;
        }
        if self.cpu.saturating_sub(clock.cpu_when_awake) >= PROGRESS {
            clock.cpu_when_awake = self.cpu;
            clock.asleep = Duration::ZERO;
        }
        Usage { call_cpu: self.call_cpu(), call_asleep: clock.asleep, of_budget: self.budget_cpu() }
    }
}
