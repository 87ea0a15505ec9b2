//! The two ways in which source becomes a plugin.

use std::path::PathBuf;

use agon_base::{Cancel, Result};

use crate::project::{self, Build, Project};
use crate::submission::{self, BuildOptions, Compiled, Progress};

/// Runs compilers, and through them the source's own build scripts.
#[derive(Clone, Copy, Debug)]
pub struct Toolchain<'a> {
    cancel: &'a Cancel,
}

impl<'a> Toolchain<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { cancel }
    }

    /// Builds an author's project in place, with `cargo build` or `make`, as the author would,
    /// with no sandbox.
    /// Source that does not build, or a tool that is not installed, gives a [`Build`] that says so.
    /// The error is `Host`, as when WebAssembly's toolchain is missing, or `Cancelled`, or names
    /// what in the project keeps it from being built for its target.
    pub fn build_project(&self, project: &Project) -> Result<Build> {
        project::build(project, self.cancel)
    }

    /// Builds submissions in the jail, against Agon's own SDK, and gives their results in order.
    /// Each staged folder is one library: its topmost cargo project, or else all its C and C++
    /// files, or else its lone Rust source. The folders are not changed.
    ///
    /// A submission's failure is in its result. The error is the machine's, or a lack of consent.
    pub fn build_all(
        &self,
        staged: &[PathBuf],
        options: &BuildOptions,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Compiled>> {
        submission::build_all(staged, options, self.cancel, on_progress)
    }
}
