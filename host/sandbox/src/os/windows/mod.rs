//! What a worker and its host need of Windows. None of it confines.

mod c_runtime;
pub(crate) mod crash_handler;
mod ending;
mod host;
mod process;
pub(crate) mod stdio;
mod streams;
mod worker;

pub(crate) use ending::{cause_of_crash, killed_from_outside, was_forbidden};
pub use host::{attach_to_terminal, survive_file_size_limit};
pub(crate) use host::{limit_behind, machine_can_give, prepare_host};
pub(crate) use process::{Tether, is_stopped, isolate, set_role, started_role};
pub(crate) use streams::Streams;
pub(crate) use worker::{
    check_can_be_run, exit_at_once, loaded_library, open_sockets, peak_memory_bytes, process_cpu,
    take_standard_streams, thread_cpu,
};
