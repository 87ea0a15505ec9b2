//! Starter projects, and the one way to turn source into a plugin. It knows no list of games.

mod c_family;
mod cargo;
mod carried;
mod compiler;
mod diagnostic;
mod error;
mod installed;
mod project;
pub mod scaffold;
mod shared_cache;
mod submission;
mod toolchain;

pub use diagnostic::{Diagnostic, Place};
pub use error::BuildError;
pub use installed::{Tool, tools};
pub use project::{Build, Project, Sources};
pub use shared_cache::SharedCache;
pub use submission::BuiltPlugin;
pub use toolchain::Toolchain;
