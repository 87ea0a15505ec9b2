//! Seats in the user's own Python. The interpreter runs `bootstrap.py`, which loads this very crate
//! as a shared library, the shim. So these seats have the channel, filter and trap that libraries do.

mod c_api;
mod entry;
mod interpreter;
mod seat;
mod worker;

pub use entry::become_python_worker;
pub(crate) use interpreter::Role;
#[cfg(target_os = "linux")]
pub(crate) use interpreter::library_folders;
pub use interpreter::{Interpreter, PythonFiles, join_files};
pub(crate) use seat::PythonSeat;
pub(crate) use worker::{PythonWorker, WARNING};
