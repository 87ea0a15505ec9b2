//! Compiles one submission in its workshop, and the SDK in one of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use agon_base::{Error, RealPath, Result, Target};

use super::cache::{copy_with_dates, host_error};
use super::compiled::BuiltPlugin;
use super::crates::LOCK;
use super::manifest::Manifest;
use super::source::{MANIFEST, Source, write_within};
use super::workshop::{Stop, Workshop};
use crate::c_family::{self, Recipe};
use crate::cargo::Messages;
use crate::carried::LOCK_FILE;
use crate::compiler::has_extension;
use crate::error::BuildError;
use crate::wasm::RUST_TARGET;

/// For work that is no submission's doing.
const AMPLE_TIME: Duration = Duration::from_secs(1800);
/// More at once could pass the memory limit.
const CARGO_JOBS: &str = "--jobs=3";

/// What a Rust project is built with.
#[derive(Clone, Copy)]
pub(super) struct RustInputs<'a> {
    pub built_sdk: &'a Path,
    pub lock: &'a str,
}

pub(super) fn submission(
    workshop: &mut Workshop,
    source: &Source,
    inputs: RustInputs,
    time_limit: Duration,
) -> Result<Vec<BuiltPlugin>, Stop> {
    source.copy_to(&workshop.source())?;
    let libraries = match source.cargo_project() {
        Some(project) => rust(workshop, source, project, inputs, time_limit)?,
        None => vec![c_family(workshop, &source.files, time_limit)?],
    };
    let mut plugins: Vec<BuiltPlugin> = Vec::new();
    // A macro can print a line that cargo might have, and so name any file as the library.
    for file in libraries.iter().filter_map(|library| library.real_path().ok()) {
        let name = file.file_name().unwrap_or_default().to_owned();
        let is_own = file.starts_with(workshop.target()) && file.is_file();
        let is_new = plugins.iter().all(|plugin| plugin.name != name);
        if is_own && is_new && has_extension(&file, &[workshop.compilers.target().extension()]) {
            plugins.push(BuiltPlugin { name, file });
        }
    }
    if plugins.is_empty() {
        let advice = "it makes no library: Cargo.toml needs crate-type = [\"cdylib\"] under [lib]";
        return Err(BuildError::Source(advice.to_owned()).into());
    }
    Ok(plugins)
}

fn rust(
    workshop: &mut Workshop,
    source: &Source,
    project: &Path,
    inputs: RustInputs,
    time_limit: Duration,
) -> Result<Vec<PathBuf>, Stop> {
    let project = workshop.source().join(project);
    write_within(&project, LOCK, inputs.lock)?;
    if source.any_manifest(|manifest| manifest.uses_sdk) {
        copy_with_dates(inputs.built_sdk, &workshop.target())?;
    }
    if source.any_manifest(Manifest::may_rebuild_sdk) {
        let mut sdk_alone = cargo_build(workshop, &project);
        sdk_alone.arg("--package=agon-sdk");
        // Any error of the submission's comes again below.
        if let Err(Stop::Other(error)) = workshop.run(sdk_alone, Path::new("/"), AMPLE_TIME) {
            return Err(error.into());
        }
    }
    let output = workshop.run(cargo_build(workshop, &project), Path::new("/"), time_limit)?;
    let messages = Messages::read(&output.stdout);
    let own = messages.libraries().filter(|(manifest, _)| manifest.starts_with(workshop.source()));
    Ok(own.map(|(_, library)| library).collect())
}

/// A release build with no warnings, from the fetched crates. It is run in `/`, since cargo obeys
/// the configuration of the folder that it runs in, and of those above.
fn cargo_build(workshop: &Workshop, project: &Path) -> Command {
    let crates = toml::Value::from(workshop.cache.crates().display().to_string());
    let mut cargo = workshop.compilers.cargo();
    cargo.args(["build", "--release", "--offline", "--quiet", "--color=never", CARGO_JOBS]);
    cargo.arg("--message-format=json-render-diagnostics");
    if workshop.compilers.target() == Target::Wasm {
        cargo.args(["--target", RUST_TARGET]);
    }
    cargo.args(["--config", "source.crates-io.replace-with='fetched'"]);
    cargo.arg("--config").arg(format!("source.fetched.directory={crates}"));
    cargo.arg("--manifest-path").arg(project.join(MANIFEST));
    cargo.env("CARGO_TARGET_DIR", workshop.target());
    cargo.env("CARGO_BUILD_BUILD_DIR", workshop.target());
    // With `--cap-lints=allow`, cargo would miss the warning that tells it what a target lacks.
    cargo.env("RUSTFLAGS", "--cap-lints=warn -Awarnings");
    cargo
}

fn c_family(
    workshop: &mut Workshop,
    files: &[PathBuf],
    time_limit: Duration,
) -> Result<PathBuf, Stop> {
    let compilers = workshop.compilers;
    let library = workshop.target().join("agent").with_extension(compilers.target().extension());
    let sdk_headers = workshop.cache.sdk_source().join("include");
    let (folder, started) = (workshop.source(), Instant::now());
    let files = c_family::without_included(&folder, files);
    let recipe = Recipe { clang: compilers.clang_for(&files)?, shows_warnings: false };
    for (_, command) in c_family::commands(&folder, &files, &sdk_headers, &library, recipe) {
        workshop.run(command, &folder, time_limit.saturating_sub(started.elapsed()))?;
    }
    Ok(library)
}

/// Builds the SDK and its crates, and moves that target folder to `built_sdk`.
pub(super) fn sdk(workshop: &mut Workshop, built_sdk: &Path) -> Result<()> {
    let mut build = || -> Result<(), Stop> {
        let project = workshop.source();
        let manifest = Manifest::for_lone_file(Path::new("lib.rs"), &workshop.cache.sdk_source());
        // Under a name that no submission will have, lest cargo take this crate for theirs.
        let manifest = manifest.text().replace("name = \"agent\"", "name = \"agon-sdk-user\"");
        for (name, text) in [(MANIFEST, manifest.as_str()), (LOCK, LOCK_FILE), ("lib.rs", "")] {
            write_within(&project, name, text)?;
        }
        workshop.run(cargo_build(workshop, &project), Path::new("/"), AMPLE_TIME).map(drop)
    };
    build().map_err(|stop| machine_failure("Agon's SDK", stop))?;
    fs::create_dir_all(built_sdk.parent().unwrap_or(built_sdk))
        .and_then(|()| fs::rename(workshop.target(), built_sdk))
        .map_err(|cause| host_error(built_sdk, cause))
}

/// Compiles a few faultless lines in a submission's language. If they fail, the machine is at fault.
pub(super) fn try_compiler(workshop: &mut Workshop, like: &Source) -> Result<()> {
    let mut build = || -> Result<(), Stop> {
        let project = workshop.source();
        if like.cargo_project().is_some() {
            write_within(&project, MANIFEST, "[package]\nname = 'trial'\n[workspace]")?;
            write_within(&project, "src/lib.rs", "")?;
            write_within(&project, "build.rs", "fn main() {}")?;
            let build = cargo_build(workshop, &project);
            return workshop.run(build, Path::new("/"), AMPLE_TIME).map(drop);
        }
        let has_cpp = like.files.iter().any(|file| has_extension(file, c_family::CPP));
        let (name, header) = if has_cpp { ("trial.cpp", "cstdio") } else { ("trial.c", "stdio.h") };
        write_within(&project, name, &format!("#include <{header}>\n#include <agon.h>\n"))?;
        c_family(workshop, &[name.into()], AMPLE_TIME).map(drop)
    };
    build().map_err(|stop| machine_failure("a faultless program", stop))
}

fn machine_failure(what: &str, stop: Stop) -> Error {
    let cause = match stop {
        Stop::Other(BuildError::Stopped(error)) => return error,
        Stop::Other(BuildError::Source(cause)) | Stop::Errors(cause) => cause,
        Stop::TimeLimit => format!("it took over {} s", AMPLE_TIME.as_secs()),
    };
    Error::Host(format!("{what} does not compile on this machine, so no submission can:\n{cause}"))
}
