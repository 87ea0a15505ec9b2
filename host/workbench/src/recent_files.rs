//! Folders of the home that hold only their latest files, each named after a hash of what it is.

use std::path::{Path, PathBuf};

use agon_base::{Error, Result};
use agon_engine::{Engine, hash_of};
use serde::Serialize;

const NAME_DIGITS: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct RecentFiles {
    pub folder: &'static str,
    pub extension: &'static str,
    pub most: usize,
}

impl RecentFiles {
    /// The path for the file with this identity. If it is a new one, the oldest make room for it.
    pub fn place_for(self, engine: &Engine, identity: &impl Serialize) -> Result<PathBuf> {
        let name = hash_of(&serde_json::to_vec(identity).map_err(Error::host)?);
        let folder = engine.home().join(self.folder);
        let path = folder.join(&name[..NAME_DIGITS]).with_extension(self.extension);
        if !path.exists() {
            self.make_room(&folder);
        }
        Ok(path)
    }

    /// A file that somebody has renamed stays.
    fn make_room(self, folder: &Path) {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let is_ours = |stem: &str| {
            stem.len() == NAME_DIGITS && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let mut saved: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|file| file.extension().is_some_and(|extension| extension == self.extension))
            .filter(|file| file.file_stem().and_then(|stem| stem.to_str()).is_some_and(is_ours))
            .collect();
        saved.sort_by_cached_key(|file| file.metadata().and_then(|facts| facts.modified()).ok());
        for file in saved.iter().rev().skip(self.most - 1) {
            if let Err(why) = std::fs::remove_file(file) {
                tracing::warn!(?file, "an old file stays: {why}");
            }
        }
    }
}
