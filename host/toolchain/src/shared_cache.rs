//! The folder in which submissions are built, so that all of them share one build of the SDK.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use agon_base::{Error, Result};
use tempfile::TempDir;

use crate::carried;

/// For all builds of the SDK together, which are no submission's doing.
const SDK_TIME: Duration = Duration::from_secs(1800);
/// A compiler deletes what it could not finish, so a disk that filled has a little room again.
const LEAST_FREE_BYTES: u64 = 32 << 20;

#[derive(Debug)]
pub struct SharedCache {
    folder: PathBuf,
    pub(crate) sdk_time_left: Duration,
    _lock: File,
}

impl SharedCache {
    /// Makes the folder and puts the SDK in it. It waits while another copy of Agon has it open.
    pub fn open(folder: &Path) -> Result<Self> {
        let take_lock = || -> io::Result<(PathBuf, File)> {
            fs::create_dir_all(folder)?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock()?;
            Ok((std::path::absolute(folder)?, lock))
        };
        let (folder, lock) = take_lock().map_err(|cause| host_error(folder, cause))?;
        let cache = Self { folder, sdk_time_left: SDK_TIME, _lock: lock };
        carried::write_sdk(&cache.sdk()).map_err(Error::host)?;
        Ok(cache)
    }

    /// An empty folder in which to stage one submission.
    pub fn scratch_folder(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&self.folder).map_err(|cause| host_error(&self.folder, cause))
    }

    /// Where the SDK's source is unpacked.
    pub(crate) fn sdk(&self) -> PathBuf {
        self.folder.join("plugin-api")
    }

    pub(crate) fn cargo_target(&self) -> PathBuf {
        self.folder.join("target")
    }

    /// Fails if a disk that compilers write to is full. Their own words cannot settle that, since
    /// source can make them print anything.
    pub(crate) fn require_room(&self) -> Result<()> {
        for folder in [&self.folder, &std::env::temp_dir()] {
            let disk = rustix::fs::statvfs(folder).map_err(|cause| host_error(folder, cause))?;
            // Some file systems do not say how large they are.
            if disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_FREE_BYTES {
                return Err(host_error(folder, "its disk is too full to compile on"));
            }
        }
        Ok(())
    }
}

fn host_error(folder: &Path, cause: impl ToString) -> Error {
    Error::host(Error::file(folder, cause))
}
