//! What runs in the zygote and its workers. Nothing here logs: there is nowhere for it to go.

mod confine;
mod fork_loop;
mod library;
mod own_channel;
mod paths;
mod python_calls;
mod python_zygote;
mod seccomp;
mod serve;
mod trap;

pub(crate) use confine::{LIMITS_MEMORY, apply_unconfined};
pub(crate) use fork_loop::become_zygote_if_asked;
pub(crate) use python_zygote::become_python_zygote;
