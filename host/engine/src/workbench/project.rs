//! An agent's sources, and how they become a plugin.

use std::env::consts::{DLL_EXTENSION, DLL_SUFFIX};
use std::io::{Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::Diagnostic;
use crate::roster::FileKind;
use crate::{Error, Result, text_file, tools};

/// Outside `src`, only these count as sources, so that a build's own output starts no new build.
const SOURCE_ENDINGS: [&str; 14] = [
    ".rs", ".toml", ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".inc", ".mk", "akefile",
    ".txt", ".json",
];
/// In the order in which `make` looks for them.
const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
const DEEPEST_FOLDER: usize = 12;
const MOST_OUTPUT_BYTES: u64 = 16 << 20;
const MOST_DIAGNOSTICS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The folder, or the file that needs no build.
    pub path: PathBuf,
    tool: Option<Tool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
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

/// The state of a project's sources. It changes whenever their contents may have.
#[derive(Default)]
pub(super) struct Sources {
    pub files: Vec<(PathBuf, [i64; 4])>,
    pub folders: Vec<PathBuf>,
}

impl Project {
    /// A folder with a `Cargo.toml` or a `Makefile`, or a library or data file to watch as it is.
    pub fn open(path: &Path) -> Result<Self> {
        let mut path =
            path.canonicalize().map_err(|_| Error::file(path, "there is no such folder"))?;
        if path.file_name().is_some_and(|name| name == "Cargo.toml" || name == "Makefile") {
            path.pop();
        }
        let has = |name| path.join(name).is_file();
        let tool = if has("Cargo.toml") {
            Some(Tool::Cargo)
        } else if MAKEFILES.into_iter().any(has) {
            Some(Tool::Make)
        } else if path.is_dir() {
            let advice = "it has no Cargo.toml and no Makefile; `agon new` makes a project";
            return Err(Error::file(&path, advice));
        } else if FileKind::of(&path).is_none() {
            return Err(Error::file(&path, "it is not a plugin; name the project's folder"));
        } else {
            None
        };
        Ok(Self { path, tool })
    }

    pub fn name(&self) -> String {
        agon_referee::text::one_line(
            &self.path.file_name().unwrap_or_default().to_string_lossy(),
            80,
        )
    }

    pub(super) fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        sources.folders.extend(self.path.parent().filter(|_| self.tool.is_none()).map(Into::into));
        let walk = WalkDir::new(&self.path).follow_links(true).max_depth(DEEPEST_FOLDER);
        let walk = walk.sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry)).flatten() {
            let name = entry.file_name().to_string_lossy();
            if entry.file_type().is_dir() {
                sources.folders.push(entry.into_path());
            } else if (entry.depth() == 0
                || SOURCE_ENDINGS.iter().any(|ending| name.ends_with(ending))
                || self.tool == Some(Tool::Cargo)
                    && entry.path().starts_with(self.path.join("src")))
                && let Ok(it) = entry.metadata()
            {
                let stamp = [it.ino() as i64, it.size() as i64, it.mtime(), it.mtime_nsec()];
                sources.files.push((entry.into_path(), stamp));
            }
        }
        sources
    }

    /// Runs `cargo build` or `make` as the author would, with no sandbox.
    pub fn build(&self, cancel: &AtomicBool) -> Result<Build> {
        let started = Instant::now();
        let (program, arguments) = match self.tool {
            Some(Tool::Cargo) => {
                ("cargo", &["build", "--message-format=json", "--color=never"][..])
            }
            Some(Tool::Make) => ("make", &[][..]),
            None => {
                let product = Some(self.path.clone());
                return Ok(Build { product, diagnostics: Vec::new(), took: Duration::ZERO });
            }
        };
        let (mut product, mut diagnostics) = (None, Vec::new());
        let failure = match run(tools::command(program).args(arguments), &self.path, cancel) {
            Err(_) if cancel.load(Relaxed) => return Err(Error::Cancelled),
            Err(why) => Diagnostic::unplaced(format!("`{program}` cannot be run: {why}"), ""),
            Ok((succeeded, [stdout, stderr])) => {
                (product, diagnostics) = match self.tool {
                    Some(Tool::Cargo) => self.read_cargo(&stdout),
                    _ => (self.made_library(), Diagnostic::from_c_compiler(&stderr)),
                };
                product.take_if(|_| !succeeded);
                let message = match self.tool {
                    _ if !succeeded => format!("`{program}` failed"),
                    Some(Tool::Cargo) => "it built no library; Cargo.toml needs `crate-type = \
                                          [\"cdylib\"]` under [lib]"
                        .to_owned(),
                    _ => "`make` left no .so file in the project's folder".to_owned(),
                };
                Diagnostic::unplaced(message, &stderr)
            }
        };
        if product.is_none() && !diagnostics.iter().any(|it| it.is_error) {
            diagnostics.push(failure);
        }
        diagnostics.sort_by_key(|it| !it.is_error);
        diagnostics.truncate(MOST_DIAGNOSTICS);
        Ok(Build { product, diagnostics, took: started.elapsed() })
    }

    fn read_cargo(&self, stdout: &str) -> (Option<PathBuf>, Vec<Diagnostic>) {
        let (mut product, mut diagnostics) = (None, Vec::new());
        for line in stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
            let strings = |list: &Value| -> Vec<String> {
                serde_json::from_value(list.clone()).unwrap_or_default()
            };
            let is_ours = line["manifest_path"].as_str().map(Path::new);
            let is_ours = is_ours.is_some_and(|manifest| manifest.starts_with(&self.path));
            if line["reason"] == "compiler-message" {
                let diagnostic = Diagnostic::from_rustc(&line["message"]);
                diagnostics.extend(diagnostic.filter(|it| it.is_error || is_ours));
            } else if is_ours && strings(&line["target"]["kind"]).iter().any(|it| it == "cdylib") {
                let mut files = strings(&line["filenames"]).into_iter();
                product =
                    files.find(|file| file.ends_with(DLL_SUFFIX)).map(PathBuf::from).or(product);
            }
        }
        (product, diagnostics)
    }

    /// The newest library that the Makefile names, since others may be rivals or old copies. If it
    /// names none, the newest of all.
    fn made_library(&self) -> Option<PathBuf> {
        let makefile = MAKEFILES.iter().find_map(|it| text_file::read(&self.path.join(it)).ok());
        let makefile = makefile.unwrap_or_default();
        let words = makefile.split(|c: char| c.is_whitespace() || ":=/".contains(c));
        let is_named =
            |path: &Path| words.clone().any(|word| path.file_name() == Some(word.as_ref()));
        let files = std::fs::read_dir(&self.path).ok()?.flatten().map(|entry| entry.path());
        let libraries = files
            .filter(|path| path.extension().is_some_and(|it| it == "so" || it == DLL_EXTENSION));
        libraries
            .max_by_key(|path| (is_named(path), path.metadata().and_then(|it| it.modified()).ok()))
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

/// Returns whether the command succeeded, and what it printed on its two streams.
fn run(
    command: &mut Command,
    folder: &Path,
    cancel: &AtomicBool,
) -> std::io::Result<(bool, [String; 2])> {
    let files = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.current_dir(folder).stdin(Stdio::null()).process_group(0);
    // Diagnostics are recognised by their English words.
    command.env("LANGUAGE", "en").stdout(files[0].try_clone()?).stderr(files[1].try_clone()?);
    let mut child = command.spawn()?;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if cancel.load(Relaxed) {
            kill_process_group(Pid::from_child(&child), Signal::KILL)?;
            child.wait()?;
            return Err(std::io::ErrorKind::Interrupted.into());
        }
        std::thread::sleep(Duration::from_millis(5));
    };
    let [stdout, stderr] = files.map(|mut file| -> std::io::Result<String> {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    });
    Ok((status.success(), [stdout?, stderr?]))
}
