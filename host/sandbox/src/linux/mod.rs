//! Confinement on Linux: a zygote forks each worker, which speaks through shared memory.
//!
//! `jail` joins the parts: `child::confine` applies the policy, `process` and `meter` watch the
//! worker from outside, and `channel` carries its messages. `arch` has what differs by processor.

mod agent_thread;
mod arch;
mod channel;
mod child;
mod cores;
mod file_system;
mod image;
mod jail;
mod launch;
mod meter;
mod own_process;
mod process;
mod process_status;
mod python_zygote;
mod refusal;
mod tools;
mod wait;
mod worker;
mod zygote;

pub(crate) use child::{
    apply_unconfined, become_python_zygote, become_zygote_if_asked, live_on_full_stack,
};
pub use cores::{allowed_cores, pin_thread};
pub use file_system::{is_on_network, sync_file_system};
pub use image::Image;
pub(crate) use jail::confined_jail;
pub(crate) use own_process::name_process;
pub use own_process::{is_debugged, own_program};
pub use tools::{run_confined_tool, why_tools_are_unconfined};
