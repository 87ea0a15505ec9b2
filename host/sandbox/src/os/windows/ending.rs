//! What a dead worker's exit status says.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::{
    DBG_TERMINATE_PROCESS, STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_FATAL_APP_EXIT,
    STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

use crate::protocol::OVERFLOWED_ITS_STACK;

/// Whoever else ends a process chooses its status, so that cannot be told from its own `exit`.
pub(crate) fn killed_from_outside(status: ExitStatus) -> Option<String> {
    match status.code()? {
        STATUS_CONTROL_C_EXIT => Some("Ctrl-C".to_owned()),
        DBG_TERMINATE_PROCESS => Some("Windows, as it shut down".to_owned()),
        _ => None,
    }
}

pub(crate) fn was_forbidden(_: ExitStatus) -> bool {
    false
}

pub(crate) fn cause_of_crash(status: ExitStatus, _: u32) -> String {
    match status.code().unwrap_or_default() {
        STATUS_ACCESS_VIOLATION => "it used an invalid memory address".to_owned(),
        STATUS_STACK_OVERFLOW => OVERFLOWED_ITS_STACK.to_owned(),
        STATUS_INTEGER_DIVIDE_BY_ZERO => "it divided an integer by zero".to_owned(),
        STATUS_ILLEGAL_INSTRUCTION => "it ran an illegal instruction".to_owned(),
        STATUS_HEAP_CORRUPTION => "it misused `malloc` or `free`".to_owned(),
        // The second is also how Rust aborts.
        STATUS_FATAL_APP_EXIT | STATUS_STACK_BUFFER_OVERRUN => "it aborted".to_owned(),
        code @ 0..=0xffff => format!("it exited with status {code}"),
        code => format!("it ended with the exception {code:#010X}"),
    }
}
