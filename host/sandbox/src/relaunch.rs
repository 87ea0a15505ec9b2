//! Starts a worker's program: an interpreter, or the host's own binary in a role.

use std::path::Path;
use std::process::{Child, Command};

use crate::os;

/// It inherits no environment and no working folder. Ctrl-C reaches the host alone, which then
/// stops in good order.
pub(crate) fn isolated(program: &Path) -> Command {
    let mut command = Command::new(program);
    os::isolate(&mut command);
    command.current_dir("/");
    command
}

/// The host's own binary, which the role tells what to become.
pub(crate) fn command(program: &Path, role: &str) -> Command {
    let mut command = isolated(program);
    os::set_role(&mut command, role);
    command
}

pub(crate) fn was_started_as(role: &str) -> bool {
    os::started_role().is_some_and(|own| own == role)
}

/// A process that is killed and reaped when this is dropped.
pub(crate) struct KillOnDrop(pub Child);

impl KillOnDrop {
    pub fn is_stopped(&self) -> bool {
        os::is_stopped(&self.0)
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
