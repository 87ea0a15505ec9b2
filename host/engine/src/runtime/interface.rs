//! What a language must provide for its agents to play.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use agon_base::LoadError;
use agon_games::DataAgent;
use agon_sandbox::{Jail, Policy, Unavailable, Worker};

use crate::Package;

pub trait Runtime: Send + Sync {
    /// Its name in `agon list`, in specs and in the store, so it never changes.
    fn name(&self) -> &'static str;

    /// What decides how a package plays, apart from the package. A spec records it, and a stored
    /// tournament goes on only under the same one.
    fn version(&self) -> String;

    /// If the path's name says that it is this runtime's, what a copy of it is called in a plugin
    /// folder. It is asked of every file in those folders, so it reads none.
    fn claim(&self, path: &Path) -> Option<OsString>;

    /// Reads a plugin of at most `most_bytes`, and runs none of it.
    fn pack(&self, path: &Path, most_bytes: u64) -> Result<Package, LoadError>;

    fn player(&self) -> Player;
}

/// What plays a runtime's packages.
pub enum Player {
    /// A worker, which says which agents the package holds.
    Worker(Arc<dyn Launcher>),
    /// A bundled agent, with the package's text as a parameter. A spec names that agent and holds
    /// the text, so a tournament keeps the very build that it began with.
    Bundled { game: &'static str, agent: DataAgent },
}

pub trait Launcher: Send + Sync {
    /// A worker that is under the policy, and has run none of the package yet.
    fn start(
        &self,
        jail: &dyn Jail,
        package: &Package,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable>;
}
