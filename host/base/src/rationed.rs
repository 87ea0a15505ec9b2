//! A limit on the work of reading a zip, whose reader may go over the same bytes any number of times.

use std::io::{self, ErrorKind, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Reads no more than an allowance that its owner sets from outside.
pub struct Rationed<R> {
    pub reader: R,
    pub left: Arc<AtomicU64>,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        let left = self.left.load(Ordering::Relaxed).saturating_sub(len as u64);
        self.left.store(left, Ordering::Relaxed);
        if left == 0 { Err(ErrorKind::FileTooLarge.into()) } else { Ok(len) }
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
