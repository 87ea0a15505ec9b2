//! C's buffered output, which would otherwise be lost in a crash.

use super::c_runtime::C_RUNTIMES;

pub(crate) fn flush() {
    for runtime in C_RUNTIMES.iter() {
        // SAFETY: null stands for every stream.
        unsafe { (runtime.flush)(std::ptr::null_mut()) };
    }
}
