//! What every part of the host needs. This crate knows no game, agent or tournament.

mod cancel;
mod error;
mod file_stamp;
pub mod os;
pub mod pool;
mod rationed;
mod real_path;
mod target;
pub mod text;
pub mod text_file;
mod threads;
pub mod tool;
mod watch;

pub use cancel::Cancel;
pub use error::{Error, LoadError, Result};
pub use file_stamp::FileStamp;
pub use rationed::Rationed;
pub use real_path::RealPath;
pub use target::Target;
pub use threads::{catch_panic, lock};
pub use watch::FolderWatcher;
