//! What runs in the zygote and its workers. Nothing here logs: there is nowhere for it to go.

mod confine;
mod fork_loop;
mod full_stack;
mod java;
mod library;
mod line;
mod own_channel;
mod own_signals;
mod paths;
mod preload;
mod python_calls;
mod python_zygote;
mod seccomp;
mod serve;
mod sleep;
mod trap;

pub(crate) use confine::apply_unconfined;
pub(crate) use fork_loop::become_zygote_if_asked;
pub(crate) use full_stack::live_on_full_stack;
pub(crate) use python_zygote::become_python_zygote;
