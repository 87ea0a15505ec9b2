//! Runs the real binary, and measures it from outside.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Measured {
    pub result: Value,
    pub wall_seconds: f64,
    /// The host's, the zygote's and every worker's together.
    pub cpu_seconds: f64,
    pub host_peak_mib: f64,
    /// The most that all processes held at one time. A page that they share counts for each.
    #[allow(dead_code, reason = "not every benchmark prints it")]
    pub all_peak_mib: f64,
    /// The most that any one worker held.
    #[allow(dead_code, reason = "not every benchmark prints it")]
    pub worker_peak_mib: f64,
}

impl Measured {
    /// In a tournament. An agent that fails early would make it look fast.
    pub fn faults(&self) -> u64 {
        let standings = self.result["standings"].as_array().into_iter().flatten();
        standings.filter_map(|standing| standing["faults"].as_u64()).sum()
    }
}

/// Runs a command line, split at spaces, with `--json`.
pub fn measure(home: &Path, line: &str) -> Result<Measured> {
    let printed = home.join("result.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_agon"));
    command.args(line.split_whitespace()).arg("--json").arg("--home").arg(home);
    command.stdin(Stdio::null()).stdout(std::fs::File::create(&printed)?);

    let (cpu_before, started) = (children_cpu_seconds()?, Instant::now());
    let mut child = command.spawn()?;
    let host = child.id().to_string();
    let (status, wall, [host_peak_mib, all_peak_mib, worker_peak_mib]) =
        std::thread::scope(|scope| {
            let watcher = scope.spawn(|| peaks_until_it_ends(&host));
            (child.wait(), started.elapsed(), watcher.join().unwrap_or([f64::NAN; 3]))
        });
    ensure!(status?.success(), "`agon {line}` failed");
    Ok(Measured {
        result: serde_json::from_slice(&std::fs::read(printed)?)?,
        wall_seconds: wall.as_secs_f64(),
        cpu_seconds: children_cpu_seconds()? - cpu_before,
        host_peak_mib,
        all_peak_mib,
        worker_peak_mib,
    })
}

/// The host's own peak, that of all processes, and any other's. Zygotes and workers are all its children.
fn peaks_until_it_ends(host: &str) -> [f64; 3] {
    let (mut own, mut all, mut worker) = (0.0, 0.0, 0.0);
    while let Some(peak) = status_mib(host, "VmHWM:") {
        let threads =
            std::fs::read_dir(format!("/proc/{host}/task")).into_iter().flatten().flatten();
        let children =
            threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children")));
        let children: String = children.collect();
        let processes = children.split_whitespace().chain([host]);
        own = peak;
        let peaks = children.split_whitespace().filter_map(|id| status_mib(id, "VmHWM:"));
        worker = peaks.fold(worker, f64::max);
        all = f64::max(all, processes.filter_map(|id| status_mib(id, "VmRSS:")).sum());
        std::thread::sleep(Duration::from_millis(50));
    }
    [own, all, worker]
}

fn status_mib(process: &str, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(kib.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn children_cpu_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit_once(") ").context("/proc/self/stat has no name")?.1.split(' ');
    let ticks: f64 = fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<_, _>>()?;
    Ok(ticks / rustix::param::clock_ticks_per_second() as f64)
}
