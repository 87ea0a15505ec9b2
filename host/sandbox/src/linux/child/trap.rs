//! Answers the system calls that the filter stopped.
//!
//! The kernel has already declined to run the call, so safety does not rest on this code. It makes
//! ordinary code work (printing, hash seeds, loading the library), and names what was refused.

use std::ffi::CStr;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use libc::{c_int, c_long, c_void};

use super::library::{fill_random, take_opening};
use super::own_channel::{CHANNEL, report_death};
use super::sleep::sleep;
use super::{java, python_calls};
use crate::Policy;
use crate::platform::arch::{self, SystemCall};
use crate::platform::channel::Channel;
use crate::platform::refusal;
use crate::plugin::crash_handler::{act_on_own_signal, handle_signal, sender_of};
use crate::protocol::death_cause;

/// What `sysinfo` calls the machine's memory.
static MEMORY_BYTES: AtomicU64 = AtomicU64::new(0);

pub(super) fn install(policy: &Policy) -> io::Result<()> {
    MEMORY_BYTES.store(policy.memory_bytes, Relaxed);
    handle_signal(libc::SIGSYS, on_trap, 0)
}

/// Makes a call that the kernel would fail with another error than the trap does.
pub(super) fn is_in_force() -> bool {
    // SAFETY: it names no descriptor, so it changes nothing.
    unsafe { libc::lseek(-1, 0, libc::SEEK_CUR) };
    io::Error::last_os_error().raw_os_error() == Some(libc::ESPIPE)
}

extern "C" fn on_trap(_: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes valid information.
    if sender_of(unsafe { &*info }).is_some() {
        return;
    }
    let Some(channel) = CHANNEL.get() else { return };
    // SAFETY: the kernel passes a valid context, which nothing else uses during the handler.
    let context = unsafe { &mut *context.cast::<libc::ucontext_t>() };
    // SAFETY: the pointers among the arguments are the plugin's own. A bad one crashes this worker,
    // which is then reported like any other crash.
    let result = unsafe { answer(channel, arch::trapped_call(context)) };
    arch::set_result(context, result);
}

/// Returns the call's result, or its error number negated.
///
/// # Safety
/// The arguments must be valid for the call.
unsafe fn answer(channel: &Channel, trapped: SystemCall) -> i64 {
    let common @ SystemCall { number: call, arguments } = arch::in_common_form(trapped);
    let [first, second, third, fourth, ..] = arguments;
    let error = |errno: c_int| -i64::from(errno);
    if matches!(call, libc::SYS_kill | libc::SYS_tkill | libc::SYS_tgkill)
        && first as u32 == std::process::id()
    {
        let signal = if call == libc::SYS_tgkill { third } else { second } as c_int;
        if !(0..=libc::SIGRTMAX()).contains(&signal) {
            return error(libc::EINVAL);
        }
        act_on_own_signal(signal);
        return 0;
    }
    if let Some(death_cause) = forbidden(call, first).or_else(|| python_calls::forbidden(call)) {
        report_death(death_cause);
        // SAFETY: it takes no arguments. SIGSYS is blocked in its own handler, so at this second
        // call off the list the kernel kills the process.
        unsafe { libc::syscall(libc::SYS_getppid) };
    }
    let is_output = matches!(first as c_int, 1 | 2);
    // SAFETY: each arm uses its arguments as that system call would.
    unsafe {
        let path = path_argument(call, first, second);
        match call {
            _ if let Some(result) = java::answer(common, path) => result,
            libc::SYS_write if is_output => print(channel, second as _, third as usize),
            libc::SYS_writev if is_output && third > 0 => {
                let parts =
                    std::slice::from_raw_parts(second as *const libc::iovec, third as usize);
                parts.iter().map(|part| print(channel, part.iov_base, part.iov_len)).sum()
            }
            libc::SYS_getrandom if second == 0 => 0,
            libc::SYS_getrandom => {
                fill_random(std::slice::from_raw_parts_mut(first as *mut u8, second as usize));
                second
            }
            libc::SYS_openat if let Some(library) = take_opening() => library.into(),
            libc::SYS_newfstatat if path.is_empty() => {
                let failed = libc::syscall(libc::SYS_fstat, first, third) != 0;
                if failed { error(libc::EBADF) } else { 0 }
            }
            _ if let Some(result) = python_calls::answer(call, [first, second, third], path) => {
                result
            }
            libc::SYS_nanosleep => {
                sleep(channel.header(), [libc::CLOCK_MONOTONIC.into(), 0, first, second])
            }
            libc::SYS_clock_nanosleep if (0..=libc::CLOCK_BOOTTIME).contains(&(first as c_int)) => {
                sleep(channel.header(), [first, second, third, fourth])
            }
            // The C library makes the next ones unasked, so they earn no warning.
            libc::SYS_sysinfo if first != 0 => {
                (first as *mut libc::sysinfo).write_unaligned(same_machine_everywhere());
                0
            }
            // It asks for this to answer `getrandom` by itself, and falls back on the system call.
            libc::SYS_mmap if fourth as c_int & libc::MAP_TYPE == libc::MAP_DROPPABLE => {
                error(libc::EINVAL)
            }
            libc::SYS_rt_sigprocmask => 0,
            libc::SYS_lseek => error(libc::ESPIPE),
            libc::SYS_ioctl => error(libc::ENOTTY),
            libc::SYS_write | libc::SYS_writev => error(libc::EBADF),
            // It then falls back on `clone`, whose flags tell a thread from a process.
            libc::SYS_clone3 => error(libc::ENOSYS),
            libc::SYS_rt_sigaction | libc::SYS_sigaltstack | libc::SYS_madvise => {
                error(libc::EPERM)
            }
            _ if path.is_empty() && java::is_helper_thread() => error(libc::EPERM),
            _ => {
                refusal::note(channel.header(), trapped.number, path);
                error(libc::EPERM)
            }
        }
    }
}

/// The C library does not check this call for failure, and `qsort` picks its method by the answer.
fn same_machine_everywhere() -> libc::sysinfo {
    // SAFETY: it holds only numbers.
    let mut machine: libc::sysinfo = unsafe { std::mem::zeroed() };
    machine.totalram = MEMORY_BYTES.load(Relaxed);
    machine.freeram = machine.totalram;
    machine.mem_unit = 1;
    machine.procs = 1;
    machine
}

fn forbidden(call: c_long, first_argument: i64) -> Option<u32> {
    use libc::*;
    #[expect(non_upper_case_globals, reason = "the names are the C library's")]
    Some(match call {
        SYS_socket | SYS_socketpair => death_cause::SOCKET,
        SYS_clone if first_argument & i64::from(CLONE_THREAD) == 0 => death_cause::NEW_PROCESS,
        SYS_execve | SYS_execveat => death_cause::EXEC,
        SYS_kill
        | SYS_tkill
        | SYS_tgkill
        | SYS_rt_sigqueueinfo
        | SYS_rt_tgsigqueueinfo
        | SYS_pidfd_open
        | SYS_pidfd_send_signal
        | SYS_ptrace
        | SYS_process_vm_readv
        | SYS_process_vm_writev => death_cause::OTHER_PROCESS,
        _ => return None,
    })
}

/// The path that a call names, or nothing.
///
/// # Safety
/// The arguments must be valid for the call.
unsafe fn path_argument<'a>(call: c_long, first: i64, second: i64) -> &'a [u8] {
    use libc::*;
    #[expect(non_upper_case_globals, reason = "the names are the C library's")]
    let pointer = match call {
        SYS_truncate | SYS_chdir | SYS_symlinkat => first,
        SYS_openat | SYS_openat2 | SYS_newfstatat | SYS_statx | SYS_faccessat | SYS_faccessat2
        | SYS_mkdirat | SYS_unlinkat | SYS_renameat2 | SYS_fchmodat | SYS_fchownat | SYS_linkat
        | SYS_readlinkat | SYS_utimensat => second,
        _ => 0,
    };
    // SAFETY: for these calls a non-null pointer is a string.
    if pointer == 0 { &[] } else { unsafe { CStr::from_ptr(pointer as _).to_bytes() } }
}

/// # Safety
/// `len` bytes must be readable at `data`.
unsafe fn print(channel: &Channel, data: *const c_void, len: usize) -> i64 {
    if len > 0 {
        // SAFETY: the caller vouches for the range.
        channel.log(unsafe { std::slice::from_raw_parts(data.cast(), len) });
    }
    len as i64
}
