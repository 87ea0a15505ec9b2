//! What the project of an agent and that of a game have in common.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use agon_base::{Error, RealPath, Result, Target};

use super::name::{self, PLACEHOLDER};
use crate::carried::{self, LOCK_FILE, SDK_COPY, SdkFile};
use crate::wasm::RUST_TARGET;

pub(super) const README: &str = "README.md";

pub(super) fn folder_name(dir: &Path) -> Result<String> {
    if dir.as_os_str().is_empty() {
        return Err(Error::Invalid("a project needs a folder".to_owned()));
    }
    let folder = dir.real_path().unwrap_or_else(|_| dir.to_owned());
    Ok(folder.file_name().unwrap_or_default().to_string_lossy().into())
}

/// A Rust project's files, apart from its source.
pub(super) fn for_cargo(name: &str) -> Vec<(&'static str, String)> {
    let package = name::of_package(name, LOCK_FILE);
    let manifest = carried::template("rust/manifest.toml").expect("Agon carries it");
    vec![
        ("Cargo.toml", manifest.replace(PLACEHOLDER, &package)),
        ("Cargo.lock", LOCK_FILE.replace(PLACEHOLDER, &package)),
        (".gitignore", "/target\n*.wasm\n".to_owned()),
    ]
}

/// What a Rust project's build leaves.
pub(super) fn rust_library(name: &str, target: Option<Target>) -> String {
    let stem = name::of_package(name, LOCK_FILE).replace('-', "_");
    if target == Some(Target::Wasm) {
        format!("target/{RUST_TARGET}/release/{stem}.wasm")
    } else {
        format!("target/debug/{DLL_PREFIX}{stem}{DLL_SUFFIX}")
    }
}

pub(super) fn table_of(steps: &[(String, &str)]) -> String {
    let rows = steps.iter().map(|(command, does)| format!("| `{command}` | {does} |\n"));
    format!("| Command | Does |\n|---|---|\n{}", rows.collect::<String>())
}

/// `dir` must be new or empty.
pub(super) fn write_project(dir: &Path, sdk: Vec<SdkFile>, own: Vec<(&str, String)>) -> Result<()> {
    require_empty(dir)?;
    let sdk = sdk.into_iter().map(|(file, bytes)| (Path::new(SDK_COPY).join(file), bytes));
    let own = own.iter().map(|(file, text)| (PathBuf::from(file), text.as_bytes()));
    for (file, bytes) in Vec::from_iter(sdk).into_iter().chain(own) {
        let path = dir.join(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::File::create_new(&path)?.write_all(bytes));
        written.map_err(|cause| Error::file(&path, cause))?;
    }
    Ok(())
}

/// A freshly made repository counts as empty.
fn require_empty(dir: &Path) -> Result<()> {
    let mut entries = match fs::read_dir(dir) {
        Ok(entries) => entries.flatten(),
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        Err(cause) => return Err(Error::file(dir, cause)),
    };
    if entries.any(|entry| entry.file_name() != ".git") {
        return Err(Error::file(
            dir,
            "the folder is not empty; a project needs a new or empty one",
        ));
    }
    Ok(())
}
