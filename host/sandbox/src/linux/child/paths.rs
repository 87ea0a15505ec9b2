//! Landlock: a worker may read its interpreter's folders, if it has one, and no other path.

use std::ffi::OsStr;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use agon_base::lock;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

/// Set in an interpreter's zygote.
static READABLE: OnceLock<Vec<Vec<u8>>> = OnceLock::new();
/// The rules for those paths, which the zygote makes once for all of its workers.
static RULES: Mutex<Option<RulesetCreated>> = Mutex::new(None);
/// The folders of `LD_LIBRARY_PATH`, set with those.
static SEARCHED_BY_THE_LOADER: OnceLock<Vec<Vec<u8>>> = OnceLock::new();
static MAY_READ: AtomicBool = AtomicBool::new(false);

pub(super) fn has_landlock() -> bool {
    deny_all().is_ok_and(|rules| Option::<OwnedFd>::from(rules).is_some())
}

pub(super) fn set_readable(paths: Vec<Vec<u8>>) {
    SEARCHED_BY_THE_LOADER.get_or_init(|| {
        let folders = crate::python::library_folders().into_iter();
        folders.map(|folder| folder.into_os_string().into_encoded_bytes()).collect()
    });
    let paths = READABLE.get_or_init(|| paths).iter().map(|path| OsStr::from_bytes(path));
    let reading = path_beneath_rules(paths, AccessFs::ReadFile | AccessFs::ReadDir);
    // Without rules, workers read nothing.
    *lock(&RULES) = deny_all().and_then(|rules| rules.add_rules(reading)).ok();
}

/// The interpreter's folders, or `None` in a library's worker. It is safe in a signal handler.
pub(super) fn readable() -> Option<&'static [Vec<u8>]> {
    READABLE.get().map(Vec::as_slice)
}

/// Where an import of a compiled module looks first for its libraries. It is safe in a signal handler.
pub(super) fn searched_by_the_loader() -> &'static [Vec<u8>] {
    SEARCHED_BY_THE_LOADER.get().map_or(&[], Vec::as_slice)
}

/// Whether Landlock holds this worker to the readable paths. It is safe in a signal handler.
pub(super) fn may_read() -> bool {
    MAY_READ.load(Relaxed)
}

/// Returns whether Landlock is in force.
pub(super) fn restrict() -> bool {
    let prepared = lock(&RULES).take();
    let has_readable = prepared.is_some();
    let status = prepared.map_or_else(deny_all, Ok).and_then(RulesetCreated::restrict_self);
    let open_root = || rustix::fs::open(c"/", OFlags::DIRECTORY, Mode::empty());
    let in_force = status.is_ok() && open_root().err() == Some(Errno::ACCESS);
    MAY_READ.store(in_force && has_readable, Relaxed);
    in_force
}

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V6))?
        .handle_access(AccessNet::from_all(ABI::V6))?
        .scope(Scope::from_all(ABI::V6))?
        .create()
}
