//! Lets a dying worker tell a stack overflow or a failed allocation from another crash.

use std::io;
use std::sync::OnceLock;

use libc::{c_int, c_void, siginfo_t};

use crate::protocol::death_cause;
use crate::rlimit::STACK_BYTES;

const SIGNAL_STACK_BYTES: usize = 64 << 10;
/// The kernel maps nothing else this close below the stack.
const STACK_GAP_BYTES: usize = 128 << 20;

/// How to tell the host, and an address near the top of the stack.
static STATE: OnceLock<(ReportDeath, usize)> = OnceLock::new();

/// It must be safe in a signal handler.
type ReportDeath = fn(u32);
type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

unsafe extern "C" {
    #[cfg_attr(target_vendor = "apple", link_name = "__error")]
    fn __errno_location() -> *mut c_int;
}

pub(crate) fn install(report_death: ReportDeath) -> io::Result<()> {
    let marker = 0u8;
    STATE.set((report_death, (&raw const marker).addr())).ok();
    let space = Box::leak(Box::<[u8]>::new_uninit_slice(SIGNAL_STACK_BYTES));
    let stack =
        libc::stack_t { ss_sp: space.as_mut_ptr().cast(), ss_flags: 0, ss_size: space.len() };
    // SAFETY: the stack is leaked, so it lasts as long as the process, and so does `on_exit`.
    unsafe {
        libc::sigaltstack(&stack, std::ptr::null_mut());
        libc::atexit(on_exit);
    }
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT] {
        handle_signal(signal, on_crash, libc::SA_ONSTACK | libc::SA_RESETHAND)?;
    }
    Ok(())
}

pub(crate) fn handle_signal(signal: c_int, handler: Handler, flags: c_int) -> io::Result<()> {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the form that SA_SIGINFO needs.
    let result = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = flags | libc::SA_SIGINFO;
        libc::sigaction(signal, &action, std::ptr::null_mut())
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Call this before each request, so that an allocation that failed harmlessly is not blamed later.
pub(super) fn forget_errors() {
    // SAFETY: the location of `errno` is always valid for this thread.
    unsafe { *__errno_location() = 0 };
}

/// Rust aborts on a failed allocation, C++ throws, and C exits or uses the null pointer. In each
/// case the last error is still the allocator's.
extern "C" fn on_exit() {
    if io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
        report_death(death_cause::OUT_OF_MEMORY);
    }
}

extern "C" fn on_crash(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
    on_exit();
    // SAFETY: the kernel passes valid information, and only the address's value is used.
    let address = unsafe { (*info).si_addr() }.addr();
    let depth = STATE.get().map_or(0, |(_, top)| top.wrapping_sub(address));
    if signal == libc::SIGSEGV && (STACK_BYTES as usize / 2..STACK_GAP_BYTES).contains(&depth) {
        report_death(death_cause::STACK_OVERFLOW);
    }
    // SAFETY: both calls are safe in a handler. The handler has been reset, so this ends the process.
    unsafe { libc::kill(libc::getpid(), signal) };
}

pub(crate) fn report_death(death_cause: u32) {
    if let Some((report_death, _)) = STATE.get() {
        report_death(death_cause);
    }
}
