//! What Linux knows of the calling process.

use std::path::PathBuf;

/// Process lists would otherwise call it `exe`.
pub(crate) fn name_process(name: &std::ffi::CStr) {
    rustix::thread::set_name(name).ok();
}

/// The running binary. Unlike its path, this survives an upgrade while Agon runs.
pub fn own_program() -> PathBuf {
    PathBuf::from("/proc/self/exe")
}

pub fn is_debugged() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let tracer = status.lines().find_map(|line| line.strip_prefix("TracerPid:"));
    tracer.is_some_and(|pid| pid.trim() != "0")
}
