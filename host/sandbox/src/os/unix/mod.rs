//! What a worker and its host need of any Unix, with or without confinement.

pub(crate) mod crash_handler;
mod ending;
mod host;
mod process;
pub(crate) mod stdio;
mod streams;
mod worker;

pub(crate) use ending::{cause_of_crash, killed_from_outside, was_forbidden};
pub use host::{attach_to_terminal, survive_file_size_limit};
pub(crate) use host::{limit_behind, prepare_host};
pub(crate) use process::{Tether, is_stopped, isolate, set_role, started_role};
pub(crate) use streams::Streams;
pub(crate) use worker::{
    check_can_be_run, exit_at_once, loaded_library, open_sockets, peak_memory_bytes, process_cpu,
    take_standard_streams, thread_cpu,
};

pub(crate) use crate::rlimit::machine_can_give;
