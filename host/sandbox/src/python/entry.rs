//! Where the interpreter hands itself over to the shim.

use std::ffi::{CStr, OsStr, c_char, c_void};

use super::c_api::{self, Object};
use super::seat::PythonSeat;
use crate::{pipes, platform};

/// Becomes one unconfined seat for the files at `package`, or the zygote if that is null.
///
/// # Safety
/// The caller must be Python, holding its lock. `bootstrap` must be the bootstrap's `Seat`, `python`
/// the handle of `ctypes.pythonapi`, and `package` null or what `os.fsencode` gave.
pub unsafe fn become_python_worker(
    bootstrap: *mut c_void,
    python: *mut c_void,
    package: *const c_char,
) -> ! {
    // SAFETY: this thread never returns, and gives up the lock only within calls to Python.
    if let Err(error) = unsafe { c_api::connect(python) } {
        eprintln!("it is not CPython: {error}");
        std::process::exit(1);
    }
    // SAFETY: the caller vouches for the object.
    let seat = unsafe { Object::borrowing(bootstrap) }.and_then(PythonSeat::new);
    let seat = seat.unwrap_or_else(|raised| raised.end_process());
    if package.is_null() {
        platform::become_python_zygote(seat);
    }
    // SAFETY: the caller vouches for the string. Python encodes a path as Rust does.
    let package =
        unsafe { OsStr::from_encoded_bytes_unchecked(CStr::from_ptr(package).to_bytes()) };
    pipes::become_python_worker(seat, package.into())
}
