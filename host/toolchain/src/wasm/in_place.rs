//! Builds an author's own Rust project as WebAssembly, in its folder and with no sandbox.
//!
//! Fuel is counted on the code as it was compiled, so these builds are optimised as a class's are.

use std::path::Path;
use std::process::Command;

use agon_base::{Error, Result, text_file};

use super::{RUST_TARGET, require_rust_target};
use crate::cargo;
use crate::carried::{self, SDK_COPY};

pub(crate) fn cargo_command(project: &Path) -> Result<Command> {
    require_rust_target(project)?;
    require_recent_sdk(project)?;
    let mut cargo = cargo::build_in_place();
    cargo.args(["--release", "--target", RUST_TARGET]);
    Ok(cargo)
}

/// An author's files are never replaced unasked, so a newer SDK is only put where they can take it.
fn require_recent_sdk(project: &Path) -> Result<()> {
    let manifest = text_file::read(&project.join(SDK_COPY).join("abi/Cargo.toml"));
    if !manifest.is_ok_and(|manifest| !manifest.contains("wasm")) {
        return Ok(());
    }
    for (file, contents) in carried::rust_sdk() {
        text_file::write_unsynced(&project.join("target").join(SDK_COPY).join(file), contents)?;
    }
    let advice = "this copy of the SDK is too old to build WebAssembly. Your own code needs no \
        change, and a new copy is ready. In the project's folder, run: \
        mv agon .agon-old && mv target/agon agon";
    Err(Error::file(&project.join(SDK_COPY), advice))
}
