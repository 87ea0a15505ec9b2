//! Windows has two C runtimes, each with its own descriptors, buffers and `abort`. MinGW's
//! libraries mostly use the older, and Microsoft's compiler and Python the newer.

use std::ffi::{c_char, c_int, c_void};
use std::sync::LazyLock;

use libloading::os::windows::{LOAD_LIBRARY_SEARCH_SYSTEM32, Library};

const NAMES: [&str; 2] = ["msvcrt.dll", "ucrtbase.dll"];

pub(super) static C_RUNTIMES: LazyLock<Vec<CRuntime>> =
    LazyLock::new(|| NAMES.into_iter().filter_map(|name| CRuntime::load(name).ok()).collect());

pub(super) struct CRuntime {
    pub open: unsafe extern "C" fn(*const c_char, c_int, ...) -> c_int,
    pub dup2: unsafe extern "C" fn(c_int, c_int) -> c_int,
    pub set_mode: unsafe extern "C" fn(c_int, c_int) -> c_int,
    pub flush: unsafe extern "C" fn(*mut c_void) -> c_int,
    pub set_error_mode: unsafe extern "C" fn(c_int) -> c_int,
    pub signal: unsafe extern "C" fn(c_int, extern "C" fn(c_int)) -> usize,
}

impl CRuntime {
    fn load(name: &str) -> Result<Self, libloading::Error> {
        // SAFETY: these are the system's own libraries, in which C gives each symbol this type.
        // The library is never unloaded.
        unsafe {
            // An interpreter may have brought its own copy.
            let library = Library::open_already_loaded(name)
                .or_else(|_| Library::load_with_flags(name, LOAD_LIBRARY_SEARCH_SYSTEM32))?;
            let library = std::mem::ManuallyDrop::new(library);
            Ok(Self {
                open: *library.get("_open")?,
                dup2: *library.get("_dup2")?,
                set_mode: *library.get("_setmode")?,
                flush: *library.get("fflush")?,
                set_error_mode: *library.get("_set_error_mode")?,
                signal: *library.get("signal")?,
            })
        }
    }
}
