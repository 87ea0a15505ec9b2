//! What an unconfined worker asks of the system.

use std::ffi::c_void;
use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, UdpSocket};
use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};
use std::path::Path;
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE_FLAG_PROTECT_FROM_CLOSE as PROTECT_FROM_CLOSE;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes, TerminateProcess,
};

use super::c_runtime::C_RUNTIMES;

/// Moves the pipes for requests and answers out of the plugin's way, and gives them. All that it
/// prints then goes to standard error.
pub(crate) fn take_standard_streams() -> io::Result<(File, File)> {
    let (input, output) = (io::stdin(), io::stdout());
    let requests = input.as_handle().try_clone_to_owned()?;
    let answers = output.as_handle().try_clone_to_owned()?;
    let (nothing, log) = (File::open("NUL")?.into_raw_handle(), io::stderr().as_raw_handle());
    let runtimes = &*C_RUNTIMES;
    // SAFETY: every handle is open, and stays so. Nothing has been read or buffered for a stream.
    unsafe {
        // Each runtime takes these two for its own, and would close them once more.
        for handle in [input.as_raw_handle(), output.as_raw_handle()] {
            let flags = PROTECT_FROM_CLOSE | HANDLE_FLAG_INHERIT;
            SetHandleInformation(handle, flags, PROTECT_FROM_CLOSE);
        }
        for runtime in runtimes {
            (runtime.set_mode)(2, libc::O_BINARY);
            (runtime.dup2)((runtime.open)(c"NUL".as_ptr(), libc::O_RDONLY), 0);
            (runtime.dup2)(2, 1);
        }
        SetStdHandle(STD_INPUT_HANDLE, nothing);
        SetStdHandle(STD_OUTPUT_HANDLE, log);
    }
    Ok((requests.into(), answers.into()))
}

/// A virus scanner may have taken the copy away, which is not the library's failure.
pub(crate) fn check_can_be_run(library: &Path) -> io::Result<()> {
    File::open(library).map(drop)
}

/// Like [`thread_cpu`], it advances in steps of 16 ms.
pub(crate) fn process_cpu() -> Duration {
    // SAFETY: the handle stands for this process, and is always valid.
    unsafe { time_of(GetCurrentProcess(), GetProcessTimes) }
}

pub(crate) fn thread_cpu() -> Duration {
    // SAFETY: the handle stands for this thread, and is always valid.
    unsafe { time_of(GetCurrentThread(), GetThreadTimes) }
}

type TimeOut = *mut FILETIME;
type GetTimes = unsafe extern "system" fn(HANDLE, TimeOut, TimeOut, TimeOut, TimeOut) -> i32;

/// # Safety
/// `handle` must be one that `get_times` takes.
unsafe fn time_of(handle: HANDLE, get_times: GetTimes) -> Duration {
    let [mut started, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: it only fills in the four times.
    unsafe { get_times(handle, &mut started, &mut ended, &mut kernel, &mut user) };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// The most that this process has had in memory at once.
pub(crate) fn peak_memory_bytes() -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: it only fills in the counters, whose size is given.
    unsafe { GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

/// # Safety
/// `handle` must come from the system's loader, and the result must never be dropped.
pub(crate) unsafe fn loaded_library(handle: *mut c_void) -> libloading::Library {
    // SAFETY: the caller vouches for it.
    unsafe { libloading::os::windows::Library::from_raw(handle as _) }.into()
}

/// It is on the loopback, and sends nothing.
pub(crate) fn open_sockets() {
    drop(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)));
}

/// It runs none of the plugin's exit handlers.
pub(crate) fn exit_at_once() -> ! {
    exit_with(1)
}

pub(super) fn exit_with(status: u32) -> ! {
    // SAFETY: it only ends the process.
    unsafe { TerminateProcess(GetCurrentProcess(), status) };
    std::process::abort()
}
