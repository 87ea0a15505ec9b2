//! Confinement on Linux: a zygote forks each worker, which speaks through shared memory.

mod channel;
mod child;
mod cores;
mod image;
mod launch;
mod meter;
mod refusal;
mod wait;
mod worker;
mod zygote;

use std::path::PathBuf;

pub(crate) use child::{become_zygote_if_asked, limit_own_memory};
pub use cores::{allowed_cores, pin_thread};
pub use image::Image;
pub(crate) use zygote::confined_launcher;

pub(crate) const LIMITS_MEMORY: bool = true;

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
