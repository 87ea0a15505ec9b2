//! What the kernel says of a worker's state and memory.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rustix::process::Pid;

/// Whether `/proc` has been found to say all that is needed, and of the right processes.
static IS_TRUSTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// On a core, or waiting for one.
    Runnable,
    Asleep,
    Stopped,
    /// Paging in, or ending.
    HeldUp,
}

pub(super) struct Reading {
    pub state: State,
    /// Page tables count, since the limit on address space does not cover them. A process that is
    /// ending has no figure.
    pub memory_bytes: Option<u64>,
    parent: Option<u64>,
}

/// A worker's `status` file. Once open it can be read even after `hidepid` has hidden the worker.
pub(super) struct StatusFile(File);

impl StatusFile {
    /// The worker must still be dumpable.
    pub fn open(pid: Pid) -> io::Result<Self> {
        let unmeasured = |why: &dyn std::fmt::Display| {
            io::Error::other(format!(
                "its time and memory cannot be measured through /proc ({why})"
            ))
        };
        let file = match File::open(format!("/proc/{}/status", pid.as_raw_nonzero())) {
            Ok(file) => Self(file),
            Err(error) if error.raw_os_error() == Some(libc::EMFILE) => return Err(error),
            Err(error) => return Err(unmeasured(&error)),
        };
        if !IS_TRUSTED.load(Relaxed) {
            let reading = file.read().map_err(|error| unmeasured(&error))?;
            if reading.parent != Some(std::process::id().into()) {
                return Err(unmeasured(&"it shows another namespace's processes"));
            }
            // A worker that could not confine itself has ended, and has no figure.
            if Self(File::open("/proc/self/status")?).read()?.memory_bytes.is_none() {
                return Err(unmeasured(&"it gives no figure for memory"));
            }
            IS_TRUSTED.store(true, Relaxed);
        }
        Ok(file)
    }

    /// `folder` is the thread's, within a worker whose own file has been opened.
    pub fn of_thread(folder: &std::path::Path) -> io::Result<Self> {
        File::open(folder.join("status")).map(Self)
    }

    pub fn read(&self) -> io::Result<Reading> {
        // The list of the user's groups comes before the figures, and can be long.
        let mut bytes = vec![0; 4096];
        loop {
            let len = self.0.read_at(&mut bytes, 0)?;
            if len < bytes.len() {
                return parse(&String::from_utf8_lossy(&bytes[..len]));
            }
            bytes.resize(len * 4, 0);
        }
    }
}

fn parse(status: &str) -> io::Result<Reading> {
    let field = |name: &str| {
        status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next())
    };
    let number = |name: &str| field(name)?.parse::<u64>().ok();
    let state = match field("State:").ok_or_else(|| io::Error::other("it gives no state"))? {
        "R" => State::Runnable,
        "S" => State::Asleep,
        "T" | "t" => State::Stopped,
        _ => State::HeldUp,
    };
    let kib: Option<u64> = ["RssAnon:", "VmSwap:", "VmPTE:"].into_iter().map(number).sum();
    Ok(Reading { state, memory_bytes: kib.map(|kib| kib << 10), parent: number("PPid:") })
}
