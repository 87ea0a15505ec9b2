//! Runs a plugin in a fresh process. This crate knows no game.
//!
//! The host holds a [`Sandbox`] and a [`Worker`] for each process. `linux` confines its workers,
//! and `pipes` runs them unconfined on any Unix. Only `plugin` opens a library, and it runs in a
//! worker, or as [`InProcess`] in a process that exists to be debugged.

#![expect(unsafe_code, reason = "processes, shared memory and signals; each block says why")]

mod allowance;
mod failure;
mod pipes;
mod plugin;
mod protocol;
mod relaunch;
mod sandbox;
mod worker;

// The one seam. Both sides export the same names.
#[cfg_attr(
    all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu")),
    path = "elsewhere.rs"
)]
mod platform;

pub use allowance::Allowance;
pub use failure::{Failure, FailureKind};
pub use platform::{Image, allowed_cores, is_debugged, own_program, pin_thread};
pub use plugin::{Guest, InProcess, Records, WholeMatch};
pub use protocol::{Quota, Request};
pub use sandbox::{Confinement, Protection, Sandbox, Unavailable};
pub use worker::{Reply, Worker};

/// Never returns if this process was started to run plugins. Call it before anything else in `main`.
pub fn become_zygote_if_asked(whole_match: WholeMatch) {
    platform::become_zygote_if_asked(whole_match);
    pipes::become_worker_if_asked(whole_match);
}
