//! C's buffered output, which would otherwise be lost in a crash.

unsafe extern "C" {
    #[cfg_attr(target_vendor = "apple", link_name = "__stdoutp")]
    static stdout: *mut libc::FILE;
}

/// Call it before a plugin has printed.
pub(crate) fn buffer_by_line() {
    // SAFETY: `stdout` is valid for the life of the process, and has not been written to.
    unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0) };
}

pub(crate) fn flush() {
    // SAFETY: `stdout` is valid for the life of the process.
    unsafe { libc::fflush(stdout) };
}
