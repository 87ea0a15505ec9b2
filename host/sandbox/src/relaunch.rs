//! Starts the host's own binary again, under a name that tells it what to become.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

/// It inherits no environment and no working folder.
pub(crate) fn command(program: &Path, name: &str) -> Command {
    let mut command = Command::new(program);
    command.arg0(name).env_clear().current_dir("/");
    // Ctrl-C must reach the host alone, which then stops in good order.
    command.process_group(0);
    command
}

pub(crate) fn was_started_as(name: &str) -> bool {
    std::env::args_os().next().is_some_and(|own| own == name)
}

/// A process that is killed and reaped when this is dropped.
pub(crate) struct KillOnDrop(pub Child);

impl KillOnDrop {
    /// Whether a signal has stopped it, and none has continued it yet.
    pub fn is_stopped(&self) -> bool {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(Pid::from_child(&self.0)), options), Ok(Some(_)))
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        if let Err(error) = self.0.kill() {
            tracing::debug!(pid = self.0.id(), %error, "cannot kill a process");
        }
        if let Err(error) = self.0.wait() {
            tracing::debug!(pid = self.0.id(), %error, "cannot reap a process");
        }
    }
}
