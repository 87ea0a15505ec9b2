//! The frozen boundary between Agon and a plugin.
//!
//! A plugin exports a table of three functions and answers through one callback. Everything else
//! crosses as postcard bytes, so the table does not change when a game is added. The C header
//! `include/agon_abi.h` declares the same table. A WebAssembly module exports the functions
//! themselves, and imports the callback.

pub mod export;
pub mod record;
#[cfg(not(target_family = "wasm"))]
pub mod table;

/// The table's major version. A plugin of another major version is refused.
pub const ABI_VERSION: u32 = 1;
