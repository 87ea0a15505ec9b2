//! The system calls that a Python seat may make and a library may not, and the trap's answers to
//! those that Python makes unasked.

use std::ffi::{CStr, c_char};
use std::os::fd::{IntoRawFd, OwnedFd};

use libc::c_long;
use rustix::fs::{CWD, Mode, OFlags, Stat, openat};
use rustix::io::Errno;
use seccompiler::SeccompCmpOp::{Eq, Le, MaskedEq};
use seccompiler::{BackendError, SeccompCmpArgLen, SeccompCondition, SeccompRule};

use super::paths;
use crate::platform::arch;
use crate::protocol::death_cause;

/// The flags that make an `openat` more than a read. Landlock does not stop all of them.
const NOT_READING: i32 = libc::O_ACCMODE
    | libc::O_CREAT
    | libc::O_TRUNC
    | libc::O_APPEND
    | libc::O_PATH
    | (libc::O_TMPFILE & !libc::O_DIRECTORY);
/// The mode of the trap's own `openat`, which a read ignores. Every other comes to the trap first,
/// so that it can be named. It is no secret: Landlock is what refuses.
const BY_THE_TRAP: u32 = 0o7531;

/// Additions to the allow-list.
pub(super) fn allowed() -> Result<arch::Rules, BackendError> {
    let condition = |argument, comparison, value: u32| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value.into())
    };
    let mut rules = Vec::new();
    if paths::readable().is_some() {
        // With no descriptors this is `time.sleep`, before Python 3.11.
        for &call in arch::SELECT_CALLS {
            rules.push((call, vec![SeccompRule::new(vec![condition(0, Eq, 0)?])?]));
        }
    }
    if paths::may_read() {
        let only_reads = condition(2, MaskedEq(NOT_READING as u64), 0)?;
        let opening = SeccompRule::new(vec![only_reads, condition(3, Eq, BY_THE_TRAP)?])?;
        rules.push((libc::SYS_openat, vec![opening]));
        for call in [libc::SYS_getdents64, libc::SYS_lseek] {
            rules.push((call, vec![SeccompRule::new(vec![condition(0, Le, i32::MAX as u32)?])?]));
        }
    }
    Ok(rules)
}

/// `subprocess` opens a pipe before it forks.
pub(super) fn forbidden(call: c_long) -> Option<u32> {
    (call == libc::SYS_pipe2 && paths::readable().is_some()).then_some(death_cause::NEW_PROCESS)
}

/// The call's result, or its error number negated. `None` leaves it to be refused and named.
///
/// # Safety
/// The arguments must be valid for the call, and `path` the one that it names, if any.
pub(super) unsafe fn answer(call: c_long, arguments: [i64; 3], path: &[u8]) -> Option<i64> {
    use libc::*;
    let readable = paths::readable()?;
    let [first, second, third] = arguments;
    // SAFETY: each arm uses its arguments as that system call would.
    #[expect(non_upper_case_globals, reason = "the names are the C library's")]
    let result = unsafe {
        let open =
            |pointer: i64, flags: i32| open_readable(readable, CStr::from_ptr(pointer as _), flags);
        let stat = |pointer: i64, out: i64| {
            let status = open(pointer, O_CLOEXEC)?.and_then(rustix::fs::fstat);
            Some(status.map(|status| (out as *mut Stat).write_unaligned(status)).map(|()| 0))
        };
        let descriptor = |file: OwnedFd| i64::from(file.into_raw_fd());
        match call {
            SYS_openat if !path.is_empty() => open(second, third as i32)?.map(descriptor),
            SYS_newfstatat if !path.is_empty() => stat(second, third)?,
            SYS_getcwd if second >= 2 => {
                (first as *mut [u8; 2]).write(*b"/\0");
                Ok(2)
            }
            SYS_uname => {
                (first as *mut utsname).write(system_name());
                Ok(0)
            }
            SYS_getuid | SYS_geteuid | SYS_getgid | SYS_getegid => Ok(65_534),
            SYS_readlinkat => Err(Errno::INVAL),
            SYS_fcntl | SYS_mbind | SYS_sched_getaffinity | SYS_ppoll | SYS_epoll_create1 => {
                Err(Errno::PERM)
            }
            _ => return None,
        }
    };
    Some(result.unwrap_or_else(|errno| -i64::from(errno.raw_os_error())))
}

/// `None` is an attempt at something other than reading one of Python's own files.
fn open_readable(readable: &[Vec<u8>], path: &CStr, flags: i32) -> Option<Result<OwnedFd, Errno>> {
    if flags & NOT_READING != 0 {
        return None;
    }
    let bytes = path.to_bytes();
    let is_inside = readable.iter().any(|folder| is_within(bytes, folder));
    let leaves = bytes.split(|&byte| byte == b'/').any(|part| part == b"..");
    let is_searched = paths::searched_by_the_loader().iter().any(|folder| is_within(bytes, folder));
    if !paths::may_read() {
        return ((is_inside || is_searched) && !leaves).then_some(Err(Errno::ACCESS));
    }
    let flags = OFlags::from_bits_retain(flags as u32);
    match openat(CWD, path, flags, Mode::from_bits_retain(BY_THE_TRAP)) {
        Ok(file) => Some(Ok(file)),
        // An import looks in many places for a file.
        Err(errno) if is_inside && errno != Errno::ACCESS => Some(Err(errno)),
        Err(_) if is_searched && !leaves => Some(Err(Errno::NOENT)),
        Err(_) => None,
    }
}

fn is_within(path: &[u8], folder: &[u8]) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
}

fn system_name() -> libc::utsname {
    let field = |text: &[u8]| std::array::from_fn(|at| *text.get(at).unwrap_or(&0) as c_char);
    libc::utsname {
        sysname: field(b"Linux"),
        nodename: field(b"agon"),
        release: field(b"6.0.0"),
        version: field(b""),
        machine: field(std::env::consts::ARCH.as_bytes()),
        domainname: field(b""),
    }
}
