//! Tells whether a file may have changed, without reading it.

use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use file_id::FileId;

/// Changes whenever a file's contents may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FileStamp {
    identity: FileId,
    len: u64,
    modified: Option<SystemTime>,
    /// A copy can keep the time of modification, as `cp -p` does, but it cannot keep this one.
    status_changed: Option<(i64, i64)>,
}

impl FileStamp {
    /// The stamp of a link is that of its target.
    pub fn of(path: &Path) -> io::Result<Self> {
        let metadata = path.metadata()?;
        Ok(Self {
            identity: file_id::get_file_id(path)?,
            len: metadata.len(),
            modified: metadata.modified().ok(),
            status_changed: status_changed(&metadata),
        })
    }
}

#[cfg(unix)]
fn status_changed(metadata: &Metadata) -> Option<(i64, i64)> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.ctime(), metadata.ctime_nsec()))
}

#[cfg(not(unix))]
fn status_changed(_: &Metadata) -> Option<(i64, i64)> {
    None
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_stamp_follows_links_and_changes_when_the_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, other] = ["file", "link", "other"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        let before = FileStamp::of(&link).unwrap();
        assert_eq!(FileStamp::of(&file).unwrap(), before);

        fs::write(&other, "new").unwrap();
        fs::File::open(&other).unwrap().set_modified(before.modified.unwrap()).unwrap();
        fs::rename(&other, &file).unwrap();
        assert_ne!(FileStamp::of(&link).unwrap(), before);
    }
}
