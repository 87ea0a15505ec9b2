//! The two ways in which source becomes a plugin.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use agon_base::{Cancel, Result};

use crate::error::BuildError;
use crate::project::{self, Build, Project};
use crate::shared_cache::SharedCache;
use crate::submission::{self, BuiltPlugin};

/// Runs compilers, and through them the source's own build scripts, with no sandbox.
#[derive(Clone, Copy, Debug)]
pub struct Toolchain<'a> {
    cancel: &'a Cancel,
}

impl<'a> Toolchain<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { cancel }
    }

    /// Builds an author's project in place, with `cargo build` or `make`, as the author would.
    /// Source that does not build, or a tool that is not installed, gives a [`Build`] that says so.
    /// The error is `Host` or `Cancelled`.
    pub fn build_project(&self, project: &Project) -> Result<Build> {
        project::build(project, self.cancel)
    }

    /// Builds a submission against Agon's own SDK. `staged` is a copy of it, which this changes.
    /// `plugin_name` gives the name that a ready-made plugin has in a plugin folder, and `None` for
    /// any other file. The next build in the same cache may replace the files that come back.
    pub fn build_submission(
        &self,
        staged: &Path,
        cache: &mut SharedCache,
        time_limit: Duration,
        plugin_name: &dyn Fn(&Path) -> Option<OsString>,
    ) -> Result<Vec<BuiltPlugin>, BuildError> {
        submission::build(staged, cache, time_limit, plugin_name, self.cancel)
    }
}
