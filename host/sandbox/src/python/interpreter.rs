//! Which Python a seat runs in, and how that is started.

use std::path::PathBuf;
use std::process::Command;

use crate::relaunch;

const BOOTSTRAP: &str = include_str!("bootstrap.py");

const ENVIRONMENT: [(&str, &str); 7] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONCOERCECLOCALE", "0"),
    // Otherwise each reading of the local time looks for a file.
    ("TZ", "UTC0"),
    // A fork copies no thread, so a pool of them would hang.
    ("OPENBLAS_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

/// Agon's own parts of a Python seat.
#[derive(Clone, Copy)]
pub struct PythonFiles {
    /// This crate as a shared library.
    pub shim: &'static [u8],
    /// The games' rules as a shared library, for agents that look ahead.
    pub rules: &'static [u8],
    /// The `agon` package: each file's path and text.
    pub package: &'static [(&'static str, &'static str)],
}

impl PythonFiles {
    /// The contents of each, in the order that the bootstrap takes them.
    pub(crate) fn contents(&self) -> [Vec<u8>; 3] {
        [self.shim.to_vec(), self.rules.to_vec(), join_files(self.package.iter().copied())]
    }
}

impl std::fmt::Debug for PythonFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("PythonFiles").finish_non_exhaustive()
    }
}

/// Source files as a seat takes them: each path and text, ended by a zero. The first is the entry.
/// What [`Request::Compile`](crate::Request::Compile) gave may follow, after the byte 255.
pub fn join_files<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut joined = Vec::new();
    for (path, text) in files {
        for part in [path, text] {
            joined.extend_from_slice(part.as_bytes());
            joined.push(0);
        }
    }
    joined
}

/// Where the user has told the system's loader to look. A relative folder means nothing to a seat.
pub(crate) fn library_folders() -> Vec<PathBuf> {
    let path = std::env::var_os(LIBRARY_PATH).unwrap_or_default();
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.components().collect()).collect()
}

/// An installation of Python, and what it imports before any seat exists.
#[derive(Clone, Debug)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// Its `sys.path`.
    pub module_folders: Vec<PathBuf>,
    /// What a seat may read, where Landlock can hold it to that. Elsewhere it reads nothing.
    pub readable: Vec<PathBuf>,
    /// The argument of `agon._host.session.preload`.
    pub flavour: &'static str,
    pub files: PythonFiles,
}

/// What a new interpreter becomes.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    /// It is sent Agon's files over the socket on its standard input.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has zygotes"))]
    Zygote,
    /// One unconfined seat. These are the paths of Agon's files, and then of the agent's.
    PipedWorker(&'a [PathBuf]),
}

impl Interpreter {
    pub(crate) fn command(&self, role: Role) -> Command {
        let mut command = relaunch::isolated(&self.executable);
        command.envs(ENVIRONMENT);
        // Some installations, such as a cluster's modules, do not start without these two.
        command.envs(std::env::var_os("PYTHONHOME").map(|home| ("PYTHONHOME", home)));
        command.env(LIBRARY_PATH, std::env::join_paths(library_folders()).unwrap_or_default());
        // No `site` and its `.pth` files, no `.pyc` written, and nothing printed is held back.
        command.args(["-S", "-B", "-u", "-c", BOOTSTRAP, self.flavour]);
        command.args(&self.module_folders).arg("--");
        if let Role::PipedWorker(files) = role {
            command.args(files);
        }
        command
    }
}
