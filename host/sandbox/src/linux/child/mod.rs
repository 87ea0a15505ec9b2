//! What runs in the zygote and its workers. Nothing here logs: there is nowhere for it to go.

mod confine;
mod fork_loop;
mod library;
mod own_channel;
mod seccomp;
mod serve;
mod trap;

pub(crate) use confine::{LIMITS_MEMORY, apply_unconfined};
pub(crate) use fork_loop::become_zygote_if_asked;
