//! The folder in which submissions are built. It keeps what they share, and what each gave.
//!
//! | Folder | Holds | A build may |
//! |---|---|---|
//! | `plugin-api`, `crates` | The SDK's source, and fetched crates | Read it |
//! | `sdk/KEY` | The SDK's one build, of which each Rust project gets a copy | |
//! | `work/KEY` | One build in progress | Change its own |
//! | `results/KEY` | A submission's plugins and log | |

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use agon_base::{Cancel, Error, RealPath, Result, text_file};
use serde::{Deserialize, Serialize};

use super::compiled::{BuiltPlugin, Compiled};
use crate::carried;

/// A compiler deletes what it could not finish, so a disk that filled has a little room again.
const LEAST_FREE_BYTES: u64 = 32 << 20;
const KEPT_UNUSED: Duration = Duration::from_secs(60 * 24 * 3600);
/// Without it, cargo would look for the SDK's workspace in the folders above, which it may not read.
const SDK_WORKSPACE: &[u8] = b"[workspace]\nmembers = ['abi', 'games', 'sdk']\n";
const RECORD: &str = "record.json";

#[derive(Debug)]
pub(super) struct Cache {
    folder: PathBuf,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Record {
    plugins: Vec<String>,
    errors: Option<String>,
    refusals: Vec<String>,
}

impl Cache {
    /// While another Agon has the folder open, it calls `on_waiting` once, and waits.
    pub fn open(folder: &Path, cancel: &Cancel, on_waiting: impl FnOnce()) -> Result<Self> {
        let failed = |cause| host_error(folder, cause);
        fs::create_dir_all(folder).map_err(failed)?;
        let lock = File::create(folder.join("lock")).map_err(failed)?;
        let mut on_waiting = Some(on_waiting);
        while let Err(refusal) = lock.try_lock() {
            if let TryLockError::Error(cause) = refusal {
                return Err(failed(cause));
            }
            if let Some(tell) = on_waiting.take() {
                tell();
            }
            cancel.check()?;
            std::thread::sleep(Duration::from_millis(50));
        }
        let cache = Self { folder: folder.real_path().map_err(failed)?, _lock: lock };
        carried::write_sdk(&cache.sdk_source()).map_err(Error::host)?;
        text_file::write(&cache.sdk_source().join("Cargo.toml"), SDK_WORKSPACE)
            .map_err(Error::host)?;
        fs::create_dir_all(cache.crates()).map_err(failed)?;
        cache.tidy();
        Ok(cache)
    }

    pub fn sdk_source(&self) -> PathBuf {
        self.folder.join("plugin-api")
    }

    pub fn crates(&self) -> PathBuf {
        self.folder.join("crates")
    }

    pub fn built_sdk(&self, key: &str) -> PathBuf {
        self.folder.join("sdk").join(key)
    }

    fn result(&self, key: &str) -> PathBuf {
        self.folder.join("results").join(key)
    }

    /// An empty folder. Its name is not random, so that equal source gives an equal library.
    pub fn work_folder(&self, key: &str) -> Result<WorkFolder> {
        let folder = self.folder.join("work").join(key);
        remove(&folder);
        fs::create_dir_all(&folder).map_err(|cause| host_error(&folder, cause))?;
        Ok(WorkFolder(folder))
    }

    pub fn recall(&self, key: &str) -> Option<Compiled> {
        let folder = self.result(key);
        let record: Record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        let plugin = |name: &String| BuiltPlugin { name: name.into(), file: folder.join(name) };
        let plugins: Vec<_> = record.plugins.iter().map(plugin).collect();
        mark_used(&folder);
        let is_whole = plugins.iter().all(|plugin| plugin.file.is_file());
        let Record { errors, refusals, .. } = record;
        is_whole.then_some(Compiled { plugins, errors, refusals, is_reused: true })
    }

    /// Moves a result's plugins into the cache, and records it.
    pub fn keep(&self, key: &str, compiled: &mut Compiled) -> Result<()> {
        let folder = self.result(key);
        fs::create_dir_all(&folder).map_err(|cause| host_error(&folder, cause))?;
        let mut plugins = Vec::new();
        for plugin in &mut compiled.plugins {
            let name = plugin.name.to_string_lossy().into_owned();
            let kept = folder.join(&name);
            fs::rename(&plugin.file, &kept).map_err(|cause| host_error(&kept, cause))?;
            plugin.file = kept;
            plugins.push(name);
        }
        let (errors, refusals) = (compiled.errors.clone(), compiled.refusals.clone());
        let record = serde_json::to_vec(&Record { plugins, errors, refusals });
        text_file::write(&folder.join(RECORD), &record.map_err(Error::host)?).map_err(Error::host)
    }

    /// Fails if the disk is full. A compiler's own words cannot settle that, since source can make
    /// it print anything.
    pub fn require_room(&self) -> Result<()> {
        for folder in [&self.folder, &std::env::temp_dir()] {
            let disk = fs4::statvfs(folder).map_err(|cause| host_error(folder, cause))?;
            // Some file systems do not say how large they are.
            if disk.total_space() > 0 && disk.available_space() < LEAST_FREE_BYTES {
                return Err(host_error(folder, "its disk is too full to compile on"));
            }
        }
        Ok(())
    }

    /// Removes what a killed Agon left, and what has long gone unused.
    fn tidy(&self) {
        remove(&self.folder.join("work"));
        for kind in ["sdk", "results"] {
            for entry in fs::read_dir(self.folder.join(kind)).into_iter().flatten().flatten() {
                let last_used = entry.metadata().and_then(|metadata| metadata.modified());
                if last_used.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
                    remove(&entry.path());
                }
            }
        }
    }
}

/// It is removed when this is dropped.
pub(super) struct WorkFolder(pub PathBuf);

impl Drop for WorkFolder {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

pub(super) fn mark_used(folder: &Path) {
    if let Err(error) = agon_base::os::set_modified(folder, SystemTime::now()) {
        tracing::debug!(?folder, %error, "cannot date a folder of the build cache");
    }
}

fn remove(folder: &Path) {
    if let Err(error) = fs::remove_dir_all(folder)
        && error.kind() != ErrorKind::NotFound
    {
        tracing::warn!(?folder, %error, "cannot remove a folder of the build cache");
    }
}

/// Cargo judges by dates whether a build is fresh, so the copy keeps them.
pub(super) fn copy_with_dates(from: &Path, to: &Path) -> Result<()> {
    let copy_all = || -> io::Result<()> {
        for entry in walkdir::WalkDir::new(from) {
            let entry = entry?;
            let copy = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?;
            } else {
                fs::copy(entry.path(), &copy)?;
                agon_base::os::set_modified(&copy, entry.metadata()?.modified()?)?;
            }
        }
        Ok(())
    };
    copy_all().map_err(|cause| host_error(to, cause))
}

pub(super) fn host_error(folder: &Path, cause: impl ToString) -> Error {
    Error::host(Error::file(folder, cause))
}
