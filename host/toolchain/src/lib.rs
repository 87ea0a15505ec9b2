//! Starter projects, and the one way to turn source into a plugin. It knows no list of games.

mod c_family;
mod c_project;
mod cargo;
mod carried;
mod compiler;
mod diagnostic;
mod error;
mod installed;
mod project;
pub mod scaffold;
mod starter_text;
mod submission;
mod toolchain;
pub mod wasm;

pub use agon_sandbox::why_tools_are_unconfined as why_builds_are_unconfined;
pub use c_family::has_main;
pub use carried::is_sdk_copy;
pub use diagnostic::{Diagnostic, Place};
pub use error::BuildError;
pub use installed::{Tool, tools};
pub use project::{Build, Project, Sources};
pub use starter_text::is_starter;
pub use submission::{BuildOptions, BuiltPlugin, Compiled, Progress, is_compiled_source};
pub use toolchain::Toolchain;
