//! A confined Java worker: Landlock first, then the virtual machine, then the filter on all of its
//! threads. Only after that does it look at the agent's classes.

mod calls;
mod file_calls;
mod filter;
mod life;
mod memory_folder;

pub(super) use calls::{answer, is_helper_thread};
pub(super) use life::live;
