//! A library's bytes, out of reach of whoever rewrites the file.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use agon_base::lock;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{Resource, getrlimit};

/// A smaller library costs next to nothing to copy for each worker.
const WORTH_KEEPING_BYTES: usize = 64 << 10;
/// However many libraries there are, they hold no more descriptors than this, or than an eighth of
/// what the process may have.
const MOST_KEPT: u64 = 128;

static KEPT: AtomicU64 = AtomicU64::new(0);

/// A copy in memory. Workers get it as a sealed file.
pub struct Image {
    len: usize,
    contents: Contents,
    /// The loader takes one file for one library, so a second seat in a process needs a second file.
    spares: Mutex<Vec<KeptFile>>,
}

enum Contents {
    File(KeptFile),
    Bytes(Box<[u8]>),
}

impl Image {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let contents = match KeptFile::if_there_is_room(bytes) {
            Some(file) => Contents::File(file),
            None => Contents::Bytes(bytes.into()),
        };
        Ok(Self { len: bytes.len(), contents, spares: Mutex::default() })
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        match &self.contents {
            Contents::Bytes(bytes) => Ok(bytes.to_vec()),
            Contents::File(file) => {
                let mut bytes = vec![0; self.len];
                file.0.read_exact_at(&mut bytes, 0)?;
                Ok(bytes)
            }
        }
    }

    /// A read-only descriptor with a file offset of its own. Each `copy` is another file.
    pub(crate) fn reopen(&self, copy: usize) -> io::Result<File> {
        let original = match &self.contents {
            Contents::Bytes(bytes) => return read_only(&sealed(bytes)?),
            Contents::File(file) => file,
        };
        let Some(spare) = copy.checked_sub(1) else { return read_only(&original.0) };
        let mut spares = lock(&self.spares);
        while spares.len() <= spare {
            let bytes = self.to_vec()?;
            match KeptFile::if_there_is_room(&bytes) {
                Some(file) => spares.push(file),
                None => return read_only(&sealed(&bytes)?),
            }
        }
        read_only(&spares[spare].0)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Image").field("len", &self.len).finish_non_exhaustive()
    }
}

/// A sealed file that stays open, and counts towards [`MOST_KEPT`].
struct KeptFile(File);

impl KeptFile {
    /// It only saves time, so a file that cannot be made now is made when a worker needs it.
    fn if_there_is_room(bytes: &[u8]) -> Option<Self> {
        let room =
            getrlimit(Resource::Nofile).current.map_or(MOST_KEPT, |most| MOST_KEPT.min(most / 8));
        if bytes.len() < WORTH_KEEPING_BYTES || KEPT.load(Relaxed) >= room {
            return None;
        }
        let file = sealed(bytes).ok()?;
        KEPT.fetch_add(1, Relaxed);
        Some(Self(file))
    }
}

impl Drop for KeptFile {
    fn drop(&mut self) {
        KEPT.fetch_sub(1, Relaxed);
    }
}

fn read_only(file: &File) -> io::Result<File> {
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}

fn sealed(bytes: &[u8]) -> io::Result<File> {
    let mut file = File::from(memory_file("agon-plugin")?);
    file.write_all(bytes)?;
    fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL,
    )?;
    Ok(file)
}

pub(crate) fn memory_file(name: &str) -> io::Result<OwnedFd> {
    Ok(memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?)
}
