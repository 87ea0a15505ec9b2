//! Lets a dying worker tell a stack overflow or a failed allocation from another crash, and its own
//! signals from those of other processes.

use std::io;
use std::sync::OnceLock;

use libc::{c_int, c_void, siginfo_t};

use crate::protocol::death_cause;
use crate::rlimit::STACK_BYTES;

const SIGNAL_STACK_BYTES: usize = 64 << 10;
/// The kernel maps nothing else this close below the stack.
const STACK_GAP_BYTES: usize = 128 << 20;

/// The signals that a worker dies of only by its own doing.
pub(crate) const CRASH_SIGNALS: [c_int; 7] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGABRT,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGTRAP,
    libc::SIGSYS,
];
const HARMLESS: [c_int; 6] =
    [0, libc::SIGCHLD, libc::SIGCONT, libc::SIGURG, libc::SIGWINCH, libc::SIGPIPE];
const STOPPING: [c_int; 4] = [libc::SIGSTOP, libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU];

/// How to tell the host, and an address near the top of the stack.
static STATE: OnceLock<(ReportDeath, usize)> = OnceLock::new();

/// The handler that has taken over each of the crash signals, if one has.
static SCREENED: OnceLock<[Option<Handler>; CRASH_SIGNALS.len()]> = OnceLock::new();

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
    for signal in CRASH_SIGNALS {
        handle_signal(signal, on_crash, libc::SA_ONSTACK | libc::SA_RESTART)?;
    }
    Ok(())
}

/// Keeps other processes' signals from the handlers that have been installed since [`install`]. A
/// WebAssembly engine's would take one for a fault of the code that is running.
pub(crate) fn screen_other_handlers() -> io::Result<()> {
    let handlers = CRASH_SIGNALS.map(|signal| {
        // SAFETY: all zeros is a valid `sigaction`, and this call only fills it in. With SA_SIGINFO
        // its handler has the form of a `Handler`.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            let is_other = action.sa_flags & libc::SA_SIGINFO != 0
                && action.sa_sigaction != on_crash as Handler as usize;
            is_other.then(|| std::mem::transmute::<usize, Handler>(action.sa_sigaction))
        }
    });
    for (signal, handler) in CRASH_SIGNALS.into_iter().zip(SCREENED.get_or_init(|| handlers)) {
        if handler.is_some() {
            let flags = libc::SA_ONSTACK | libc::SA_NODEFER | libc::SA_RESTART;
            handle_signal(signal, on_screened_signal, flags)?;
        }
    }
    Ok(())
}

extern "C" fn on_screened_signal(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes valid information.
    let was_sent = sender_of(unsafe { &*info }).is_some();
    let place = CRASH_SIGNALS.iter().position(|&other| other == signal);
    match place.and_then(|place| SCREENED.get()?[place]) {
        Some(handler) if !was_sent => handler(signal, info, context),
        _ => on_crash(signal, info, context),
    }
}

/// For a worker that can send signals: it owns up to any other that it ends itself with.
pub(crate) fn watch_other_signals() {
    // The two limits that these stand for are the machine's.
    let left_alone =
        [&CRASH_SIGNALS[..], &HARMLESS, &STOPPING, &[libc::SIGXCPU, libc::SIGXFSZ]].concat();
    for signal in (1..=64).filter(|signal| !left_alone.contains(signal)) {
        // Some cannot be caught, and systems differ in how many there are.
        handle_signal(signal, on_other_signal, libc::SA_RESETHAND).ok();
    }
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
pub(crate) fn forget_errors() {
    // SAFETY: the location of `errno` is always valid for this thread.
    unsafe { *__errno_location() = 0 };
}

/// Rust aborts on a failed allocation, C++ throws, and C exits or uses the null pointer. In each
/// case the last error is still the allocator's.
extern "C" fn on_exit() {
    if allocation_failed() {
        report_death(death_cause::OUT_OF_MEMORY);
    }
}

fn allocation_failed() -> bool {
    io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM)
}

/// The process that sent a signal, unless it came from a fault, a filter or a timer.
pub(crate) fn sender_of(info: &siginfo_t) -> Option<u32> {
    // The codes of `kill`, `sigqueue` and `tgkill` on Linux, and of the first two on macOS.
    let was_sent = matches!(info.si_code, 0 | -1 | -6 | 0x10001 | 0x10002);
    // SAFETY: under those codes this field is filled in.
    was_sent.then(|| unsafe { info.si_pid() } as u32)
}

/// One that another process sent is ignored. Dying of it would look like a crash, and an agent could
/// forge any report to the contrary.
extern "C" fn on_crash(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
    // SAFETY: the kernel passes valid information, and only the address's value is used.
    let (sender, address) = unsafe { (sender_of(&*info), (*info).si_addr().addr()) };
    if sender.is_some_and(|sender| sender != std::process::id()) {
        return;
    }
    let depth = STATE.get().map_or(0, |(_, top)| top.wrapping_sub(address));
    if signal == libc::SIGSEGV && (STACK_BYTES as usize / 2..STACK_GAP_BYTES).contains(&depth) {
        die(death_cause::STACK_OVERFLOW);
    }
    act_on_own_signal(signal);
}

extern "C" fn on_other_signal(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
    // SAFETY: the kernel passes valid information.
    let is_own = match sender_of(unsafe { &*info }) {
        Some(sender) => sender == std::process::id(),
        None => signal != libc::SIGHUP,
    };
    if is_own {
        act_on_own_signal(signal);
    }
    // SAFETY: it is safe in a handler. The handler has been reset, so this ends the process.
    unsafe { libc::raise(signal) };
}

/// Has the effect of a signal that the plugin caused, in a way that the host knows for the plugin's
/// own: it exits, or sleeps for good. It is safe in a signal handler.
pub(crate) fn act_on_own_signal(signal: c_int) {
    if HARMLESS.contains(&signal) {
        return;
    }
    if STOPPING.contains(&signal) {
        loop {
            // SAFETY: it takes no arguments.
            unsafe { libc::pause() };
        }
    }
    if CRASH_SIGNALS.contains(&signal) && allocation_failed() {
        die(death_cause::OUT_OF_MEMORY);
    }
    die(death_cause::SIGNAL + signal as u32);
}

fn die(death_cause: u32) -> ! {
    report_death(death_cause);
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(1) }
}

pub(crate) fn report_death(death_cause: u32) {
    if let Some((report_death, _)) = STATE.get() {
        report_death(death_cause);
    }
}
