//! WebAssembly modules, as the host handles them. It compiles none and runs none.

mod code;
mod compiler;
mod job;
mod remote_seat;
mod runtime;
mod worker;

pub(crate) use code::{Code, ModuleKey};
pub(crate) use job::{CallResult, Job, MatchResult, SeatPlayer};
pub use runtime::WASM;
pub(crate) use runtime::{WebAssembly, code_of};
pub(crate) use worker::{ModuleWorker, Purpose, backstop_for};
