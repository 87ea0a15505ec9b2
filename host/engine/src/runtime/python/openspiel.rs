//! OpenSpiel's games, where the user's Python has it. Each is a package like any other game's.

use std::process::Command;
use std::time::Duration;

use agon_base::tool::{self, Limits};
use agon_base::{Cancel, LoadError};
use agon_sandbox::{PythonFiles, join_files};

use super::installation::Installation;

pub(super) const PREFIX: &str = "openspiel:";
const ADAPTER: &str = "agon/_host/openspiel.py";
const LISTING: &str = "\
import sys
sys.path[:] = sys.argv[1:]
import pyspiel
for kind in pyspiel.registered_games():
    if kind.default_loadable and kind.dynamics.name != 'MEAN_FIELD':
        print(kind.short_name)
";
const LISTING_LIMITS: Limits =
    Limits { time: Some(Duration::from_secs(60)), output_bytes: 1 << 20 };

fn is_short_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_')
}

/// The package's files. The adapter is among them, so that a store keeps the one that it began with.
pub(super) fn files_of(short_name: &str, files: &PythonFiles) -> Result<Vec<u8>, LoadError> {
    if !is_short_name(short_name) {
        return Err(LoadError::rejected(
            "that is not a name of OpenSpiel's; give any parameters with --set KEY=VALUE",
        ));
    }
    let adapter = files.package.iter().find(|(path, _)| *path == ADAPTER);
    let (_, adapter) =
        adapter.ok_or_else(|| LoadError::Host("Agon lacks its adapter".to_owned()))?;
    let entry = format!("{}\n\nGame = rules_of(\"{short_name}\")\n", adapter.replace('\r', ""));
    Ok(join_files([("openspiel.py", &*entry)]))
}

/// It runs the user's own installation, and nobody's agent or game.
pub(super) fn names(python: &Installation) -> Result<Vec<String>, LoadError> {
    let mut command = Command::new(&python.executable);
    command.args(["-B", "-c", LISTING]).args(&python.module_folders);
    let output = tool::run(command, LISTING_LIMITS, &Cancel::never());
    let output = output.map_err(|why| LoadError::Host(format!("Python {why}")))?;
    let names = output.stdout.lines().filter(|name| is_short_name(name));
    let mut names: Vec<String> = names.map(|name| format!("{PREFIX}{name}")).collect();
    names.sort();
    Ok(names)
}
