//! WebAssembly agents, as the host runs them. The modules here are written as text.

#[cfg(target_os = "linux")]
mod commands;
mod faults;
mod fuel;
mod loading;
#[cfg(target_os = "linux")]
mod machine;
#[path = "../../plugins/wasm/rogue.rs"]
pub mod rogue;
mod support;
