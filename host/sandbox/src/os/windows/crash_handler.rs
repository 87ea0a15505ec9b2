//! Has a worker that crashes end at once, with a status that says why, and with no dialog.

use std::ffi::c_int;
use std::io;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{NTSTATUS, STATUS_FATAL_APP_EXIT, STATUS_STACK_OVERFLOW};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
    SetUnhandledExceptionFilter,
};

use super::c_runtime::C_RUNTIMES;
use super::stdio;
use super::worker::exit_with;

/// Has `assert` and `abort` print their message, where they would show it in a dialog.
const ERRORS_TO_STDERR: c_int = 1;

static REPORT_DEATH: OnceLock<fn(u32)> = OnceLock::new();

pub(crate) fn install(report_death: fn(u32)) -> io::Result<()> {
    REPORT_DEATH.get_or_init(|| report_death);
    // SAFETY: the handlers have the form that is asked for, and last as long as the process.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
        AddVectoredExceptionHandler(1, Some(on_any_exception));
        SetUnhandledExceptionFilter(Some(on_crash));
        for runtime in C_RUNTIMES.iter() {
            (runtime.set_error_mode)(ERRORS_TO_STDERR);
            (runtime.signal)(libc::SIGABRT, on_abort);
        }
    }
    Ok(())
}

/// After an overflow, too little stack is left for the search that leads to [`on_crash`].
unsafe extern "system" fn on_any_exception(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes a valid record.
    if unsafe { (*(*exception).ExceptionRecord).ExceptionCode } == STATUS_STACK_OVERFLOW {
        exit_with(STATUS_STACK_OVERFLOW.cast_unsigned());
    }
    EXCEPTION_CONTINUE_SEARCH
}

unsafe extern "system" fn on_crash(exception: *const EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes a valid record.
    die(unsafe { (*(*exception).ExceptionRecord).ExceptionCode })
}

extern "C" fn on_abort(_: c_int) {
    die(STATUS_FATAL_APP_EXIT);
}

fn die(status: NTSTATUS) -> ! {
    stdio::flush();
    exit_with(status.cast_unsigned())
}

pub(crate) fn report_death(death_cause: u32) {
    if let Some(report_death) = REPORT_DEATH.get() {
        report_death(death_cause);
    }
}

// Windows has no signals between processes, and no `errno` that every library shares.

pub(crate) fn screen_other_handlers() -> io::Result<()> {
    Ok(())
}

pub(crate) fn watch_other_signals() {}

pub(crate) fn forget_errors() {}
