//! A tool's seccomp filter. A call is allowed, or put to the host, or fails as if the kernel lacked it.
//!
//! It is assembled here because `seccompiler` has no action that asks a listener.

use std::io;
use std::mem::offset_of;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;

use crate::platform::arch;

/// These touch only the caller, its children, its open files, or paths that Landlock guards. With
/// no `setpgid` or `setsid`, no process can leave the tool's group.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_sendfile,
    SYS_copy_file_range, SYS_splice, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_fadvise64, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_fstat, SYS_newfstatat,
    SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_linkat,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_ppoll,
    SYS_pselect6, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_sendmsg,
    SYS_recvmsg, SYS_sendto, SYS_recvfrom, SYS_execve, SYS_wait4, SYS_waitid, SYS_exit,
    SYS_exit_group, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times,
    SYS_getrusage, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getgroups, SYS_getresuid, SYS_getresgid, SYS_getrandom, SYS_getcpu, SYS_uname,
    SYS_sysinfo,
];

/// The host looks at these first. `judge` says why, for each.
#[rustfmt::skip]
const JUDGED: &[c_long] = &[
    SYS_openat, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_truncate, SYS_symlinkat, SYS_fchmod,
    SYS_fchmodat, SYS_umask, SYS_utimensat, SYS_fchown, SYS_fchownat, SYS_fallocate, SYS_fcntl,
    SYS_ioctl, SYS_socket, SYS_socketpair, SYS_kill, SYS_tkill, SYS_tgkill, SYS_clone,
    SYS_prlimit64, SYS_prctl, SYS_setsid, SYS_setpgid,
];

pub(super) fn program() -> Vec<sock_filter> {
    let statement = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load = |offset: usize| statement(BPF_LD | BPF_W | BPF_ABS, offset as u32);
    let give = |action: u32| statement(BPF_RET | BPF_K, action);
    let skip_unless = |value: u32, count: u8| sock_filter {
        jf: count,
        ..statement(BPF_JMP | BPF_JEQ | BPF_K, value)
    };
    let unknown = give(SECCOMP_RET_ERRNO | ENOSYS as u32);
    let shared_memory = (MAP_SHARED | MAP_ANONYMOUS) as u32;

    let mut program = vec![
        load(offset_of!(seccomp_data, arch)),
        sock_filter { jt: 1, ..skip_unless(arch::AUDIT_ARCH, 0) },
        unknown,
        load(offset_of!(seccomp_data, nr)),
        // Memory that is shared, and is in no file, could be hidden from both limits.
        skip_unless(SYS_mmap as u32, 5),
        load(offset_of!(seccomp_data, args) + 3 * size_of::<u64>()),
        statement(BPF_ALU | BPF_AND | BPF_K, shared_memory),
        skip_unless(shared_memory, 1),
        give(SECCOMP_RET_ERRNO | EPERM as u32),
        load(offset_of!(seccomp_data, nr)),
    ];
    let allowed = [ALLOWED, arch::ALLOWED_TO_TOOLS].concat();
    let judged = [JUDGED, arch::JUDGED_FOR_TOOLS].concat();
    for (calls, action) in [(allowed, SECCOMP_RET_ALLOW), (judged, SECCOMP_RET_USER_NOTIF)] {
        for call in calls {
            program.extend([skip_unless(call as u32, 1), give(action)]);
        }
    }
    program.push(unknown);
    program
}

/// A filter that refuses nothing, with which to try the kernel.
pub(super) const ALLOW_ALL: [sock_filter; 1] =
    [sock_filter { code: (BPF_RET | BPF_K) as u16, jt: 0, jf: 0, k: SECCOMP_RET_ALLOW }];

/// Puts the calling thread under a filter for good, and gives its listener. It allocates nothing.
pub(super) fn install(program: &[sock_filter]) -> io::Result<OwnedFd> {
    let program = sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    let flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    // SAFETY: the kernel only reads the program, which outlives the call.
    let listener = unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) };
    if listener < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as c_int) })
}
