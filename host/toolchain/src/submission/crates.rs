//! Fetches the crates that a project declares, before it is built and outside the jail.
//!
//! Cargo is shown only an outline of the project, which Agon wrote: no source, build script or
//! configuration of the submission's. It downloads and unpacks, and compiles nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

use agon_base::tool::{self, Limits, ToolError};
use agon_base::{Cancel, Error, Result, text, text_file};
use toml::{Table, Value};

use super::cache::{Cache, host_error};
use super::manifest::Manifest;
use super::source::{MANIFEST, Source, write_within};
use super::workshop::start_of;
use crate::carried::LOCK_FILE;
use crate::compiler::MOST_OUTPUT_BYTES;
use crate::error::BuildError;

pub(super) const LOCK: &str = "Cargo.lock";
const CRATES_IO: &str = "registry+https://github.com/rust-lang/crates.io-index";
const MOST_CRATES: usize = 300;
const LIMITS: Limits =
    Limits { time: Some(Duration::from_secs(900)), output_bytes: MOST_OUTPUT_BYTES };

/// Fetches what the SDK needs. It uses the network only for what cargo does not have already.
pub(super) fn fetch_for_sdk(cache: &Cache, cancel: &Cancel) -> Result<()> {
    let outline = cache.work_folder("outline")?;
    let manifest = Manifest::for_lone_file(Path::new("src/lib.rs"), &cache.sdk_source());
    write_package(&outline.0, &manifest.outline()).map_err(Error::host)?;
    write_within(&outline.0, LOCK, LOCK_FILE).map_err(Error::host)?;
    let fetched = vendor(&outline.0, cache, &["--offline"], cancel)
        .or_else(|_| vendor(&outline.0, cache, &[], cancel));
    fetched.map_err(|error| machine_failure("the SDK's crates", error))
}

/// Fetches a project's crates, and gives the lock file with which to build it.
pub(super) fn fetch(source: &Source, cache: &Cache, cancel: &Cancel) -> Result<String, BuildError> {
    let outline = cache.work_folder("outline")?;
    for (folder, manifest) in &source.manifests {
        write_package(&outline.0.join(folder), &manifest.outline())?;
    }
    let project = source.cargo_project().unwrap_or(Path::new(""));
    let own_lock = text_file::read(&source.folder.join(project).join(LOCK)).unwrap_or_default();
    let project = outline.0.join(project);
    write_within(&project, LOCK, &merged_lock(&own_lock))?;

    let blame = |error| blame(error, &outline.0, cache, cancel);
    let resolve =
        |flags: &[&str]| cargo(&project, &[&["update", "--workspace"], flags].concat(), cancel);
    resolve(&[]).or_else(|error| resolve(&["--offline"]).map_err(|_| error)).map_err(blame)?;
    let lock = project.join(LOCK);
    let lock = fs::read_to_string(&lock).map_err(|cause| host_error(&lock, cause))?;
    if packages(&lock).len() > MOST_CRATES {
        return Err(BuildError::Source(format!("it needs over the limit of {MOST_CRATES} crates")));
    }
    vendor(&project, cache, &[], cancel).map_err(blame)?;
    Ok(lock)
}

fn write_package(folder: &Path, manifest: &str) -> Result<(), BuildError> {
    write_within(folder, MANIFEST, manifest)?;
    write_within(folder, "src/lib.rs", "")
}

/// Agon's versions of the crates that the SDK uses, so that its one build fits, and the student's
/// versions of the rest. Of their lock file, only names and version numbers are taken.
fn merged_lock(theirs: &str) -> String {
    let mut merged = packages(LOCK_FILE);
    let ours: Vec<_> = merged.iter().filter_map(|package| package.get("name").cloned()).collect();
    for mut package in packages(theirs) {
        let is_ours = package.get("name").is_none_or(|name| ours.contains(name));
        if !is_ours && package.get("source").and_then(Value::as_str) == Some(CRATES_IO) {
            package.retain(|key, _| ["name", "version", "source"].contains(&key));
            merged.push(package);
        }
    }
    Table::from_iter([("version".to_owned(), 4.into()), ("package".to_owned(), merged.into())])
        .to_string()
}

/// A lock file that cannot be read pins nothing.
fn packages(lock: &str) -> Vec<Table> {
    let listed = lock.parse::<Table>().ok().and_then(|mut lock| lock.remove("package"));
    listed.and_then(|packages| packages.try_into().ok()).unwrap_or_default()
}

fn vendor(project: &Path, cache: &Cache, flags: &[&str], cancel: &Cancel) -> Result<(), ToolError> {
    let crates = cache.crates().display().to_string();
    let always = ["vendor", "--versioned-dirs", "--no-delete", "--respect-source-config", &crates];
    cargo(project, &[&always, flags].concat(), cancel)
}

fn cargo(project: &Path, arguments: &[&str], cancel: &Cancel) -> Result<(), ToolError> {
    let mut cargo = tool::command("cargo");
    cargo.args(arguments).args(["--quiet", "--color=never", "--manifest-path"]);
    // From here cargo reads the user's own configuration, such as a mirror, and nobody else's.
    cargo.arg(project.join(MANIFEST)).current_dir("/");
    tool::run(cargo, LIMITS, cancel).map(drop)
}

/// It is the submission's failure only if cargo can fetch a crate that is known to exist.
fn blame(error: ToolError, outline: &Path, cache: &Cache, cancel: &Cancel) -> BuildError {
    let try_known_crate = || -> Result<(), BuildError> {
        cache.require_room()?;
        let trial = cache.work_folder("trial-outline")?;
        let manifest = "[package]\nname = 'trial'\n[dependencies]\nstrsim = '0.11'\n[workspace]";
        write_package(&trial.0, manifest)?;
        let fetched = cargo(&trial.0, &["fetch", "--config", "net.offline=false"], cancel);
        Ok(fetched.map_err(|error| machine_failure("a submission's crates", error))?)
    };
    let ToolError::Failed(output) = error else {
        return machine_failure("a submission's crates", error).into();
    };
    let errors = start_of(output.stderr.replace(&outline.display().to_string(), "."));
    let theirs = BuildError::Source(format!("{errors}its crates could not be fetched"));
    try_known_crate().err().unwrap_or(theirs)
}

fn machine_failure(what: &str, error: ToolError) -> Error {
    let cause = match error {
        ToolError::Cancelled => return Error::Cancelled,
        ToolError::Failed(output) => text::one_line(&output.stderr, 600),
        _ => format!("`cargo` {error}"),
    };
    Error::Host(format!("{what} cannot be fetched on this machine: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_s_lock_file_pins_only_their_own_crates_from_crates_io() {
        let pin = |name, source| {
            format!("[[package]]\nname = '{name}'\nversion = '0.0.7'\nsource = '{source}'\n")
        };
        let theirs = pin("serde", CRATES_IO) + &pin("own", CRATES_IO) + &pin("b", "git+file:///b");
        let merged = packages(&merged_lock(&theirs));
        let pinned = merged.iter().filter(|package| package["version"].as_str() == Some("0.0.7"));
        assert_eq!(Vec::from_iter(pinned.map(|package| package["name"].as_str())), [Some("own")]);
        assert_eq!(merged.len(), packages(LOCK_FILE).len() + 1);
    }
}
