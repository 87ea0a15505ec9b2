//! Finds the programs that build agents.

use std::env;
use std::process::Command;

/// A command for a program on the path, or else in rustup's folder, which a desktop's launcher
/// often leaves off the path.
pub(crate) fn command(program: &str) -> Command {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let cargo_home = env::var_os("CARGO_HOME").map(Into::into);
    let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    match cargo_home.map(|home| home.join("bin").join(program)) {
        Some(installed) if !is_on_path && installed.is_file() => Command::new(installed),
        _ => Command::new(program),
    }
}
