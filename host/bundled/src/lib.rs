//! The bundled agents: one shared library for each folder of `plugins/` that is a game's.

/// The bytes of each library. They load on the same path as anyone's.
pub static LIBRARIES: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

/// Where they were built. Tests build their own plugins there, to reuse the compiled SDK.
pub const TARGET_FOLDER: &str = env!("AGON_NESTED_TARGET");
pub const TARGET_TRIPLE: &str = env!("AGON_TRIPLE");
