//! Builds source as WebAssembly: the compilers that can, and how a project says that it wants to.

mod clang;
pub(crate) mod in_place;
mod project_file;
mod rust_target;

use agon_base::Error;

pub use clang::Clang;
pub use project_file::{PROJECT_FILE, project_file_text, target_asked_in};
pub use rust_target::{RUST_TARGET, require_rust_target};

/// This machine cannot build a language as WebAssembly. It says nothing about any source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this machine cannot build {language} as WebAssembly, since {cause}. {advice}")]
pub struct MissingToolchain {
    language: &'static str,
    cause: String,
    /// A sentence that ends in the command that installs what is missing.
    pub advice: &'static str,
}

impl From<MissingToolchain> for Error {
    fn from(missing: MissingToolchain) -> Self {
        Self::host(missing)
    }
}
