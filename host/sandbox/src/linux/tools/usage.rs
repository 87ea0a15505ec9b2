//! Measures all of a tool's processes, and its folder, from outside.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use rustix::process::Pid;

use crate::tool_policy::{Breach, ToolPolicy};

pub(super) fn is_in_group(process: libc::pid_t, leader: Pid) -> bool {
    // SAFETY: it takes no pointer. `rustix` cannot express the group 0 of a kernel thread.
    unsafe { libc::getpgid(process) == leader.as_raw_pid() }
}

/// The processes of a group, at one moment.
#[derive(Default)]
pub(super) struct Group {
    /// The folder in `/proc` of each one that has not ended.
    living: Vec<PathBuf>,
    pub tasks: u64,
    memory_bytes: u64,
}

impl Group {
    pub fn led_by(leader: Pid) -> io::Result<Self> {
        let mut group = Self::default();
        for entry in fs::read_dir("/proc")? {
            let entry = entry?;
            let id = entry.file_name().to_str().and_then(|name| name.parse().ok());
            if id.is_some_and(|process| is_in_group(process, leader)) {
                group.add(entry.path());
            }
        }
        Ok(group)
    }

    /// A process that ends meanwhile counts for nothing.
    fn add(&mut self, process: PathBuf) {
        let threads = fs::read_dir(process.join("task")).into_iter().flatten().flatten();
        let threads: Vec<_> = threads.map(|thread| thread.path()).collect();
        self.tasks += threads.len() as u64;
        // The first thread may have ended before the others, and then shows no memory or files.
        for thread in threads {
            let status = fs::read(thread.join("status")).unwrap_or_default();
            let status = String::from_utf8_lossy(&status);
            let kib = |key: &str| {
                let line = status.lines().find_map(|line| line.strip_prefix(key))?;
                line.trim().strip_suffix(" kB")?.parse::<u64>().ok()
            };
            if let Some(private) = kib("RssAnon:") {
                let others = ["VmPTE:", "VmSwap:"].into_iter().filter_map(kib).sum::<u64>();
                self.memory_bytes += (private + others) << 10;
                self.living.push(thread);
                return;
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        self.living.is_empty()
    }

    pub fn breach(&self, policy: &ToolPolicy) -> io::Result<Option<Breach>> {
        if self.memory_bytes > policy.memory_bytes {
            return Ok(Some(Breach::Memory(policy.memory_bytes)));
        }
        let mut disk = DiskUse::default();
        for process in &self.living {
            let open_files = fs::read_dir(process.join("fd")).into_iter().flatten().flatten();
            for file in open_files.filter_map(|file| fs::metadata(file.path()).ok()) {
                // A deleted file keeps its room while it is open.
                if file.is_file() && file.nlink() == 0 {
                    disk.add(&file);
                }
            }
        }
        for entry in walkdir::WalkDir::new(&policy.own_folder) {
            match entry.and_then(|entry| entry.metadata()).map_err(io::Error::from) {
                Ok(file) => disk.add(&file),
                Err(error) => match error.kind() {
                    ErrorKind::NotFound | ErrorKind::NotADirectory => {}
                    ErrorKind::InvalidFilename => return Ok(Some(Breach::Depth)),
                    _ => return Err(error),
                },
            }
            if disk.bytes > policy.disk_bytes {
                return Ok(Some(Breach::Disk(policy.disk_bytes)));
            }
            if disk.names > policy.files {
                return Ok(Some(Breach::Files(policy.files)));
            }
        }
        Ok(None)
    }
}

#[derive(Default)]
struct DiskUse {
    bytes: u64,
    names: u64,
    /// Cargo gives one file several names.
    counted: HashSet<u64>,
}

impl DiskUse {
    fn add(&mut self, file: &Metadata) {
        self.names += 1;
        if self.counted.insert(file.ino()) {
            self.bytes += file.len().max(file.blocks() * 512);
        }
    }
}
