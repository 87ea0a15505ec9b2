//! The jail for compilers, which need files, threads and processes that an agent does not.
//!
//! `enter` puts a tool behind Landlock and the `filter`. The kernel then asks the host about some of
//! its calls, through the `listener`, and `judge` answers. `usage` measures it, and `run` joins them.

mod enter;
mod filter;
mod judge;
mod listener;
mod run;
mod usage;

pub use enter::why_tools_are_unconfined;
pub use run::run_confined_tool;
