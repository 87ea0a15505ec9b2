//! What SQLite's failures mean, in words that say what to do.

use std::error::Error;
use std::path::Path;

use rusqlite::ErrorCode;

pub(super) type Attempt<T> = Result<T, Box<dyn Error>>;

fn code_of(why: &(dyn Error + 'static)) -> Option<ErrorCode> {
    why.downcast_ref().and_then(rusqlite::Error::sqlite_error_code)
}

/// Whether the file's contents are at fault. Our statements are sound, so one that is refused, or
/// that finds a value of the wrong type, has met damage.
pub(super) fn is_damage(why: &(dyn Error + 'static)) -> bool {
    use ErrorCode::{ConstraintViolation, DatabaseCorrupt, NotADatabase, TooBig, Unknown};
    match code_of(why) {
        Some(code) => {
            [DatabaseCorrupt, NotADatabase, ConstraintViolation, TooBig, Unknown].contains(&code)
        }
        None => why.is::<rusqlite::Error>(),
    }
}

pub(super) fn is_corrupt(why: &(dyn Error + 'static)) -> bool {
    code_of(why) == Some(ErrorCode::DatabaseCorrupt)
}

/// Whether a file could not be written for want of room, rights or locks.
pub(super) fn is_the_disks(why: &(dyn Error + 'static)) -> bool {
    use ErrorCode::*;
    let codes = [
        DiskFull,
        SystemIoFailure,
        ReadOnly,
        CannotOpen,
        PermissionDenied,
        FileLockingProtocolFailed,
    ];
    why.is::<std::io::Error>() || code_of(why).is_some_and(|code| codes.contains(&code))
}

/// `None` where the attempt met damage.
pub(super) fn unless_damaged<T>(attempt: rusqlite::Result<T>) -> Attempt<Option<T>> {
    match attempt {
        Ok(value) => Ok(Some(value)),
        Err(why) if is_damage(&why) => {
            tracing::debug!("passed over damage: {why}");
            Ok(None)
        }
        Err(why) => Err(why.into()),
    }
}

pub(super) fn of_reading(why: &(dyn Error + 'static)) -> String {
    if is_damage(why) {
        format!("it is damaged: {}", agon_base::text::one_line(&why.to_string(), 200))
    } else {
        why.to_string()
    }
}

pub(super) fn of_writing(path: &Path, why: &(dyn Error + 'static)) -> String {
    if !is_the_disks(why) {
        return of_reading(why);
    }
    let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let is_closed = |path: &Path| agon_base::os::can_write(path).is_err();
    let is_full = code_of(why) == Some(ErrorCode::DiskFull)
        || fs4::available_space(folder).is_ok_and(|bytes| bytes == 0);
    let advice = if is_closed(folder) || (path.exists() && is_closed(path)) {
        "it is read-only. To change it, copy its folder to where you can write"
    } else if is_full {
        "the disk is full. Even deleting needs a little room, so first remove some other file from \
         that disk, or move this folder to another"
    } else if agon_sandbox::is_on_network(folder) {
        "it is on a network file system, which may be full or have no file locks. A folder on a \
         local disk has them"
    } else {
        "the disk may be full, or past a quota or a limit on file size. Make room, and try again"
    };
    format!("it cannot be written ({why}): {advice}")
}
