//! Builds projects that lie outside the repository, with the commands that their authors type.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::plugins::succeed;
use super::repository;

/// All Rust projects share this target folder, so that their dependencies are compiled once.
pub fn shared_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects")
}

/// Runs a command line such as `cargo build` or `make test`, and returns what it printed.
#[track_caller]
pub fn run_in(project: &Path, line: &str) -> String {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().expect("a program"));
    command.args(words).current_dir(project).env("CARGO_NET_OFFLINE", "true");
    command.env("CARGO_TARGET_DIR", shared_target()).env("CARGO_BUILD_BUILD_DIR", shared_target());
    let strict = "-Wall -Wextra -Wpedantic -Wshadow -Werror";
    succeed(command.env("CFLAGS", strict).env("CXXFLAGS", strict))
}

/// Runs Python with these arguments in a project, and returns what it printed.
#[track_caller]
pub fn run_python_in(project: &Path, python: &Path, arguments: &[&str]) -> String {
    succeed(Command::new(python).args(arguments).current_dir(project))
}

/// Gives a new Rust project's copy of the SDK the dates of its originals. Cargo then takes every
/// project's copy for the same, and compiles the SDK once.
pub fn share_sdk(project: &Path) {
    copy_dates(&repository("plugin-api"), &project.join("agon"));
}

fn copy_dates(original: &Path, copy: &Path) {
    if let Ok(entries) = std::fs::read_dir(copy) {
        return entries
            .flatten()
            .for_each(|it| copy_dates(&original.join(it.file_name()), &it.path()));
    }
    let date = original.metadata().and_then(|it| it.modified()).expect("it has an original");
    File::open(copy).and_then(|file| file.set_modified(date)).expect("the date is set");
}
