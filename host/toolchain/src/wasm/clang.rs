//! Finds a clang that can build C or C++ as WebAssembly, by trying each that this machine has.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use agon_base::tool::{self, ToolError};
use agon_base::{Cancel, text};

use super::MissingToolchain;
use crate::compiler;

/// Distributions give each version its own name, such as `clang-19`.
const NUMBERED_VERSIONS: RangeInclusive<u32> = 14..=30;
/// The same target, under its present name and its former one. A C library has one or the other.
const TRIPLES: [&str; 2] = ["wasm32-wasip1", "wasm32-wasi"];
const LINK_FLAGS: [&str; 4] = [
    // A library with exports, and no `main`.
    "-mexec-model=reactor",
    // A stack that overflows then runs off the start of memory, and not into the agent's variables.
    "-Wl,--stack-first",
    // As large as Rust's.
    "-Wl,-z,stack-size=1048576",
    "-Wl,--strip-debug",
];
const TRIAL_TIME: Duration = Duration::from_secs(120);
const ADVICE: &str = "Unpack wasi-sdk and set WASI_SDK_PATH to its folder, or on Debian or Ubuntu \
    run: sudo apt install clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32";

#[derive(Clone, Debug)]
pub struct Clang {
    program: PathBuf,
    triple: &'static str,
    is_for_cpp: bool,
}

/// A few lines that need a language's library, the compiler's own library, and the linker.
struct Trial {
    language: &'static str,
    file: &'static str,
    source: &'static str,
    /// Only a success is remembered, so that an open window notices an installation.
    found: OnceLock<Clang>,
}

static C_TRIAL: Trial = Trial {
    language: "C",
    file: "trial.c",
    source: "#include <stdio.h>\nint trial(void) { return puts(\"\"); }\n",
    found: OnceLock::new(),
};
static CPP_TRIAL: Trial = Trial {
    language: "C++",
    file: "trial.cpp",
    source: "#include <new>\nint *trial() { return new int; }\n",
    found: OnceLock::new(),
};

impl Clang {
    pub fn for_c() -> Result<Self, MissingToolchain> {
        Self::find(&C_TRIAL, false)
    }

    pub fn for_cpp() -> Result<Self, MissingToolchain> {
        Self::find(&CPP_TRIAL, true)
    }

    fn find(trial: &Trial, is_for_cpp: bool) -> Result<Self, MissingToolchain> {
        if let Some(found) = trial.found.get() {
            return Ok(found.clone());
        }
        let mut first_cause = None;
        for program in installed_clangs() {
            let mut cause = String::new();
            for triple in TRIPLES {
                let clang = Self { program: program.clone(), triple, is_for_cpp };
                match clang.attempt(trial) {
                    Ok(()) => return Ok(trial.found.get_or_init(|| clang).clone()),
                    Err(error) => cause = why_it_failed(&program, &error),
                }
            }
            first_cause.get_or_insert(cause);
        }
        let cause = first_cause.unwrap_or_else(|| "clang is not installed".to_owned());
        Err(MissingToolchain { language: trial.language, cause, advice: ADVICE })
    }

    fn attempt(&self, trial: &Trial) -> Result<(), ToolError> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(trial.file), trial.source)?;
        let mut command = self.linking();
        command.args([trial.file, "-o", "trial.wasm"]);
        compiler::run(command, folder.path(), Some(TRIAL_TIME), &Cancel::never()).map(drop)
    }

    pub(crate) fn program(&self) -> &Path {
        &self.program
    }

    /// A command that makes object files, once it is given `-c`.
    pub(crate) fn compiling(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(format!("--target={}", self.triple));
        command
    }

    /// A command that makes a module, once it is given the sources and `-o`.
    pub fn linking(&self) -> Command {
        let mut command = self.compiling();
        command.args(self.is_for_cpp.then_some("--driver-mode=g++")).args(LINK_FLAGS);
        command
    }
}

/// The user's choice first, and then the system's usual one.
fn installed_clangs() -> impl Iterator<Item = PathBuf> {
    let chosen = std::env::var_os("WASI_SDK_PATH").and_then(|sdk| std::path::absolute(sdk).ok());
    let sdks = chosen.into_iter().chain([PathBuf::from("/opt/wasi-sdk")]);
    let numbered = NUMBERED_VERSIONS.rev().map(|version| format!("clang-{version}"));
    let names = ["clang".to_owned()].into_iter().chain(numbered);
    let on_the_path = names.map(|name| PathBuf::from(tool::command(&name).get_program()));
    let all = sdks.map(|sdk| compiler::program_in(&sdk, "clang")).chain(on_the_path);
    all.filter(|program| program.is_absolute() && program.is_file())
}

fn why_it_failed(program: &Path, error: &ToolError) -> String {
    let program = text::of_path(program);
    let ToolError::Failed(output) = error else { return format!("{program} {error}") };
    let first_error = output.stderr.lines().find_map(|line| line.split_once("error: "));
    let said = first_error.map_or(output.stderr.as_str(), |(_, said)| said);
    format!("{program} lacks a part for it ({})", text::one_line(said, 200))
}
