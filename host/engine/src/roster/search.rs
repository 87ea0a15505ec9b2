//! Finds the files in the plugin folders that claim to be agents.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::FileKind;

const DEEPEST_FOLDER: usize = 16;

/// Changes whenever a file's contents may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp([i64; 4]);

impl Stamp {
    fn of(file: &Metadata) -> Self {
        Self([file.ino() as i64, file.size() as i64, file.ctime(), file.ctime_nsec()])
    }
}

pub(super) struct Found {
    pub kind: FileKind,
    pub stamp: Stamp,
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
}

pub(super) fn search(roots: &[PathBuf]) -> Search {
    let mut search = Search::default();
    for root in roots {
        let walk = WalkDir::new(root).follow_links(true).max_depth(DEEPEST_FOLDER);
        for entry in walk.into_iter().filter_entry(|entry| entry.depth() == 0 || is_wanted(entry)) {
            let Ok(entry) = entry else {
                search.incomplete = true;
                continue;
            };
            if entry.file_type().is_dir() {
                search.folders.push(entry.into_path());
            } else if let Some(kind) = FileKind::of(entry.path())
                && let Some(file) = entry.metadata().ok().filter(Metadata::is_file)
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
                let found = Found { kind, stamp: Stamp::of(&file), relative };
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
        && entry.path().with_file_name(".fingerprint").exists();
    !name.starts_with('.') && name != "__MACOSX" && !cargos_own
}
