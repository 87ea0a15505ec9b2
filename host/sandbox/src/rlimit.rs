//! The limits that a worker can put on itself on any Unix, and what the machine has to give.

use std::io;

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub(crate) const STACK_BYTES: u64 = 8 << 20;

/// Whether the kernel would grant a process this much memory now. Under a limit of its own the host
/// cannot ask, and relies on the check that each worker makes as it starts.
pub(crate) fn machine_can_give(bytes: u64) -> bool {
    if [Resource::As, Resource::Data].into_iter().any(|limit| getrlimit(limit).current.is_some()) {
        return true;
    }
    let (len, access) = (bytes as usize, ProtFlags::READ | ProtFlags::WRITE);
    // SAFETY: the kernel picks the address, and the mapping is removed untouched.
    unsafe {
        mmap_anonymous(std::ptr::null_mut(), len, access, MapFlags::PRIVATE)
            .and_then(|mapping| munmap(mapping, len))
            .is_ok()
    }
}

/// Lowers a limit of this process for good.
pub(crate) fn lower_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
