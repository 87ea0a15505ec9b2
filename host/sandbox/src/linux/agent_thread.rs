//! Measures the one thread of a Java worker that runs the agent, apart from those that compile its
//! code and collect its garbage.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::process::Pid;

use super::process_status::{State, StatusFile};

/// The thread in which the virtual machine collects garbage, while the agent's sleeps.
const COLLECTOR: &str = "VM Thread\n";

pub(super) struct AgentThread {
    status: StatusFile,
    collector: Option<StatusFile>,
    /// No clock of another process's thread can be read, and this can. Some kernels lack it.
    schedule: Option<File>,
    /// Its CPU time: at the last reading, at most when the call began, and when the budget did.
    cpu: Duration,
    cpu_at_post: Duration,
    cpu_at_budget: Duration,
}

impl AgentThread {
    /// The worker must still be dumpable, and must have run none of the agent.
    pub fn open(pid: Pid, thread: u32) -> io::Result<Self> {
        let threads = std::path::PathBuf::from(format!("/proc/{}/task", pid.as_raw_nonzero()));
        let own = threads.join(thread.to_string());
        let mut all = fs::read_dir(&threads)?.flatten().map(|entry| entry.path());
        let collector = all.find(|folder| {
            fs::read_to_string(folder.join("comm")).is_ok_and(|name| name == COLLECTOR)
        });
        let mut opened = Self {
            status: StatusFile::of_thread(&own)?,
            collector: collector.as_deref().map(StatusFile::of_thread).transpose()?,
            schedule: File::open(own.join("schedstat")).ok(),
            cpu: Duration::ZERO,
            cpu_at_post: Duration::ZERO,
            cpu_at_budget: Duration::ZERO,
        };
        opened.read_clock();
        if opened.cpu.is_zero() {
            opened.schedule = None;
        }
        Ok(opened)
    }

    /// A thread that has ended keeps its last reading.
    pub fn read_clock(&mut self) {
        let mut line = [0; 80];
        let nanos = self.schedule.as_ref().and_then(|file| {
            let len = file.read_at(&mut line, 0).ok()?;
            str::from_utf8(&line[..len]).ok()?.split(' ').next()?.parse().ok()
        });
        self.cpu = nanos.map_or(self.cpu, Duration::from_nanos);
    }

    pub fn start_call(&mut self, since_reading: Duration) {
        self.cpu_at_post = self.cpu + since_reading;
    }

    pub fn reset_budget(&mut self) {
        self.cpu_at_budget = self.cpu;
    }

    /// Its part of what the whole process has used in this call.
    pub fn share_of_call(&self, whole: Duration) -> Duration {
        self.share_since(self.cpu_at_post, whole)
    }

    pub fn share_of_budget(&self, whole: Duration) -> Duration {
        self.share_since(self.cpu_at_budget, whole)
    }

    fn share_since(&self, start: Duration, whole: Duration) -> Duration {
        if self.schedule.is_some() { whole.min(self.cpu.saturating_sub(start)) } else { whole }
    }

    /// Waiting for the collector is not sleep.
    pub fn state(&self) -> State {
        let state_of = |file: &StatusFile| file.read().map_or(State::HeldUp, |read| read.state);
        let collects =
            || self.collector.as_ref().is_some_and(|file| state_of(file) != State::Asleep);
        // The collector is asked on both sides, since it may start or finish in between.
        let collected = collects();
        match state_of(&self.status) {
            State::Asleep if collected || collects() => State::HeldUp,
            state => state,
        }
    }
}
