//! How a Java seat's filter differs from a Python seat's.

use std::collections::BTreeMap;
use std::error::Error;

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, Le, Lt, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::file_calls::FIRST_DESCRIPTOR;
use crate::platform::arch;
use crate::platform::child::{seccomp, trap};

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

fn when(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    let condition =
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value as u64)?;
    SeccompRule::new(vec![condition])
}

fn apply(
    rules: Rules,
    matched: SeccompAction,
    others: SeccompAction,
) -> Result<(), Box<dyn Error>> {
    let filter = SeccompFilter::new(rules, others, matched, arch::FILTER_ARCH)?;
    Ok(seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)?)
}

/// Sends to the log what a virtual machine says when it cannot boot.
pub(super) fn trap_printing() -> Result<(), Box<dyn Error>> {
    let rules = Rules::from([(libc::SYS_write, vec![when(0, Le, 2)?])]);
    apply(rules, SeccompAction::Trap, SeccompAction::Allow)
}

/// Puts every thread under the allow-list, for good.
pub(super) fn lock() -> Result<(), Box<dyn Error>> {
    // The C library blocks signals while it starts a thread, so a trap would kill the process. These
    // fail instead: the allow-list lets them by, and of two filters' verdicts the stricter holds.
    let thread = when(0, MaskedEq(libc::CLONE_THREAD as u64), libc::CLONE_THREAD)?;
    let threads = Rules::from([(libc::SYS_clone3, Vec::new()), (libc::SYS_clone, vec![thread])]);
    apply(threads.clone(), SeccompAction::Errno(libc::ENOSYS as u32), SeccompAction::Allow)?;

    let mut rules = seccomp::allow_list()?;
    rules.extend(threads);
    // The virtual machine calls it in its handler of SIGSEGV, where the trap is blocked.
    rules.insert(libc::SYS_rt_sigprocmask, Vec::new());
    // The descriptors of the seat's own folder come to the trap.
    for call in [
        libc::SYS_read,
        libc::SYS_pread64,
        libc::SYS_fstat,
        libc::SYS_close,
        libc::SYS_lseek,
        libc::SYS_getdents64,
        libc::SYS_dup,
    ] {
        rules.insert(call, vec![when(0, Lt, FIRST_DESCRIPTOR)?]);
    }
    // A debug build of the trap makes this call whenever it closes a file.
    rules.insert(libc::SYS_fcntl, vec![when(1, Eq, libc::F_GETFD)?]);
    // It only sleeps, as the virtual machine's own threads do. The meter sees an agent's sleep.
    rules.insert(libc::SYS_clock_nanosleep, vec![when(0, Le, libc::CLOCK_MONOTONIC)?]);
    rules.insert(libc::SYS_getrusage, vec![when(0, Eq, libc::RUSAGE_SELF)?]);
    apply(rules, SeccompAction::Allow, SeccompAction::Trap)?;
    if trap::is_in_force() {
        Ok(())
    } else {
        Err("the system accepted a seccomp filter, and does not apply it".into())
    }
}
