//! The life of a process that the zygote forked for the host, whatever is said to it.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::zygote::{ForkServer, ParentThread};
use crate::policy::Launch;

/// Dropping it kills and reaps the process.
pub(super) struct ForkedProcess {
    pid: Pid,
    exit_status: Option<ExitStatus>,
    /// The thread must outlive the process.
    _parent: ParentThread,
}

impl ForkedProcess {
    pub fn start(server: &ForkServer, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Self> {
        let pid = server.fork(launch, files)?;
        tracing::trace!(%pid, "forked a worker");
        Ok(Self { pid, exit_status: None, _parent: server.parent.clone() })
    }

    pub fn pid(&self) -> Pid {
        self.pid
    }

    /// How it ended, if [`has_ended`](Self::has_ended) has found that it did.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.exit_status
    }

    /// Asks the kernel without waiting, and reaps the process if it has ended.
    pub fn has_ended(&mut self) -> bool {
        if self.exit_status.is_none() {
            match waitpid(Some(self.pid), WaitOptions::NOHANG) {
                Ok(Some((_, status))) => {
                    self.exit_status = Some(ExitStatus::from_raw(status.as_raw()));
                }
                Ok(None) => {}
                Err(error) => tracing::debug!(pid = %self.pid, %error, "cannot ask after a worker"),
            }
        }
        self.exit_status.is_some()
    }
}

impl Drop for ForkedProcess {
    fn drop(&mut self) {
        // Once it is reaped, the id may have passed to another process.
        if self.exit_status.is_some() {
            return;
        }
        if let Err(error) = kill_process(self.pid, Signal::KILL) {
            tracing::debug!(pid = %self.pid, %error, "cannot kill a worker");
        }
        if let Err(error) = retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty())) {
            tracing::debug!(pid = %self.pid, %error, "cannot reap a worker");
        }
    }
}
