//! A library's bytes, out of reach of whoever rewrites the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::{Mutex, PoisonError};

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

/// A sealed copy in memory.
#[derive(Debug)]
pub struct Image {
    original: File,
    /// The loader takes one file for one library, so a second seat in a process needs a second file.
    spares: Mutex<Vec<File>>,
}

impl Image {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        Ok(Self { original: sealed(bytes)?, spares: Mutex::default() })
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reopen(0)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A read-only descriptor with a file offset of its own, on the original or on a spare.
    pub(crate) fn reopen(&self, copy: usize) -> io::Result<File> {
        let reopen = |file: &File| File::open(format!("/proc/self/fd/{}", file.as_raw_fd()));
        let Some(spare) = copy.checked_sub(1) else { return reopen(&self.original) };
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        while spares.len() <= spare {
            spares.push(sealed(&self.to_vec()?)?);
        }
        reopen(&spares[spare])
    }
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
