//! 64-bit ARM, where the C library makes `open`, `fork`, `pause` and the like out of newer calls.

use libc::{c_long, ucontext_t};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::Eq;
use seccompiler::{BackendError, SeccompCondition, SeccompRule, TargetArch};

use super::{Rules, SystemCall};

pub(crate) const FILTER_ARCH: TargetArch = TargetArch::aarch64;
/// The kernel's `AUDIT_ARCH_AARCH64`.
pub(crate) const AUDIT_ARCH: u32 = 0xC000_00B7;

/// The C library's `rename` uses it, and the `libc` crate does not name it.
const RENAMEAT: c_long = syscalls::Sysno::renameat as c_long;

pub(crate) const SELECT_CALLS: &[c_long] = &[libc::SYS_pselect6];

/// They stand for `getpgrp` and `alarm`.
pub(crate) const ALLOWED_TO_TOOLS: &[c_long] = &[libc::SYS_getpgid, libc::SYS_setitimer];

/// Each is judged in its [common form](in_common_form).
pub(crate) const JUDGED_FOR_TOOLS: &[c_long] = &[RENAMEAT];

pub(crate) fn allowed_to_seats() -> Result<Rules, BackendError> {
    // With no descriptors, no time limit and no signal mask, `ppoll` is `pause`.
    let is_zero = |argument| SeccompCondition::new(argument, Qword, Eq, 0);
    let pause = SeccompRule::new(vec![is_zero(1)?, is_zero(2)?, is_zero(3)?])?;
    // Wasmtime makes the processor forget old instructions before it runs new ones. These two
    // commands reach only the caller's own threads.
    let mut barriers = Vec::new();
    for command in [
        libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE,
        libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE,
    ] {
        let is_command = SeccompCondition::new(0, Dword, Eq, command as u64)?;
        barriers.push(SeccompRule::new(vec![is_command])?);
    }
    Ok(vec![(libc::SYS_ppoll, vec![pause]), (libc::SYS_membarrier, barriers)])
}

/// The call that a filter trapped. It is safe in a signal handler.
pub(crate) fn trapped_call(context: &ucontext_t) -> SystemCall {
    let read = |register: usize| context.uc_mcontext.regs[register] as i64;
    // The kernel reads only the lower half of the number's register.
    SystemCall { number: (read(8) as i32).into(), arguments: std::array::from_fn(read) }
}

/// Sets what the trapped call returns. It is safe in a signal handler.
pub(crate) fn set_result(context: &mut ucontext_t, result: i64) {
    context.uc_mcontext.regs[0] = result as u64;
}

/// An older call as the successor that every processor has. It is safe in a signal handler.
pub(crate) fn in_common_form(call: SystemCall) -> SystemCall {
    let [first, second, third, fourth, ..] = call.arguments;
    if call.number != RENAMEAT {
        return call;
    }
    SystemCall { number: libc::SYS_renameat2, arguments: [first, second, third, fourth, 0, 0] }
}
