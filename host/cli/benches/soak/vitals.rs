//! What this process holds, as the kernel counts it.

use std::collections::BTreeSet;
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};

use crate::family;

/// Over a run of the usual size, that is about 50 bytes for each match.
const MOST_GROWTH_MIB: f64 = 8.0;

pub struct Vitals {
    pub memory_mib: f64,
    descriptors: usize,
    threads: usize,
    /// Zombies too.
    descendants: BTreeSet<u32>,
}

/// A process that loses its parent then stays a descendant, where it is counted.
pub fn adopt_orphans() -> Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

impl Vitals {
    /// Before any match, when the zygotes are the only other processes.
    pub fn at_rest(zygotes: usize) -> Result<Self> {
        // The threads that loaded the plugins end just after they have reported.
        std::thread::sleep(Duration::from_secs(1));
        let vitals = Self::read()?;
        ensure!(
            vitals.descendants.len() == zygotes,
            "it has the processes {:?}",
            vitals.descendants
        );
        Ok(vitals)
    }

    pub fn read() -> Result<Self> {
        let status = fs::read_to_string("/proc/self/status")?;
        let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let kib: f64 = kib.context("there is no VmRSS")?.trim_end_matches("kB").trim().parse()?;
        // A machine with many cores starts further zygotes as it needs them, each with one socket.
        let mut descendants = family::descendants(std::process::id())?;
        let mut is_first = true;
        let further = descendants.extract_if(.., |process| {
            process.name == "agon-zygote" && !std::mem::take(&mut is_first)
        });
        let further = further.count();
        ensure!(further * 4 < agon_sandbox::allowed_cores().len(), "it has {further} more zygotes");
        Ok(Self {
            memory_mib: kib / 1024.0,
            descriptors: fs::read_dir("/proc/self/fd")?.count() - further,
            threads: fs::read_dir("/proc/self/task")?.count(),
            descendants: descendants.iter().map(|process| process.id).collect(),
        })
    }

    pub fn no_more_than(self, at_rest: &Self) -> Result<Self> {
        let (now, before) = (&self.descendants, &at_rest.descendants);
        ensure!(now == before, "its processes were {before:?}, and are {now:?}");
        ensure!(
            self.descriptors <= at_rest.descriptors,
            "{} descriptors are open",
            self.descriptors
        );
        ensure!(self.threads <= at_rest.threads, "{} threads are running", self.threads);
        Ok(self)
    }
}

impl fmt::Display for Vitals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { memory_mib, descriptors, threads, descendants } = self;
        write!(f, "{memory_mib:.1} MiB | {descriptors} | {threads} | {}", descendants.len())
    }
}

/// The allocator keeps more at some moments than at others, so this compares three readings at
/// each end.
pub fn check_flat(memory_mib: &[f64]) -> Result<()> {
    let early = memory_mib.iter().take(3).copied().fold(0.0, f64::max);
    let late = memory_mib.iter().rev().take(3).copied().fold(f64::MAX, f64::min);
    ensure!(late <= early + MOST_GROWTH_MIB, "memory grew from {early:.1} to {late:.1} MiB");
    Ok(())
}
