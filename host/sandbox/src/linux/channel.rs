//! The memory that the host shares with one worker.
//!
//! A plugin can write anything here at any time. So the host takes sizes from its own policy,
//! checks each length that it reads, and copies bytes out before it looks at them.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

use rustix::fs::{SealFlags, fcntl_add_seals, ftruncate};
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};

use super::image::memory_file;
use super::wait::Signal;
use crate::Policy;
use crate::protocol::{REQUEST_BYTES, SHOWN_BYTES};

const HEADER_BYTES: usize = 4096;

#[repr(C)]
pub(crate) struct Header {
    pub request: Signal,
    pub request_len: AtomicU32,
    pub reply: Signal,
    pub status: AtomicU32,
    pub reply_len: AtomicU32,
    pub shown_len: AtomicU32,
    pub shown_dropped: AtomicU32,
    pub think_micros: AtomicU32,
    /// Whether the host finds yielding worthwhile, which spares each new worker finding out.
    pub may_yield: AtomicU32,
    /// Counts calls into plugins, which is how a whole match shows that it is getting on.
    pub calls: AtomicU32,
    /// The log only grows, so what was printed before a crash is still there.
    pub log_len: AtomicU32,
    pub log_dropped: AtomicU32,
    pub death_cause: AtomicU32,
    /// How long the worker says that it has slept.
    pub slept_micros: AtomicU64,
    pub refusal_count: AtomicU32,
    pub refusals: [Refusal; 16],
}

const _: () = assert!(size_of::<Header>() <= HEADER_BYTES);

/// A system call that was answered with an error.
#[repr(C)]
pub(crate) struct Refusal {
    pub call: AtomicU32,
    /// The path that it named, up to the first zero.
    pub path: [AtomicU8; 124],
}

#[derive(Clone, Copy)]
pub(crate) enum Area {
    Request,
    Reply,
    Shown,
    Log,
}

pub(crate) struct Channel {
    base: NonNull<u8>,
    /// Where each area starts, and where the last one ends.
    bounds: [usize; 5],
}

// SAFETY: the mapping belongs to no thread, and is reached only by atomics and raw copies.
unsafe impl Send for Channel {}
// SAFETY: as above; it is already shared with another process.
unsafe impl Sync for Channel {}

impl Channel {
    /// Makes a channel, and the descriptor from which the worker maps it.
    pub fn create(policy: &Policy) -> io::Result<(Self, OwnedFd)> {
        let file = memory_file("agon-channel")?;
        ftruncate(&file, bounds(policy)[4] as u64)?;
        // A shrunken file would turn the host's reads into bus errors.
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Ok((Self::map(&file, policy)?, file))
    }

    pub fn map(file: impl AsFd, policy: &Policy) -> io::Result<Self> {
        let (bounds, access) = (bounds(policy), ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the kernel picks the address, so no existing mapping is replaced.
        let base = unsafe { mmap(ptr::null_mut(), bounds[4], access, MapFlags::SHARED, file, 0)? };
        Ok(Self { base: NonNull::new(base.cast()).ok_or(io::ErrorKind::OutOfMemory)?, bounds })
    }

    pub fn header(&self) -> &Header {
        // SAFETY: the mapping is page-aligned and large enough, and any bytes are valid atomics.
        unsafe { self.base.cast().as_ref() }
    }

    fn capacity(&self, area: Area) -> usize {
        self.bounds[area as usize + 1] - self.bounds[area as usize]
    }

    /// Writes as much as fits at `offset`, and returns how much that was.
    pub fn write(&self, area: Area, offset: usize, bytes: &[u8]) -> usize {
        let offset = offset.min(self.capacity(area));
        let len = bytes.len().min(self.capacity(area) - offset);
        // SAFETY: the range was just cut to lie within the area. `ptr::copy` allows for a plugin
        // that prints from the channel itself.
        unsafe {
            let to = self.base.add(self.bounds[area as usize] + offset);
            ptr::copy(bytes.as_ptr(), to.as_ptr(), len);
        }
        len
    }

    /// Appends bytes `from..to` of an area to `out`. `None` if they are not within it.
    pub fn read(&self, area: Area, from: usize, to: usize, out: &mut Vec<u8>) -> Option<()> {
        let len = to.checked_sub(from).filter(|_| to <= self.capacity(area))?;
        out.reserve(len);
        // SAFETY: the range lies within the area and `out` has room. A racing write can only change
        // which bytes arrive, and the caller trusts none of them.
        unsafe {
            let source = self.base.add(self.bounds[area as usize] + from);
            ptr::copy_nonoverlapping(source.as_ptr(), out.as_mut_ptr().add(out.len()), len);
            out.set_len(out.len() + len);
        }
        Some(())
    }

    /// The worker's way to add to the log. It is safe in a signal handler.
    pub fn log(&self, bytes: &[u8]) {
        let header = self.header();
        let len = header.log_len.load(Relaxed);
        let written = self.write(Area::Log, len as usize, bytes);
        header.log_len.store(len.wrapping_add(written as u32), Relaxed);
        if written < bytes.len() {
            header.log_dropped.store(1, Relaxed);
        }
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and every reference into it borrows `self`.
        unsafe { munmap(self.base.as_ptr().cast(), self.bounds[4]).ok() };
    }
}

fn bounds(policy: &Policy) -> [usize; 5] {
    let mut end = 0;
    [HEADER_BYTES, REQUEST_BYTES, policy.reply_bytes, SHOWN_BYTES, policy.log_bytes].map(|len| {
        end += len;
        end
    })
}
