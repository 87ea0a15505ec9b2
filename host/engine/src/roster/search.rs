//! Finds the files in the plugin folders that claim to be agents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use agon_base::{Error, FileStamp, LoadError};
use walkdir::{DirEntry, WalkDir};

use crate::runtime::Runtimes;

const DEEPEST_FOLDER: usize = 16;

pub(super) struct Found {
    pub stamp: FileStamp,
    /// Its path within its folder.
    pub relative: PathBuf,
}

#[derive(Default)]
pub(super) struct Search {
    pub files: BTreeMap<PathBuf, Found>,
    /// Every folder in which a change would matter.
    pub folders: Vec<PathBuf>,
    /// Part of the tree is missing or unreadable, so no event may announce its return.
    pub incomplete: bool,
    /// The machine failed to read a folder, so sound files may be missing.
    pub failure: Option<Error>,
}

pub(super) fn search(runtimes: &Runtimes, roots: &[PathBuf]) -> Search {
    let mut search = Search::default();
    for root in roots {
        let walk = WalkDir::new(root).follow_links(true).max_depth(DEEPEST_FOLDER);
        for entry in walk.into_iter().filter_entry(|entry| entry.depth() == 0 || is_wanted(entry)) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    search.incomplete = true;
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error().map(LoadError::of_reading);
                    if let Some(failure @ LoadError::Host(_)) = cause {
                        search.failure = Some(failure.at(&path));
                    }
                    continue;
                }
            };
            if entry.file_type().is_dir() {
                search.folders.push(entry.into_path());
            } else if entry.file_type().is_file()
                && runtimes.plugin_name(entry.path()).is_some()
                && let Ok(stamp) = FileStamp::of(entry.path())
            {
                // A link's target is rebuilt in a folder of its own.
                if entry.path_is_symlink() {
                    let target = entry.path().canonicalize().ok();
                    search
                        .folders
                        .extend(target.as_deref().and_then(Path::parent).map(Path::to_owned));
                }
                let inside = entry.path().strip_prefix(root).ok().filter(|_| entry.depth() > 0);
                let relative = inside.unwrap_or(entry.file_name().as_ref()).to_owned();
                let found = Found { stamp, relative };
                search.files.entry(entry.into_path()).or_insert(found);
            }
        }
    }
    search
}

/// Leaves out hidden files, and the folders where cargo keeps copies and compiler plugins.
fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let cargos_own = matches!(&*name, "deps" | "build" | "incremental")
        && entry.path().parent().is_some_and(is_cargo_output);
    !name.starts_with('.') && name != "__MACOSX" && !cargos_own
}

/// Its layout differs between releases of cargo, so any one sign will do.
fn is_cargo_output(folder: &Path) -> bool {
    let signs = [".fingerprint", ".cargo-lock", ".cargo-build-lock", "../CACHEDIR.TAG"];
    ["target/debug", "target/release"].iter().any(|usual| folder.ends_with(usual))
        || signs.iter().any(|sign| folder.join(sign).exists())
}
