//! Compiles and runs WebAssembly agents. This crate knows no game, and no operating system.
//!
//! The host may call only [`module_file`]. A [`ModuleRunner`] belongs in a worker, where it gives a
//! [`ModuleSeat`] for each seat.

mod clock;
mod imports;
mod interface;
pub mod module_file;
mod output;
mod runner;
mod seat;
mod seat_state;
mod traps;
mod wasi;

pub use runner::{ADDRESS_SPACE_OF_A_SEAT, LoadedModule, ModuleRunner};
pub use seat::ModuleSeat;

/// What decides how a module plays. It must change with wasmtime's major version, and with any
/// price in fuel.
pub const VERSION: &str = "1-wasmtime-48";
