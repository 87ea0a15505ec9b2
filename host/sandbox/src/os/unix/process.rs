//! Starting a worker's process, and asking after it.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

/// Gives it no environment, and keeps Ctrl-C from it.
pub(crate) fn isolate(command: &mut Command) {
    command.env_clear().process_group(0);
}

/// The role is the name that it is started under.
pub(crate) fn set_role(command: &mut Command, role: &str) {
    command.arg0(role);
}

pub(crate) fn started_role() -> Option<OsString> {
    std::env::args_os().next()
}

/// Whether a signal has stopped it, and none has continued it yet.
pub(crate) fn is_stopped(process: &Child) -> bool {
    let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    matches!(waitid(WaitId::Pid(Pid::from_child(process)), options), Ok(Some(_)))
}

/// Nothing is needed here: a worker ends by itself when its pipes close.
pub(crate) struct Tether;

impl Tether {
    pub fn hold(_: &Child) -> io::Result<Self> {
        Ok(Self)
    }
}
