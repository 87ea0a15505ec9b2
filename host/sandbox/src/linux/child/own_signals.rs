//! Lets an unconfined worker own up to the two signals that no handler can catch.

use std::error::Error;

use libc::{c_int, c_void};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition};
use seccompiler::{SeccompFilter, SeccompRule};

use crate::platform::arch;
use crate::plugin::crash_handler::{act_on_own_signal, handle_signal, sender_of};

/// Traps the SIGKILL and SIGSTOP that this process sends to itself or its group.
pub(super) fn trap_uncatchable() -> Result<(), Box<dyn Error>> {
    let is = |argument, value: i32| {
        let value = u64::from(value as u32);
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, value)
    };
    let own = std::process::id() as i32;
    let mut calls = Vec::new();
    for (call, place) in [(libc::SYS_kill, 1), (libc::SYS_tkill, 1), (libc::SYS_tgkill, 2)] {
        let mut rules = Vec::new();
        for target in [own, -own, 0] {
            for signal in [libc::SIGKILL, libc::SIGSTOP] {
                rules.push(SeccompRule::new(vec![is(0, target)?, is(place, signal)?])?);
            }
        }
        calls.push((call, rules));
    }
    let calls = calls.into_iter().collect();
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Trap, arch::FILTER_ARCH)?;
    handle_signal(libc::SIGSYS, on_trap, 0)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

extern "C" fn on_trap(_: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes valid information and a valid context.
    let (info, context) = unsafe { (&*info, &*context.cast::<libc::ucontext_t>()) };
    let call = arch::trapped_call(context);
    match sender_of(info) {
        None if call.number == libc::SYS_tgkill => act_on_own_signal(call.arguments[2] as c_int),
        None => act_on_own_signal(call.arguments[1] as c_int),
        Some(sender) if sender == std::process::id() => act_on_own_signal(libc::SIGSYS),
        Some(_) => {}
    }
}
