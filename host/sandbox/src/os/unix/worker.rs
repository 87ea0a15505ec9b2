//! What an unconfined worker asks of the system.

use std::ffi::c_void;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use rustix::io::Errno;
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use rustix::time::{ClockId, clock_gettime};

use super::stdio;

/// Moves the pipes for requests and answers out of the plugin's way, and gives them. All that it
/// prints then goes to standard error.
pub(crate) fn take_standard_streams() -> io::Result<(File, File)> {
    let requests = io::stdin().as_fd().try_clone_to_owned()?;
    let answers = io::stdout().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    // SAFETY: both targets stay open, and nothing has been read from or buffered for either.
    if unsafe { libc::dup2(nothing.as_raw_fd(), 0) < 0 || libc::dup2(2, 1) < 0 } {
        return Err(io::Error::last_os_error());
    }
    stdio::buffer_by_line();
    Ok((requests.into(), answers.into()))
}

/// The loader's failure to do this would be taken for the library's.
pub(crate) fn check_can_be_run(library: &Path) -> io::Result<()> {
    let (file, access) = (File::open(library)?, ProtFlags::READ | ProtFlags::EXEC);
    // SAFETY: the kernel picks the address, and the mapping is removed untouched.
    let mapped = unsafe {
        mmap(std::ptr::null_mut(), 1, access, MapFlags::PRIVATE, file, 0)
            .and_then(|at| munmap(at, 1))
    };
    // Other systems refuse for reasons of their own, such as a signature that is not yet checked.
    if cfg!(target_os = "linux") && mapped == Err(Errno::PERM) {
        return Err(io::Error::other("code cannot be run from the temporary folder; set TMPDIR"));
    }
    Ok(())
}

pub(crate) fn process_cpu() -> Duration {
    time_on(ClockId::ProcessCPUTime)
}

pub(crate) fn thread_cpu() -> Duration {
    time_on(ClockId::ThreadCPUTime)
}

fn time_on(clock: ClockId) -> Duration {
    clock_gettime(clock).try_into().unwrap_or_default()
}

/// The most that this process has had in memory at once.
pub(crate) fn peak_memory_bytes() -> u64 {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let unit_bytes = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    usage.ru_maxrss as u64 * unit_bytes
}

/// # Safety
/// `handle` must come from the system's loader, and the result must never be dropped.
pub(crate) unsafe fn loaded_library(handle: *mut c_void) -> libloading::Library {
    // SAFETY: the caller vouches for it.
    unsafe { libloading::os::unix::Library::from_raw(handle) }.into()
}

/// They lead only to each other.
pub(crate) fn open_sockets() {
    drop(UnixStream::pair());
}

/// It runs none of the plugin's exit handlers, and is safe in a signal handler.
pub(crate) fn exit_at_once() -> ! {
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(1) }
}
