//! WebAssembly agents, as the host runs them. The modules here are written as text.

mod commands;
mod faults;
mod fuel;
mod loading;
mod machine;
#[path = "../../plugins/wasm/rogue.rs"]
pub mod rogue;
mod support;
