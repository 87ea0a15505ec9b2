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
}

/// Runs a command line, split at spaces, with `--json`.
pub fn measure(home: &Path, line: &str) -> Result<Measured> {
    let printed = home.join("result.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_agon"));
    command.args(line.split_whitespace()).arg("--json").arg("--home").arg(home);
    command.stdin(Stdio::null()).stdout(std::fs::File::create(&printed)?);

    let (cpu_before, started) = (children_cpu_seconds()?, Instant::now());
    let mut child = command.spawn()?;
    let status_file = format!("/proc/{}/status", child.id());
    let (status, wall, host_peak_mib) = std::thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let readings = std::iter::from_fn(|| peak_mib(&status_file));
            readings.inspect(|_| std::thread::sleep(Duration::from_millis(50))).fold(0.0, f64::max)
        });
        (child.wait(), started.elapsed(), watcher.join().unwrap_or(f64::NAN))
    });
    ensure!(status?.success(), "`agon {line}` failed");
    Ok(Measured {
        result: serde_json::from_slice(&std::fs::read(printed)?)?,
        wall_seconds: wall.as_secs_f64(),
        cpu_seconds: children_cpu_seconds()? - cpu_before,
        host_peak_mib,
    })
}

fn peak_mib(status_file: &str) -> Option<f64> {
    let status = std::fs::read_to_string(status_file).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn children_cpu_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit_once(") ").context("/proc/self/stat has no name")?.1.split(' ');
    let ticks: f64 = fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<_, _>>()?;
    Ok(ticks / rustix::param::clock_ticks_per_second() as f64)
}
