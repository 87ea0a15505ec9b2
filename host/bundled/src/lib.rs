//! The bundled agents: one shared library for each folder of `plugins/` that is a game's.
//! And Agon's own parts of a Python seat and of a Java seat.

/// The hash of each library's source, and its bytes. They load on the same path as anyone's.
pub static LIBRARIES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

/// The sandbox as a shared library, which the user's Python loads.
pub static PYTHON_SHIM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/agon_python_shim"));
/// The games' rules as a shared library, for Python agents that look ahead.
pub static PYTHON_RULES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/agon_python_rules"));
/// The `agon` package: each file's path and text.
pub static PYTHON_PACKAGE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/python.rs"));
/// The Java that runs in a robot's seat: each file's path and text.
pub static JAVA_SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/java.rs"));

/// Where the libraries were built. Tests build their own plugins there, to reuse the compiled SDK.
pub const TARGET_FOLDER: &str = env!("AGON_NESTED_TARGET");
pub const TARGET_TRIPLE: &str = env!("AGON_TRIPLE");
