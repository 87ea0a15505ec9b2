//! Runs a plugin in a fresh process. This crate knows no game.
//!
//! A [`Jail`] starts a [`Program`] under a [`Policy`], and gives the host a [`Worker`] for it.
//! `linux` has the confined jail, and `pipes` an unconfined one for any system.
//!
//! Only `plugin` opens a library, and it runs in a worker, or as [`InProcess`] in a process that
//! exists to be debugged.

#![expect(unsafe_code, reason = "processes, shared memory and signals; each block says why")]

mod allowance;
mod failure;
mod jail;
mod jvm;
mod open;
mod pipes;
mod plugin;
mod policy;
mod protocol;
mod python;
mod relaunch;
#[cfg(unix)]
mod rlimit;
mod tool_policy;
mod trials;
mod unavailable;
mod worker;

// What any worker needs of the system. Both sides export the same names.
#[cfg_attr(unix, path = "os/unix/mod.rs")]
#[cfg_attr(windows, path = "os/windows/mod.rs")]
mod os;

// Confinement, or the lack of it. Both sides export the same names.
#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64"),
        target_env = "gnu"
    ),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64"),
        target_env = "gnu"
    )),
    path = "elsewhere/mod.rs"
)]
mod platform;

pub use allowance::{Allowance, Usage};
pub use failure::{Failure, FailureKind, Overrun};
pub use jail::{Confinement, Jail, Program, Protection};
pub use jvm::{JavaFiles, JavaTask, Jdk, is_plain_path};
pub use open::{become_worker_if_asked, open_jail};
pub use os::{attach_to_terminal, survive_file_size_limit};
pub use platform::{Image, allowed_cores, is_debugged, own_program, pin_thread};
pub use platform::{is_on_network, sync_file_system};
pub use platform::{run_confined_tool, why_tools_are_unconfined};
pub use plugin::service::{Service, StartService, offer_service};
pub use plugin::{
    Answered, Answerer, DOES_NOT_FIT, Guest, InProcess, Records, WholeMatch, answer_questions_with,
    ask_host,
};
pub use policy::Policy;
pub use protocol::{Request, SHOWN_BYTES, as_bytes};
pub use python::{Interpreter, PythonFiles, become_python_worker, join_files};
pub use tool_policy::{Breach, ToolPolicy, ToolRun};
pub use unavailable::Unavailable;
pub use worker::{Reply, Worker};
