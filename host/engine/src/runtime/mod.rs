//! The languages that agents come in. Nothing outside this module knows one by name.

mod code_cache;
mod data_files;
mod interface;
mod java;
mod library_file;
mod list;
mod native;
mod python;
mod team_files;
pub(crate) mod wasm;

pub use agon_sandbox::PythonFiles;
pub use interface::{InterpreterReport, Launcher, Player, Runtime};
pub use java::{Java, JavaSources};
pub use list::Runtimes;
pub use native::NATIVE;
pub(crate) use native::check_platform;
pub use python::Python;
pub use wasm::WASM;
