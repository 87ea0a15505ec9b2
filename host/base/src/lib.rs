//! What every part of the host needs. This crate knows no game, agent or tournament.

mod cancel;
mod error;
pub mod pool;
pub mod text;
pub mod text_file;
mod threads;
mod watch;

pub use cancel::Cancel;
pub use error::{Error, LoadError, Result};
pub use threads::{catch_panic, lock};
pub use watch::FolderWatcher;
