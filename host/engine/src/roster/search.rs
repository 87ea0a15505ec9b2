//! Finds the files in the plugin folders that claim to be agents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use agon_abi::record;
use agon_base::{Error, FileStamp, LoadError, RealPath};
use walkdir::{DirEntry, WalkDir};

use crate::Engine;

const DEEPEST_FOLDER: usize = 16;

/// Changes whenever the contents of a plugin or of its companions may have.
pub(super) type Stamp = [u8; 32];

pub(super) struct Found {
    pub stamp: Stamp,
    /// The other files that are packed with it, as a search would find them.
    pub companions: Vec<PathBuf>,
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

/// Every file under a folder that the roster would try to load, by path.
pub fn plugin_files(engine: &Engine, folder: &Path) -> Vec<PathBuf> {
    search(engine, &[folder.to_owned()]).files.into_keys().collect()
}

pub(super) fn search(engine: &Engine, roots: &[PathBuf]) -> Search {
    let runtimes = engine.runtimes();
    let is_tools =
        |entry: &DirEntry| entry.file_type().is_dir() && runtimes.is_tools_folder(entry.path());
    let is_searched =
        |entry: &DirEntry| entry.depth() == 0 || (is_wanted(entry) && !is_tools(entry));
    let mut search = Search::default();
    for root in roots {
        let walk = WalkDir::new(root).follow_links(true).max_depth(DEEPEST_FOLDER);
        for entry in walk.into_iter().filter_entry(is_searched) {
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
                let companions = runtimes.companions(entry.path());
                // A robot's data is in a folder that is not searched.
                let holders = companions.iter().filter_map(|(_, file)| file.parent());
                let mut holders: Vec<_> = holders.filter(|it| it.starts_with(root)).collect();
                holders.dedup();
                let is_unsearched = |folder: &&Path| {
                    folder
                        .ancestors()
                        .take_while(|it| it != root)
                        .any(|it| runtimes.is_tools_folder(it))
                };
                search
                    .folders
                    .extend(holders.into_iter().filter(is_unsearched).map(Path::to_owned));
                // A link's target is rebuilt in a folder of its own.
                if entry.path_is_symlink() {
                    let target = entry.path().real_path().ok();
                    search
                        .folders
                        .extend(target.as_deref().and_then(Path::parent).map(Path::to_owned));
                    let parents = companions.iter().filter_map(|(_, file)| file.parent());
                    search.folders.extend(parents.map(Path::to_owned));
                }
                let inside = entry.path().strip_prefix(root).ok().filter(|_| entry.depth() > 0);
                let relative = inside.unwrap_or(entry.file_name().as_ref()).to_owned();
                let stamp = stamp_of_all(stamp, &companions);
                // A Java robot may use files from above its own folder.
                let beside = companions.iter().map(|(name, file)| {
                    Some(entry.path().with_file_name(name))
                        .filter(|it| it.exists())
                        .unwrap_or(file.clone())
                });
                let found = Found { stamp, companions: beside.collect(), relative };
                search.files.entry(entry.into_path()).or_insert(found);
            }
        }
    }
    search
}

fn stamp_of_all(plugin: FileStamp, companions: &[(PathBuf, PathBuf)]) -> Stamp {
    let stamps =
        companions.iter().map(|(name, file)| (name.to_string_lossy(), FileStamp::of(file).ok()));
    blake3::hash(&record::encode(&(plugin, stamps.collect::<Vec<_>>()))).into()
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
