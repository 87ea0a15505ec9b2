//! The files that unconfined workers open. Each is a private copy, so that a rebuild can replace
//! the original, which Windows refuses while a library is loaded.
//!
//! Workers share a copy, since Windows and macOS scan every new library before they load it.

use std::collections::VecDeque;
use std::env::consts::DLL_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use agon_base::{lock, os};
use tempfile::{TempDir, TempPath};

const PREFIX: &str = "agon-copies-";
const LOCK_FILE: &str = "in-use";
/// Past this, the copy that was used longest ago goes, once no worker holds it.
const MOST_KEPT_BYTES: usize = 128 << 20;
/// A younger folder may be one whose owner has yet to lock it.
const SURELY_LOCKED_AFTER: Duration = Duration::from_secs(60);

/// The file lasts at least as long as this does.
pub(crate) type PrivateCopy = Arc<TempPath>;

struct Kept {
    hash: blake3::Hash,
    len: usize,
    file: PrivateCopy,
}

pub(crate) struct Copies {
    /// The latest is first.
    kept: Mutex<VecDeque<Kept>>,
    _lock: File,
    folder: TempDir,
}

impl Copies {
    pub fn new() -> io::Result<Self> {
        remove_abandoned(&std::env::temp_dir());
        let folder = os::private_folder(PREFIX)?;
        let lock = File::create(folder.path().join(LOCK_FILE))?;
        if let Err(error) = lock.try_lock() {
            tracing::debug!(%error, "cannot lock the folder of copies");
        }
        Ok(Self { kept: Mutex::default(), _lock: lock, folder })
    }

    pub fn of(&self, bytes: &[u8]) -> io::Result<PrivateCopy> {
        let hash = blake3::hash(bytes);
        let mut kept = lock(&self.kept);
        let known = kept.iter().position(|copy| copy.hash == hash);
        // The system may clear old temporary files under a window that is left open.
        let known = known.and_then(|place| kept.remove(place)).filter(|copy| copy.file.exists());
        let file = known.map_or_else(|| self.write(bytes), |copy| Ok(copy.file))?;
        kept.push_front(Kept { hash, len: bytes.len(), file: file.clone() });
        while kept.iter().skip(1).map(|copy| copy.len).sum::<usize>() > MOST_KEPT_BYTES {
            kept.pop_back();
        }
        Ok(file)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<PrivateCopy> {
        fs::create_dir_all(&self.folder)?;
        // Windows would add this ending to a library's name that has none.
        let mut file = tempfile::Builder::new().suffix(DLL_SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(bytes)?;
        Ok(Arc::new(file.into_temp_path()))
    }
}

/// Removes the folders of hosts that were killed.
fn remove_abandoned(temporary: &Path) {
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && is_abandoned(&entry.path()).unwrap_or(false)
            && let Err(error) = fs::remove_dir_all(entry.path())
        {
            tracing::debug!(%error, "cannot remove an abandoned folder of copies");
        }
    }
}

fn is_abandoned(folder: &Path) -> io::Result<bool> {
    let lock = folder.join(LOCK_FILE);
    let facts = lock.symlink_metadata()?;
    let is_old = facts.modified()?.elapsed().is_ok_and(|age| age > SURELY_LOCKED_AFTER);
    Ok(facts.is_file() && is_old && File::open(lock)?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn the_same_bytes_share_a_file_until_the_jail_closes() {
        let copies = Copies::new().unwrap();
        let [first, other, again] = [b"one", b"two", b"one"].map(|bytes| copies.of(bytes).unwrap());
        assert!(Arc::ptr_eq(&first, &again));
        assert_eq!(fs::read(&*other).unwrap(), b"two");
        fs::remove_file(&*first).unwrap();
        assert_eq!(fs::read(&*copies.of(b"one").unwrap()).unwrap(), b"one");
        drop(copies);
        assert!(!other.exists());
    }

    #[test]
    fn only_an_old_folder_that_nobody_has_locked_is_removed() {
        let temporary = tempfile::tempdir().unwrap();
        let folders = ["killed", "running", "starting"].map(|name| {
            let folder = temporary.path().join(format!("{PREFIX}{name}"));
            fs::create_dir(&folder).unwrap();
            let lock = File::create(folder.join(LOCK_FILE)).unwrap();
            if name != "starting" {
                lock.set_modified(SystemTime::now() - 2 * SURELY_LOCKED_AFTER).unwrap();
            }
            lock.lock().unwrap();
            (folder, (name == "running").then_some(lock))
        });
        remove_abandoned(temporary.path());
        assert_eq!(folders.map(|(folder, _)| folder.exists()), [false, true, true]);
    }
}
