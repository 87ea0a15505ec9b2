//! Finds the compilers, and runs them for one build: in the jail, with a folder of their own.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use agon_base::tool::{self, Limits, Output, ToolError};
use agon_base::{Cancel, Error, RealPath, Result, Target};
use agon_sandbox::{ToolPolicy, ToolRun, run_confined_tool};

use super::cache::{Cache, WorkFolder, host_error};
use super::source::Source;
use crate::c_family::{self, CPP};
use crate::compiler::{MOST_OUTPUT_BYTES, has_extension, program_in};
use crate::error::BuildError;
use crate::installed;
use crate::wasm::{self, Clang, MissingToolchain};

const MEMORY_BYTES: u64 = 2 << 30;
const DISK_BYTES: u64 = 1 << 30;
const MOST_FILES: u64 = 50_000;
const MOST_TASKS: u64 = 256;
const MOST_ERROR_BYTES: usize = 8 << 10;

const SYSTEM_PREFIXES: [&str; 3] = ["/usr/local", "/usr", "/"];
/// What is read of a prefix. Its `src`, `etc`, `var` and the rest of `share` may hold anything.
const PREFIX_FOLDERS: [&str; 10] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "x86_64-linux-gnu",
    "x86_64-conda-linux-gnu",
    "aarch64-linux-gnu",
    "aarch64-conda-linux-gnu",
    "share/wasi-sysroot",
];
const SYSTEM_FILES: [&str; 6] = [
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/dev/urandom",
    "/dev/zero",
    "/nix/store",
];

/// This machine's compilers, as one batch of builds uses them.
#[derive(Debug)]
pub(super) struct Compilers {
    is_confined: bool,
    /// The toolchain behind rustup's stand-ins, which would want rustup's own folder.
    rust_sysroot: Option<PathBuf>,
    /// The folders that hold a compiler's `bin`.
    prefixes: Vec<PathBuf>,
    /// It changes when a result might.
    pub versions: String,
    /// `None` for native builds.
    wasm: Option<WasmCompilers>,
}

/// One that is missing matters only if a submission needs it.
#[derive(Debug)]
struct WasmCompilers {
    rust: Result<(), MissingToolchain>,
    c: Result<Clang, MissingToolchain>,
    cpp: Result<Clang, MissingToolchain>,
}

impl Compilers {
    pub fn find(is_confined: bool, target: Target) -> Self {
        let rust_sysroot = installed::ask("rustc", "--print=sysroot").map(PathBuf::from);
        let mut prefixes = Vec::from_iter(rust_sysroot.clone());
        let mut versions = format!("confined: {is_confined}");
        let c_compilers = [c_family::c_compiler(), c_family::cpp_compiler()];
        for program in ["rustc"].into_iter().chain(c_compilers) {
            versions += &installed::ask(program, "--version").unwrap_or_default();
        }
        let wasm = (target == Target::Wasm).then(|| WasmCompilers {
            rust: wasm::require_rust_target(Path::new("/")),
            c: Clang::for_c(),
            cpp: Clang::for_cpp(),
        });
        let mut programs =
            Vec::from(c_compilers.map(|name| PathBuf::from(tool::command(name).get_program())));
        if let Some(wasm) = &wasm {
            versions += wasm::RUST_TARGET;
            for clang in wasm.c.iter().chain(&wasm.cpp) {
                versions += &installed::version_of_clang(clang).unwrap_or_default();
                programs.push(clang.program().to_owned());
            }
        }
        for found in programs {
            for path in found.real_path().into_iter().chain([found]) {
                let bin = path.parent().filter(|folder| folder.ends_with("bin"));
                prefixes.extend(bin.and_then(Path::parent).map(Path::to_owned));
            }
        }
        prefixes.extend(SYSTEM_PREFIXES.map(PathBuf::from));
        Self { is_confined, rust_sysroot, prefixes, versions, wasm }
    }

    pub fn target(&self) -> Target {
        if self.wasm.is_some() { Target::Wasm } else { Target::Native }
    }

    /// What builds these C or C++ files as WebAssembly. A native build has none.
    pub fn clang_for(&self, files: &[PathBuf]) -> Result<Option<&Clang>> {
        let Some(wasm) = &self.wasm else { return Ok(None) };
        let has_cpp = files.iter().any(|file| has_extension(file, CPP));
        let found = if has_cpp { &wasm.cpp } else { &wasm.c };
        Ok(Some(found.as_ref().map_err(Clone::clone)?))
    }

    /// Fails, with what to install, if this source's language cannot be built for the target.
    pub fn require_for(&self, source: &Source) -> Result<()> {
        match &self.wasm {
            Some(wasm) if source.cargo_project().is_some() => Ok(wasm.rust.clone()?),
            _ => self.clang_for(&source.files).map(drop),
        }
    }

    pub fn cargo(&self) -> Command {
        let own = self.rust_sysroot.as_ref().map(|sysroot| program_in(sysroot, "cargo"));
        own.filter(|cargo| cargo.exists()).map_or_else(|| tool::command("cargo"), Command::new)
    }

    fn search_path(&self) -> OsString {
        let folders = self.prefixes.iter().map(|prefix| prefix.join("bin"));
        std::env::join_paths(folders).unwrap_or_else(|_| "/usr/bin:/bin".into())
    }

    fn readable(&self) -> impl Iterator<Item = PathBuf> {
        let of_prefix = |prefix: &PathBuf| PREFIX_FOLDERS.map(|folder| prefix.join(folder));
        self.prefixes.iter().flat_map(of_prefix).chain(SYSTEM_FILES.map(PathBuf::from))
    }
}

/// One build's folder, which goes when this is dropped, and the means to run a compiler in it.
pub(super) struct Workshop<'a> {
    pub compilers: &'a Compilers,
    pub cache: &'a Cache,
    folder: WorkFolder,
    cancel: &'a Cancel,
    pub refusals: Vec<String>,
}

/// Why a compiler gave nothing.
pub(super) enum Stop {
    /// It ran to its end, and printed these errors.
    Errors(String),
    TimeLimit,
    Other(BuildError),
}

impl<T: Into<BuildError>> From<T> for Stop {
    fn from(error: T) -> Self {
        Self::Other(error.into())
    }
}

impl<'a> Workshop<'a> {
    pub fn open(
        compilers: &'a Compilers,
        cache: &'a Cache,
        key: &str,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let folder = cache.work_folder(key)?;
        for inside in ["source", "target", "scratch"].map(|name| folder.0.join(name)) {
            fs::create_dir(&inside).map_err(|cause| host_error(&inside, cause))?;
        }
        Ok(Self { compilers, cache, folder, cancel, refusals: Vec::new() })
    }

    pub fn source(&self) -> PathBuf {
        self.folder.0.join("source")
    }

    pub fn target(&self) -> PathBuf {
        self.folder.0.join("target")
    }

    /// Runs a command in `folder`. Of its environment, only what was set on it is passed on.
    pub fn run(
        &mut self,
        mut command: Command,
        folder: &Path,
        time_limit: Duration,
    ) -> Result<Output, Stop> {
        let program = Path::new(command.get_program()).file_name().unwrap_or_default();
        let program = program.to_string_lossy().into_owned();
        if !Path::new(command.get_program()).is_absolute() {
            return Err(Error::Host(format!("`{program}` cannot be run; is it installed?")).into());
        }
        self.set_environment(&mut command);
        command.current_dir(folder);
        let limits = Limits { time: Some(time_limit), output_bytes: MOST_OUTPUT_BYTES };
        let ToolRun { result, breach, refusals } = if self.compilers.is_confined {
            run_confined_tool(command, &self.policy(), limits, self.cancel)
        } else {
            tool::run(command, limits, self.cancel).into()
        };
        for refusal in refusals.iter().map(|what| format!("The sandbox refused the build: {what}"))
        {
            if !self.refusals.contains(&refusal) {
                self.refusals.push(refusal);
            }
        }
        self.cancel.check()?;
        match breach {
            Some(breach) => Err(BuildError::Source(format!("compiling {breach}")).into()),
            None => result.map_err(|error| self.explain(&program, error)),
        }
    }

    fn set_environment(&self, command: &mut Command) {
        if self.compilers.is_confined {
            let set = command.get_envs().filter_map(|(key, value)| Some((key, value?)));
            let set: Vec<_> = set.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
            command.env_clear().envs(set).env("PATH", self.compilers.search_path());
            command.env("HOME", self.folder.0.join("scratch"));
        }
        if let Some(sysroot) = &self.compilers.rust_sysroot {
            command.env("RUSTC", program_in(sysroot, "rustc"));
        }
        for variable in ["TMPDIR", "CARGO_HOME"] {
            command.env(variable, self.folder.0.join("scratch"));
        }
        // Errors are recognised by their English words.
        command.env("LANGUAGE", "en");
    }

    fn policy(&self) -> ToolPolicy {
        let shared = [self.cache.sdk_source(), self.cache.crates()];
        ToolPolicy {
            own_folder: self.folder.0.clone(),
            readable: self.compilers.readable().chain(shared).collect(),
            memory_bytes: MEMORY_BYTES,
            disk_bytes: DISK_BYTES,
            files: MOST_FILES,
            tasks: MOST_TASKS,
        }
    }

    fn explain(&self, program: &str, error: ToolError) -> Stop {
        match error {
            ToolError::Cancelled => Error::Cancelled.into(),
            ToolError::CannotRun(cause) if cause.kind() == ErrorKind::ArgumentListTooLong => {
                let why = "it has too many files for one command to compile";
                BuildError::Source(why.to_owned()).into()
            }
            ToolError::CannotRun(_) => Error::Host(format!("`{program}` {error}")).into(),
            ToolError::Failed(output) => {
                // The folder's name means nothing to a student, and says where the teacher's home is.
                let errors = output
                    .stderr
                    .replace(&format!("{}{MAIN_SEPARATOR}", self.source().display()), "");
                let errors = errors.replace(&self.folder.0.display().to_string(), "…");
                Stop::Errors(format!("{}{program} failed", start_of(errors)))
            }
            ToolError::TimeLimit(_) => Stop::TimeLimit,
            ToolError::OutputLimit(_) => BuildError::Source(format!("compiling {error}")).into(),
        }
    }
}

pub(super) fn start_of(mut errors: String) -> String {
    if errors.len() >= MOST_ERROR_BYTES {
        errors.truncate(errors.floor_char_boundary(MOST_ERROR_BYTES));
        errors.push_str("…\n");
    }
    errors
}
