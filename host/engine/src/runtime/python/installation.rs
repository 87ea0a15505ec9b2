//! Finds the user's Python, and what it has installed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use agon_abi::record;
use agon_base::tool::{self, Limits, ToolError};
use agon_base::{Cancel, FileStamp, RealPath, text};
use serde::Deserialize;

use crate::hash_of;

const PROBE: &str = include_str!("probe.py");
const PROBE_LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), output_bytes: 1 << 20 };
/// In order. A virtual environment on Windows has no `python3`.
const USUAL_NAMES: &[&str] =
    if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };
const OLDEST: [u32; 3] = [3, 9, 0];

/// The libraries that Python's own extension modules are linked to.
const SYSTEM_LIBRARIES: [&str; 5] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];

/// What a zygote imports before it forks seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flavour {
    Plain,
    Numpy,
    Axelrod,
    OpenSpiel,
}

impl Flavour {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Numpy => "numpy",
            Self::Axelrod => "axelrod",
            Self::OpenSpiel => "openspiel",
        }
    }

    /// The modules that it needs, each with the name that pip knows it by.
    fn needs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Plain => &[],
            Self::Numpy => &[("numpy", "numpy")],
            Self::OpenSpiel => &[("numpy", "numpy"), ("pyspiel", "open-spiel")],
            Self::Axelrod => &[
                ("numpy", "numpy"),
                ("scipy", "scipy"),
                ("yaml", "pyyaml"),
                ("axelrod", "axelrod"),
            ],
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Installation {
    pub version: [u32; 3],
    implementation: String,
    /// The interpreter itself, where the one on the path is a script that chooses it.
    pub executable: PathBuf,
    /// What a seat starts. It is told the module folders.
    pub seat_program: PathBuf,
    pub module_folders: Vec<PathBuf>,
    prefix: PathBuf,
    /// Those that a flavour needs and it has.
    pub modules: Vec<String>,
    /// The system's package manager owns it, so pip refuses to add to it.
    is_managed: bool,
    /// Installing a package changes it, since that changes a module folder.
    #[serde(skip)]
    pub fingerprint: String,
}

impl Installation {
    /// The error is a sentence about a file, with the command that mends it.
    pub fn find(chosen: Option<&Path>) -> Result<Self, String> {
        let found = match chosen {
            Some(path) => Self::probe(path),
            None => {
                USUAL_NAMES[1..].iter().fold(Self::probe(USUAL_NAMES[0].as_ref()), |found, name| {
                    found.or_else(|first| Self::probe(name.as_ref()).map_err(|_| first))
                })
            }
        };
        found.map_err(|why| {
            let install = if cfg!(target_vendor = "apple") {
                "brew install python"
            } else if cfg!(windows) {
                "winget install Python.Python.3.13"
            } else {
                "sudo apt install python3"
            };
            format!(
                "it needs Python 3.9 or later, and {why}; install one with `{install}`, or name \
                 one with --python PATH"
            )
        })
    }

    fn probe(program: &Path) -> Result<Self, String> {
        let name = text::one_line(&program.to_string_lossy(), 200);
        let mut command = std::process::Command::new(program);
        command.args(["-B", "-c", PROBE]);
        command.args(Flavour::Axelrod.needs().iter().map(|(module, _)| module)).arg("pyspiel");
        let output =
            tool::run(command, PROBE_LIMITS, &Cancel::never()).map_err(|why| match why {
                ToolError::CannotRun(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
                    format!("there is no `{name}`")
                }
                why => format!("`{name}` {why}"),
            })?;
        let facts = output.stdout.lines().last().unwrap_or_default();
        let mut found: Self =
            serde_json::from_str(facts).map_err(|_| format!("`{name}` is not Python"))?;
        if found.version < OLDEST || found.implementation != "CPython" {
            let kind = text::one_line(&found.implementation, 40);
            return Err(format!("`{name}` is {kind} {}", found.full_version()));
        }
        let stamps: Vec<_> =
            found.module_folders.iter().map(|folder| FileStamp::of(folder).ok()).collect();
        found.fingerprint = hash_of(&record::encode(&(facts, stamps)));
        Ok(found)
    }

    pub fn full_version(&self) -> String {
        self.version.map(|part| part.to_string()).join(".")
    }

    /// The error is a sentence about a file, with the command that mends it.
    pub fn check(&self, flavour: Flavour) -> Result<(), String> {
        let has = |module: &str| self.modules.iter().any(|own| own == module);
        let missing = flavour.needs().iter().filter(|(module, _)| !has(module));
        let missing: Vec<_> = missing.map(|&(_, package)| package).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let python = text::shell_word(&self.executable.to_string_lossy());
        // Axelrod would bring torch, which is over a gigabyte and which seats do without.
        let options = if flavour == Flavour::Axelrod { "--no-deps " } else { "" };
        let remedy = if self.is_managed {
            let all: Vec<_> = flavour.needs().iter().map(|&(_, package)| package).collect();
            let install = format!("venv/bin/pip install {options}{}", all.join(" "));
            format!("`{python} -m venv venv && {install}`, and pass --python venv/bin/python")
        } else {
            format!("`{python} -m pip install {options}{}`", missing.join(" "))
        };
        Err(format!(
            "it needs {}, which this Python does not have; run {remedy}",
            missing.join(", ")
        ))
    }

    /// Python's own folders, less any that holds one of the `private` ones.
    pub fn readable(&self, private: &[PathBuf]) -> Vec<PathBuf> {
        let mut paths = self.module_folders.clone();
        paths.push(self.prefix.join("lib"));
        paths.extend(SYSTEM_LIBRARIES.map(PathBuf::from));
        let real = |path: &PathBuf| path.real_path().unwrap_or_else(|_| path.clone());
        let private: Vec<_> = private.iter().map(real).collect();
        paths.retain(|path| !private.iter().any(|folder| folder.starts_with(real(path))));
        paths
    }
}
