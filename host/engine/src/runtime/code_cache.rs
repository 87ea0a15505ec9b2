//! Keeps modules' machine code and Java's classes between commands, in `compiled` under the home.
//!
//! That code runs unchecked. So each file is sealed with a key that comes from this copy of Agon's
//! own file, and one that is damaged or that came from anywhere else is ignored.

use std::path::PathBuf;

use agon_abi::record;
use agon_base::{FileStamp, text_file};

/// A hash of all that the code is made from.
type Key = [u8; 32];

/// Past this, the oldest files go.
const MOST_BYTES: u64 = 512 << 20;

pub(super) struct CodeCache {
    folder: PathBuf,
    /// `None` if Agon's own file cannot be found. Nothing is kept then.
    sealing_key: Option<[u8; 32]>,
}

impl CodeCache {
    pub fn new(folder: PathBuf) -> Self {
        let stamp = FileStamp::of(&agon_sandbox::own_program()).ok();
        let key_of = |stamp| blake3::derive_key("agon compiled code", &record::encode(&stamp));
        Self { folder, sealing_key: stamp.map(key_of) }
    }

    /// Machines of several kinds may share a home, and each has its own `compatibility`.
    pub fn read(&self, key: &Key, compatibility: u64) -> Option<Vec<u8>> {
        let name = file_name(key, compatibility);
        let mut code = text_file::read_bytes(&self.folder.join(&name), MOST_BYTES).ok()?;
        let seal = code.split_off(code.len().checked_sub(blake3::OUT_LEN)?);
        (self.seal(&name, &code)? == seal[..]).then_some(code)
    }

    pub fn write(&self, key: &Key, compatibility: u64, code: &[u8]) {
        let name = file_name(key, compatibility);
        let Some(seal) = self.seal(&name, code) else { return };
        let file = [code, seal.as_bytes()].concat();
        match text_file::write_unsynced(&self.folder.join(name), &file) {
            Ok(()) => self.shrink_to(MOST_BYTES),
            Err(why) => tracing::info!("compiled code is not kept: {why}"),
        }
    }

    fn seal(&self, name: &str, code: &[u8]) -> Option<blake3::Hash> {
        let mut hasher = blake3::Hasher::new_keyed(&self.sealing_key?);
        Some(hasher.update(name.as_bytes()).update(code).finalize())
    }

    fn shrink_to(&self, most_bytes: u64) {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let files = entries.filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            let is_ours = entry.path().extension()? == EXTENSION;
            is_ours.then_some((metadata.modified().ok()?, metadata.len(), entry.path()))
        });
        let mut files: Vec<_> = files.collect();
        files.sort();
        let mut total = 0;
        for (_, len, path) in files.into_iter().rev() {
            total += len;
            if total > most_bytes
                && let Err(error) = std::fs::remove_file(&path)
            {
                tracing::debug!(path = %path.display(), %error, "cannot remove old code");
            }
        }
    }
}

const EXTENSION: &str = "code";

fn file_name(key: &Key, compatibility: u64) -> String {
    format!("{}-{compatibility:016x}.{EXTENSION}", blake3::Hash::from_bytes(*key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_this_agon_wrote_for_that_module_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let ours = CodeCache::new(folder.path().to_owned());
        ours.write(&[1; 32], 7, b"code");
        assert_eq!(ours.read(&[1; 32], 7).unwrap(), b"code");
        assert_eq!(ours.read(&[1; 32], 8), None);

        let [first, second] = [1, 2].map(|byte| folder.path().join(file_name(&[byte; 32], 7)));
        std::fs::copy(first, second).unwrap();
        assert_eq!(ours.read(&[2; 32], 7), None);

        let theirs = CodeCache { folder: folder.path().to_owned(), sealing_key: Some([0; 32]) };
        theirs.write(&[1; 32], 7, b"code");
        assert_eq!(ours.read(&[1; 32], 7), None);
    }

    #[test]
    fn the_oldest_code_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = CodeCache::new(folder.path().to_owned());
        for age in 1..=3 {
            cache.write(&[age; 32], 0, &[0; 68]);
            let file = folder.path().join(file_name(&[age; 32], 0));
            let when = std::time::SystemTime::now() - std::time::Duration::from_hours(age.into());
            agon_base::os::set_modified(&file, when).unwrap();
        }
        cache.shrink_to(200);
        assert_eq!([1, 2, 3].map(|age| cache.read(&[age; 32], 0).is_some()), [true, true, false]);
    }
}
