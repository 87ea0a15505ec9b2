//! An author's sources, and how they become a plugin in their own folder.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use agon_base::tool::{self, Output, ToolError};
use agon_base::{Cancel, Error, FileStamp, RealPath, Result, Target, text};
use walkdir::{DirEntry, WalkDir};

use crate::c_family::{self, MAKEFILES};
use crate::c_project::{self, CProject};
use crate::diagnostic::Diagnostic;
use crate::wasm::{self, PROJECT_FILE, in_place};
use crate::{cargo, compiler};

/// Outside `src`, only these count as sources, so that a build's own output starts no new build.
const SOURCE_ENDINGS: [&str; 14] = [
    ".rs", ".toml", ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".inc", ".mk", "akefile",
    ".txt", ".json",
];
const DEEPEST_FOLDER: usize = 12;
const MOST_DIAGNOSTICS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The folder, or the file that needs no build.
    pub path: PathBuf,
    build_system: Option<BuildSystem>,
    /// It comes before what the project's own files ask for.
    chosen_target: Option<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BuildSystem {
    Cargo,
    Make,
}

#[derive(Clone, Debug)]
pub struct Build {
    /// The plugin that it made. `None` means that it failed, and an error says why.
    pub product: Option<PathBuf>,
    /// Errors come first.
    pub diagnostics: Vec<Diagnostic>,
    pub took: Duration,
}

/// The state of a project's sources.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// It changes whenever their contents may have.
    pub files: Vec<(PathBuf, FileStamp)>,
    /// Every folder in which a change would matter.
    pub folders: Vec<PathBuf>,
}

impl Project {
    /// A folder with a `Cargo.toml` or a `Makefile`, or a ready-made plugin to watch as it is.
    /// `plugin_name` gives `None` for a file that is no plugin.
    pub fn open(path: &Path, plugin_name: &dyn Fn(&Path) -> Option<OsString>) -> Result<Self> {
        let mut path =
            path.real_path().map_err(|_| Error::file(path, "there is no such folder"))?;
        if path.file_name().is_some_and(|name| name == "Cargo.toml" || name == "Makefile") {
            path.pop();
        }
        let has = |name| path.join(name).is_file();
        let build_system = if has("Cargo.toml") {
            Some(BuildSystem::Cargo)
        } else if MAKEFILES.into_iter().any(has) {
            Some(BuildSystem::Make)
        } else if path.is_dir() {
            let advice = "it has no Cargo.toml and no Makefile; `agon new` makes a project";
            return Err(Error::file(&path, advice));
        } else if plugin_name(&path).is_none() {
            return Err(Error::file(&path, "it is not a plugin; name the project's folder"));
        } else {
            None
        };
        Ok(Self { path, build_system, chosen_target: None })
    }

    pub fn is_compiled(&self) -> bool {
        self.build_system.is_some()
    }

    /// Builds it for this target, whatever its own files ask for.
    pub fn with_target(self, target: Target) -> Result<Self> {
        if !self.is_compiled() {
            let why = "it needs no build, so it has no target; only Rust, C and C++ projects do";
            return Err(Error::file(&self.path, why));
        }
        Ok(Self { chosen_target: Some(target), ..self })
    }

    /// What its next build makes.
    pub fn target(&self) -> Result<Target> {
        match self.chosen_target {
            Some(chosen) => Ok(chosen),
            None => Ok(wasm::target_asked_in(&self.path)?.unwrap_or_default()),
        }
    }

    /// Makes this the project's usual target.
    pub fn save_target(&self, target: Target) -> Result<()> {
        let text = wasm::project_file_text(target);
        agon_base::text_file::write(&self.path.join(PROJECT_FILE), text.as_bytes())
    }

    pub fn name(&self) -> String {
        text::one_line(&self.path.file_name().unwrap_or_default().to_string_lossy(), 80)
    }

    /// Its `Cargo.toml` or `Makefile`, or else the file that needs no build.
    pub fn main_file(&self) -> PathBuf {
        match self.build_system {
            None => self.path.clone(),
            Some(BuildSystem::Cargo) => self.path.join("Cargo.toml"),
            Some(BuildSystem::Make) => {
                let mut makefiles = MAKEFILES.iter().map(|name| self.path.join(name));
                makefiles.find(|file| file.is_file()).unwrap_or_else(|| self.path.join("Makefile"))
            }
        }
    }

    pub fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        if self.build_system.is_none() {
            sources.folders.extend(self.path.parent().map(Path::to_owned));
        }
        let walk = WalkDir::new(&self.path).follow_links(true).max_depth(DEEPEST_FOLDER);
        let walk = walk.sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry)).flatten() {
            if entry.file_type().is_dir() {
                sources.folders.push(entry.into_path());
            } else if self.is_source(&entry)
                && let Ok(stamp) = FileStamp::of(entry.path())
            {
                sources.files.push((entry.into_path(), stamp));
            }
        }
        sources
    }

    fn is_source(&self, file: &DirEntry) -> bool {
        let name = file.file_name().to_string_lossy();
        let is_cargo = self.build_system == Some(BuildSystem::Cargo);
        file.depth() == 0
            || SOURCE_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || is_cargo && file.path().starts_with(self.path.join("src"))
    }
}

/// Hidden files, editors' backups, and cargo's output.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || entry.file_type().is_dir() && entry.depth() == 1 && name == "target"
        || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists()
}

impl BuildSystem {
    fn program(self, target: Target) -> &'static str {
        match (self, target) {
            (Self::Cargo, _) => cargo::PROGRAM,
            (Self::Make, Target::Native) if c_family::uses_make() => "make",
            (Self::Make, Target::Native) => c_family::c_compiler(),
            (Self::Make, Target::Wasm) => "clang",
        }
    }

    /// The outer error is why no compiler could be started.
    fn run(
        self,
        project: &Project,
        target: Target,
        cancel: &Cancel,
    ) -> Result<Result<Output, ToolError>> {
        let command = match (self, target) {
            (Self::Cargo, Target::Native) => cargo::build_in_place(),
            (Self::Cargo, Target::Wasm) => in_place::cargo_command(&project.path)?,
            (Self::Make, Target::Native) if c_family::uses_make() => tool::command("make"),
            (Self::Make, _) => {
                let sources = project.sources().files.into_iter().map(|(file, _)| file);
                return Ok(CProject::new(&project.path, sources, target)?.compile(cancel));
            }
        };
        Ok(compiler::run(command, &project.path, None, cancel))
    }

    /// The library that a build left, and what its compiler said.
    fn read(
        self,
        folder: &Path,
        target: Target,
        output: &Output,
    ) -> (Option<PathBuf>, Vec<Diagnostic>) {
        match self {
            Self::Cargo => {
                let messages = cargo::Messages::read(&output.stdout);
                let ours =
                    messages.libraries().filter(|(manifest, _)| manifest.starts_with(folder));
                (ours.last().map(|(_, library)| library), messages.diagnostics(folder))
            }
            Self::Make => {
                let diagnostics = Diagnostic::from_c_compiler(&output.stderr);
                if target == Target::Native && c_family::uses_make() {
                    (c_family::library_made_by_make(folder), diagnostics)
                } else {
                    (Some(c_project::product_of(folder, target)), diagnostics)
                }
            }
        }
    }

    fn why_no_library(self) -> &'static str {
        match self {
            Self::Cargo => {
                "it built no library; Cargo.toml needs `crate-type = [\"cdylib\"]` under [lib]"
            }
            Self::Make => "`make` left no .so file in the project's folder",
        }
    }
}

pub(crate) fn build(project: &Project, cancel: &Cancel) -> Result<Build> {
    let Some(system) = project.build_system else {
        let product = Some(project.path.clone());
        return Ok(Build { product, diagnostics: Vec::new(), took: Duration::ZERO });
    };
    let (started, target) = (Instant::now(), project.target()?);
    let (output, failure) = match system.run(project, target, cancel)? {
        Ok(output) => (output, None),
        Err(error) => {
            let message = format!("`{}` {error}", system.program(target));
            match error {
                ToolError::Cancelled => return Err(Error::Cancelled),
                ToolError::CannotRun(cause) if cause.kind() != ErrorKind::NotFound => {
                    return Err(Error::Host(message));
                }
                ToolError::Failed(output) => (output, Some(message)),
                _ => (Output::default(), Some(message)),
            }
        }
    };
    let (library, mut diagnostics) = system.read(&project.path, target, &output);
    let product = library.filter(|_| failure.is_none());
    if product.is_none() && !diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
        let message = failure.unwrap_or_else(|| system.why_no_library().to_owned());
        diagnostics.push(Diagnostic::unplaced(message, &output.stderr));
    }
    diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error);
    diagnostics.truncate(MOST_DIAGNOSTICS);
    Ok(Build { product, diagnostics, took: started.elapsed() })
}

#[cfg(test)]
mod tests {
    use agon_base::text_file;

    use super::*;

    #[test]
    fn cargo_s_errors_and_warnings_have_their_places() {
        let folder = tempfile::tempdir().unwrap();
        let manifest = "[package]\nname = 'bot'\nedition = '2024'\n\
                        [lib]\ncrate-type = ['cdylib']\n[workspace]";
        text_file::write(&folder.path().join("Cargo.toml"), manifest.as_bytes()).unwrap();
        let project = Project::open(folder.path(), &|_| None).unwrap();
        let build_source = |source: &str| {
            text_file::write(&folder.path().join("src/lib.rs"), source.as_bytes()).unwrap();
            let build = build(&project, &Cancel::never()).unwrap();
            let [diagnostic] = &build.diagnostics[..] else { panic!("{build:?}") };
            let place = diagnostic.place.as_ref().unwrap().to_string();
            (build.product.is_some(), diagnostic.is_error, place)
        };
        assert_eq!(build_source("fn f() { g() }"), (false, true, "src/lib.rs:1:10".to_owned()));
        assert_eq!(build_source("fn unused() {}"), (true, false, "src/lib.rs:1:4".to_owned()));
    }
}
