//! What a language must provide for its agents to play.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Cancel, LoadError};
use agon_games::DataAgent;
use agon_sandbox::{Failure, Jail, Policy, Unavailable, Worker};

use crate::Package;
use crate::teams::TeamFile;

pub trait Runtime: Send + Sync {
    /// Its name in `agon list`, in specs and in the store, so it never changes.
    fn name(&self) -> &'static str;

    /// What decides how a package plays, apart from the package. A spec records it, and a stored
    /// tournament goes on only under the same one.
    fn version(&self) -> String;

    /// Changes whenever a file that did or did not load may now do otherwise.
    fn fingerprint(&self) -> String {
        self.version()
    }

    /// If the path's name says that it is this runtime's, what a copy of it is called in a plugin
    /// folder. It is asked of every file in those folders, so it reads none.
    fn claim(&self, path: &Path) -> Option<OsString>;

    /// Whether it takes a file that is named to it, which it may do for one that it does not claim.
    fn takes(&self, path: &Path) -> bool {
        self.claim(path).is_some()
    }

    /// Reads a plugin of at most `most_bytes`, and runs none of it.
    fn pack(&self, path: &Path, most_bytes: u64) -> Result<Package, LoadError>;

    fn player(&self) -> Player;

    /// Whether its agents can reach nothing even in a process that the kernel does not confine.
    fn confines_by_itself(&self) -> bool {
        false
    }

    /// The other files that [`pack`](Self::pack) takes along, each with its path from the plugin's
    /// folder. `None` means that this runtime's plugins are always one file.
    fn companions(&self, _plugin: &Path) -> Option<Vec<(PathBuf, PathBuf)>> {
        None
    }

    /// The teams that a file's package describes. `name` is what a copy of the file is called.
    fn team_files(&self, _name: &Path, _: &Package) -> Result<Vec<TeamFile>, LoadError> {
        Ok(Vec::new())
    }

    /// A folder of agents that came with something that it runs on. A battle may name those.
    fn installed_agents(&self) -> Option<PathBuf> {
        None
    }

    /// The names of the games that came with something that it runs on. Finding out may take a moment.
    fn installed_games(&self) -> Result<Vec<String>, LoadError> {
        Ok(Vec::new())
    }

    /// `None` unless the name begins as those games' names do.
    fn pack_installed_game(&self, _name: &str) -> Option<Result<Package, LoadError>> {
        None
    }

    /// Whether a folder belongs to this language's tools, and so holds nobody's plugin.
    fn is_tools_folder(&self, _folder: &Path) -> bool {
        false
    }

    /// False if a look at a claimed file shows that it only helps others. It runs none of the file.
    fn may_hold_agent(&self, _plugin: &Path) -> bool {
        true
    }

    /// Whether a project keeps its plugin further down than its own folder, as Java's packages do.
    fn lives_in_subfolders(&self) -> bool {
        false
    }

    /// Why a package that loads and declares nothing is rejected.
    fn why_no_agent(&self) -> &'static str {
        "it exports no agents"
    }

    fn found_no_agent(&self, error: &LoadError) -> bool {
        matches!(error, LoadError::Rejected(why) if why == self.why_no_agent())
    }

    /// The program of the user's that it runs on, if any. Finding out may take a moment.
    fn interpreter(&self) -> Option<InterpreterReport> {
        None
    }
}

/// What `agon doctor` says of an interpreter.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct InterpreterReport {
    pub runtime: &'static str,
    /// Both are `None` if there is none that will do.
    pub path: Option<String>,
    pub version: Option<String>,
    /// The optional packages that it has.
    pub packages: Vec<String>,
    /// A sentence for each thing that is lacking, with the command that installs it.
    pub lacking: Vec<String>,
}

impl fmt::Display for InterpreterReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.path.as_ref().zip(self.version.as_ref()) {
            Some((path, version)) => {
                write!(f, "Agents in {} {version} run on {path}", self.runtime)?
            }
            None => write!(f, "No agent in {} can run", self.runtime)?,
        }
        if !self.packages.is_empty() {
            write!(f, ", with {}", self.packages.join(", "))?;
        }
        f.write_str(".")?;
        self.lacking.iter().try_for_each(|sentence| write!(f, " {sentence}"))
    }
}

/// What plays a runtime's packages.
pub enum Player {
    /// A worker, which says which agents the package holds.
    Worker(Arc<dyn Launcher>),
    /// A bundled agent, with the package's text as a parameter. A spec names that agent and holds
    /// the text, so a tournament keeps the very build that it began with.
    Bundled { game: &'static str, agent: DataAgent },
    /// Its members, each in a seat of its own.
    Team,
}

pub trait Launcher: Send + Sync {
    /// Slow work that a package needs once, such as compiling. It comes before every
    /// [`start`](Self::start).
    fn prepare(&self, _: &dyn Jail, _: &Package, _: &Cancel) -> Result<(), Failure> {
        Ok(())
    }

    /// A worker that is under the policy, and has run none of the package yet.
    fn start(
        &self,
        jail: &dyn Jail,
        package: &Package,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable>;
}
