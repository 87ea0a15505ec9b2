//! The processes that descend from the soak, which are the only ones that it signals.

use std::fs;

use anyhow::Result;
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};

pub struct Process {
    pub id: u32,
    pub name: String,
    parent: u32,
    /// In ticks since the machine started. With the id, it names one process for good.
    born: u64,
}

impl Process {
    fn read(id: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let (name, rest) = stat.split_once('(')?.1.rsplit_once(") ")?;
        let fields: Vec<&str> = rest.split(' ').collect();
        let (parent, born) = (fields.get(1)?.parse().ok()?, fields.get(19)?.parse().ok()?);
        Some(Self { id, name: name.to_owned(), parent, born })
    }

    pub fn pid(&self) -> Option<Pid> {
        Pid::from_raw(self.id as i32)
    }

    /// Returns whether it was still there. Another process that has taken its id is left alone.
    pub fn signal(&self, signal: Signal) -> bool {
        let handle = self.pid().and_then(|pid| pidfd_open(pid, PidfdFlags::empty()).ok());
        let is_the_same = Self::read(self.id).is_some_and(|now| now.born == self.born);
        is_the_same && handle.is_some_and(|handle| pidfd_send_signal(handle, signal).is_ok())
    }
}

/// Zombies too, each after its parent.
pub fn descendants(ancestor: u32) -> Result<Vec<Process>> {
    let ids = fs::read_dir("/proc")?
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut others: Vec<_> = ids.filter_map(Process::read).collect();
    let (mut found, mut parents) = (Vec::new(), vec![ancestor]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.id);
            found.push(child);
        }
    }
    Ok(found)
}

/// A process that has not been reaped, with its descendants.
pub fn tree(root: u32) -> Result<Vec<Process>> {
    Ok(Process::read(root).into_iter().chain(descendants(root)?).collect())
}
