//! The sandbox as a shared library, for the user's Python to load. `host/bundled` embeds it.

#![expect(unsafe_code, reason = "it exports one function to C")]

use std::ffi::{c_char, c_void};

/// # Safety
/// As for [`agon_sandbox::become_python_worker`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn agon_become_worker(
    bootstrap: *mut c_void,
    python: *mut c_void,
    package: *const c_char,
) -> ! {
    // SAFETY: the caller has promised the same.
    unsafe { agon_sandbox::become_python_worker(bootstrap, python, package) }
}
