//! The allow-list. The kernel runs no other call: it raises SIGSYS instead, for [`super::trap`].

use std::collections::BTreeMap;
use std::error::Error;

use seccompiler::SeccompCmpOp::{self, Eq, Le, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::sleep::COUNTED;
use crate::platform::arch;

/// No call that sends a signal is let through, even to the worker itself. That is how the host
/// knows that a worker which was killed or stopped did not do it.
///
/// These reach no descriptor but the library's, while it loads, and those of Python's own files.
const ALWAYS: [libc::c_long; 16] = [
    libc::SYS_read,
    libc::SYS_pread64,
    libc::SYS_fstat,
    libc::SYS_close,
    libc::SYS_brk,
    libc::SYS_mprotect,
    libc::SYS_munmap,
    libc::SYS_mremap,
    libc::SYS_sched_yield,
    libc::SYS_restart_syscall,
    libc::SYS_gettimeofday,
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_rt_sigreturn,
    libc::SYS_exit,
    libc::SYS_exit_group,
];

pub(super) fn install() -> Result<(), Box<dyn Error>> {
    let (rules, arch) = (allow_list()?, arch::FILTER_ARCH);
    let filter = SeccompFilter::new(rules, SeccompAction::Trap, SeccompAction::Allow, arch)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

pub(super) fn allow_list() -> Result<BTreeMap<libc::c_long, Vec<SeccompRule>>, Box<dyn Error>> {
    let condition = |argument, comparison: SeccompCmpOp, value: i32| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value as u64)
    };
    let when = |argument, comparison, value| {
        SeccompRule::new(vec![condition(argument, comparison, value)?])
    };
    let mut rules: BTreeMap<_, _> = ALWAYS.into_iter().map(|call| (call, Vec::new())).collect();

    // Shared, locked, huge and growing mappings would each get round the memory limit.
    let watched = libc::MAP_TYPE | libc::MAP_LOCKED | libc::MAP_HUGETLB | libc::MAP_GROWSDOWN;
    rules.insert(libc::SYS_mmap, vec![when(3, MaskedEq(watched as u64), libc::MAP_PRIVATE)?]);
    rules.insert(libc::SYS_madvise, vec![when(2, Eq, libc::MADV_DONTNEED)?]);

    // The other futex operations can name other processes' threads.
    let operations =
        [libc::FUTEX_WAIT, libc::FUTEX_WAKE, libc::FUTEX_WAIT_BITSET, libc::FUTEX_WAKE_BITSET];
    let futex = operations.into_iter().map(|operation| when(1, MaskedEq(0x7f), operation));
    rules.insert(libc::SYS_futex, futex.collect::<Result<_, _>>()?);

    // Other processes' CPU clocks have negative ids, which compare as large.
    for call in [libc::SYS_clock_gettime, libc::SYS_clock_getres] {
        rules.insert(call, vec![when(0, Le, libc::CLOCK_BOOTTIME)?]);
    }
    let counted = vec![condition(0, Le, libc::CLOCK_BOOTTIME)?, condition(5, Eq, COUNTED)?];
    rules.insert(libc::SYS_clock_nanosleep, vec![SeccompRule::new(counted)?]);
    let undumpable = vec![condition(0, Eq, libc::PR_SET_DUMPABLE)?, condition(1, Eq, 0)?];
    rules.insert(libc::SYS_prctl, vec![SeccompRule::new(undumpable)?]);

    rules.extend(arch::allowed_to_seats()?);
    rules.extend(super::python_calls::allowed()?);
    Ok(rules)
}
