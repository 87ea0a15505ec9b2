//! The host's own process.

use std::io;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Agon has no console of its own, so that Explorer opens none. This joins the terminal that
/// started it, if one did. Returns whether what it prints goes anywhere.
pub fn attach_to_terminal() -> bool {
    let is_open = |handle: HANDLE| !handle.is_null() && handle != INVALID_HANDLE_VALUE;
    let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
    // SAFETY: these calls only read and replace the process's own standard handles.
    unsafe {
        let given = streams.map(|stream| (stream, GetStdHandle(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // A stream that was redirected stays so.
        for (stream, handle) in given.into_iter().filter(|&(_, handle)| is_open(handle)) {
            SetStdHandle(stream, handle);
        }
        is_open(GetStdHandle(STD_ERROR_HANDLE))
    }
}

// Windows has none of Unix's inherited limits.

pub fn survive_file_size_limit() {}

pub(crate) fn prepare_host() {}

pub(crate) fn limit_behind(_: &io::Error) -> &'static str {
    ""
}

/// Whether the system would grant a process this much memory now.
pub(crate) fn machine_can_give(bytes: u64) -> bool {
    Vec::<u8>::new().try_reserve_exact(bytes as usize).is_ok()
}
