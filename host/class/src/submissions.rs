//! Lists a folder of submissions, and reads what a build recorded about one.

use std::path::{Path, PathBuf};

use agon_base::{Error, Result, text};

/// `build` leaves this in each folder that it makes: empty, or with the reason that it failed.
pub const BUILD_RECORD: &str = "agon-build.txt";

/// The line of a compiler's output that says most.
pub fn gist(errors: &str) -> String {
    // The linker gives the cause first, and uses the word "error" only to say that it failed.
    let says_why = |line: &&str| {
        ["error", "undefined reference", "multiple definition"]
            .iter()
            .any(|sign| line.contains(sign))
    };
    text::one_line(errors.lines().find(says_why).unwrap_or(errors), 300)
}

/// What a folder holds, in order of name, less what operating systems leave lying about.
pub fn submissions(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|why| match why.kind() {
        std::io::ErrorKind::NotFound => Error::file(folder, "there is no such folder"),
        std::io::ErrorKind::NotADirectory => Error::file(folder, "it is a file, not a folder"),
        _ => Error::file(folder, why),
    })?;
    let entries =
        entries.flatten().filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}
