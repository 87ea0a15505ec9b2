//! Writes the manual pages for `packaging/build`, from the command line's own grammar.
//!
//! A variable asks for them, since even a hidden command would be offered by the shells' completions.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

const DESCRIPTION: &str = "Agon plays matches and tournaments between game agents. With no command, \
    it opens the window. Each command has a page of its own, and the whole manual starts at \
    share/doc/agon/README.md, under the folder in which Agon is installed.";

pub fn requested_folder() -> Option<PathBuf> {
    std::env::var_os("AGON_WRITE_MANUAL").map(PathBuf::from)
}

/// Writes `agon.1`, and a page for each command, such as `agon-match.1`.
pub fn write(grammar: clap::Command, folder: &Path) -> Result<ExitCode> {
    clap_mangen::generate_to(grammar.long_about(DESCRIPTION), folder)
        .with_context(|| format!("cannot write the manual pages in {}", folder.display()))?;
    Ok(ExitCode::SUCCESS)
}
