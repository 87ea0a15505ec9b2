//! What protects this machine from agents, where Agon keeps things, and what it can build with.

use std::io;
use std::path::{Path, PathBuf};

use agon_base::os;
use agon_engine::runtime::InterpreterReport;
use agon_engine::{Confinement, Engine};
use agon_toolchain::{Tool, tools, why_builds_are_unconfined};
use serde::Serialize;

pub use agon_sandbox::Protection;

#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    pub version: &'static str,
    pub platform: String,
    /// Whether agents run in the sandbox.
    pub confined: bool,
    /// Whether only modules and rule files are sandboxed, and the rest need the user's consent.
    pub asks_for_consent: bool,
    /// Whether the user has given that.
    pub consent: bool,
    /// Why no agent can run.
    pub problem: Option<String>,
    /// Empty if no agent can run.
    pub protections: Vec<Protection>,
    /// Whether submissions are compiled in the sandbox.
    pub builds_confined: bool,
    /// Why they cannot be.
    pub builds_problem: Option<String>,
    pub folders: Vec<Folder>,
    pub tools: Vec<Tool>,
    pub interpreters: Vec<InterpreterReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Folder {
    /// `home` or `plugins`.
    pub name: &'static str,
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// Why Agon cannot use it.
    pub problem: Option<String>,
}

impl Diagnosis {
    /// It tries each protection and runs each tool, which takes a moment. It changes nothing.
    pub fn of(engine: &Engine) -> Self {
        let jail = engine.jail();
        let plugins = engine.options().plugin_folders.iter();
        let folders = [Folder::at("home", engine.home(), os::can_write)]
            .into_iter()
            .chain(plugins.map(|path| Folder::of_plugins(engine, path)));
        let builds_problem = why_builds_are_unconfined();
        Self {
            builds_confined: builds_problem.is_none()
                && engine.options().confinement == Confinement::Confined,
            builds_problem,
            version: env!("CARGO_PKG_VERSION"),
            platform: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            confined: jail.as_ref().is_ok_and(|it| it.confinement() == Confinement::Confined),
            asks_for_consent: engine.asks_for_consent(),
            consent: engine.has_consent(),
            problem: jail.as_ref().err().map(ToString::to_string),
            protections: jail.map(|it| it.protections()).unwrap_or_default(),
            folders: folders.collect(),
            tools: tools(),
            interpreters: engine.runtimes().interpreters(),
        }
    }

    /// For a system that asks for consent.
    pub fn what_is_confined(&self) -> String {
        let others = if self.consent {
            "Your own libraries, Python and Java run unconfined, as you agreed"
        } else {
            "Libraries, Python and Java cannot be confined here, and run only with your consent"
        };
        format!(
            "WebAssembly agents and rule files are sandboxed.\n{others}.\nTheir processes have only \
             the protections that are in force here."
        )
    }

    /// How to install the tools that are missing. Each piece of advice comes once.
    pub fn advice(&self) -> Vec<String> {
        let groups = self.tools.chunk_by(|one, other| one.advice == other.advice);
        let sentence = |group: &[Tool]| {
            let uses: Vec<_> = group.iter().map(|tool| tool.needed_for).collect();
            Some(format!("To build {}: {}", uses.join(" and "), group.first()?.advice?))
        };
        groups.filter_map(sentence).collect()
    }

    /// Whether matches can be played and kept. A missing tool is no obstacle to that.
    pub fn is_healthy(&self) -> bool {
        // Landlock is a second wall, which not every kernel has.
        let holds = |protection: &Protection| protection.in_force || protection.name == "landlock";
        self.problem.is_none()
            && (!self.confined || self.protections.iter().all(holds))
            && self.folders.iter().all(|folder| folder.problem.is_none())
    }
}

impl Folder {
    /// Agon makes only the home's own.
    fn of_plugins(engine: &Engine, path: &Path) -> Self {
        let mut folder = Self::at("plugins", path, os::can_read);
        if !path.exists() && path != engine.options().default_plugin_folder() {
            folder.problem.get_or_insert_with(|| "there is no such folder".to_owned());
        }
        folder
    }

    /// A folder that is missing is fine, if it can be made.
    fn at(name: &'static str, path: &Path, check_use: fn(&Path) -> io::Result<()>) -> Self {
        let nearest = path.ancestors().find(|it| it.exists()).unwrap_or(path);
        let problem = match nearest == path {
            _ if !nearest.is_dir() => Some(format!("{} is not a folder", nearest.display())),
            true => check_use(path).err().map(|why| format!("it cannot be used: {why}")),
            false => os::can_write(nearest).err().map(|why| format!("it cannot be made: {why}")),
        };
        Self { name, path: path.to_owned(), problem }
    }
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
