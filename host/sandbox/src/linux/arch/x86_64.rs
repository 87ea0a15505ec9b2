//! x86-64, which keeps older calls such as `open` and `fork` beside their successors.

use libc::*;
use seccompiler::{BackendError, TargetArch};

use super::{Rules, SystemCall};

pub(crate) const FILTER_ARCH: TargetArch = TargetArch::x86_64;
/// The kernel's `AUDIT_ARCH_X86_64`.
pub(crate) const AUDIT_ARCH: u32 = 0xC000_003E;

pub(crate) const SELECT_CALLS: &[c_long] = &[SYS_select, SYS_pselect6];

#[rustfmt::skip]
pub(crate) const ALLOWED_TO_TOOLS: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_getdents, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_link,
    SYS_poll, SYS_select, SYS_epoll_wait, SYS_arch_prctl, SYS_pause, SYS_alarm, SYS_time,
    SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
];

/// Each is judged in its [common form](in_common_form).
#[rustfmt::skip]
pub(crate) const JUDGED_FOR_TOOLS: &[c_long] = &[
    SYS_open, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_symlink,
    SYS_chmod, SYS_utime, SYS_utimes, SYS_chown, SYS_lchown, SYS_fork, SYS_vfork,
];

pub(crate) fn allowed_to_seats() -> Result<Rules, BackendError> {
    Ok(vec![(SYS_pause, Vec::new()), (SYS_time, Vec::new())])
}

/// The call that a filter trapped. It is safe in a signal handler.
pub(crate) fn trapped_call(context: &ucontext_t) -> SystemCall {
    let read = |register: c_int| context.uc_mcontext.gregs[register as usize];
    let arguments = [REG_RDI, REG_RSI, REG_RDX, REG_R10, REG_R8, REG_R9].map(read);
    SystemCall { number: read(REG_RAX), arguments }
}

/// Sets what the trapped call returns. It is safe in a signal handler.
pub(crate) fn set_result(context: &mut ucontext_t, result: i64) {
    context.uc_mcontext.gregs[REG_RAX as usize] = result;
}

/// An older call as the successor that every processor has. Times are not carried over, so the
/// result is to be judged or answered, never run. It is safe in a signal handler.
#[expect(non_upper_case_globals, reason = "the C library's names for the calls")]
pub(crate) fn in_common_form(call: SystemCall) -> SystemCall {
    let [first, second, third, fourth, ..] = call.arguments;
    let (here, no_follow) = (i64::from(AT_FDCWD), i64::from(AT_SYMLINK_NOFOLLOW));
    let (number, given): (c_long, &[i64]) = match call.number {
        SYS_open => (SYS_openat, &[here, first, second, third]),
        SYS_creat => (SYS_openat, &[here, first, (O_CREAT | O_WRONLY | O_TRUNC).into(), second]),
        SYS_stat => (SYS_newfstatat, &[here, first, second]),
        SYS_lstat => (SYS_newfstatat, &[here, first, second, no_follow]),
        SYS_access => (SYS_faccessat, &[here, first, second]),
        SYS_readlink => (SYS_readlinkat, &[here, first, second, third]),
        SYS_mkdir => (SYS_mkdirat, &[here, first, second]),
        SYS_rmdir => (SYS_unlinkat, &[here, first, AT_REMOVEDIR.into()]),
        SYS_unlink => (SYS_unlinkat, &[here, first]),
        SYS_rename => (SYS_renameat2, &[here, first, here, second]),
        SYS_renameat => (SYS_renameat2, &[first, second, third, fourth]),
        SYS_link => (SYS_linkat, &[here, first, here, second]),
        SYS_symlink => (SYS_symlinkat, &[first, here, second]),
        SYS_chmod => (SYS_fchmodat, &[here, first, second]),
        SYS_chown => (SYS_fchownat, &[here, first, second, third]),
        SYS_lchown => (SYS_fchownat, &[here, first, second, third, no_follow]),
        SYS_utime | SYS_utimes => (SYS_utimensat, &[here, first]),
        SYS_poll => (SYS_ppoll, &[first, second]),
        SYS_pipe => (SYS_pipe2, &[first]),
        SYS_fork => (SYS_clone, &[SIGCHLD.into()]),
        SYS_vfork => (SYS_clone, &[(CLONE_VM | CLONE_VFORK | SIGCHLD).into()]),
        _ => return call,
    };
    let mut arguments = [0; 6];
    arguments[..given.len()].copy_from_slice(given);
    SystemCall { number, arguments }
}
