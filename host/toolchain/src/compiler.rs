//! What every run of cargo, make or a C compiler has in common.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use agon_base::Cancel;
use agon_base::tool::{self, Limits, Output, ToolError};

pub(crate) const MOST_OUTPUT_BYTES: u64 = 32 << 20;

pub(crate) fn run(
    mut command: Command,
    folder: &Path,
    time_limit: Option<Duration>,
    cancel: &Cancel,
) -> Result<Output, ToolError> {
    // Diagnostics are recognised by their English words.
    command.current_dir(folder).env("LANGUAGE", "en");
    tool::run(command, Limits { time: time_limit, output_bytes: MOST_OUTPUT_BYTES }, cancel)
}

/// A program in an installation's `bin` folder.
pub(crate) fn program_in(prefix: &Path, name: &str) -> PathBuf {
    prefix.join("bin").join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
