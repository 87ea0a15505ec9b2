//! What every part of the host needs. This crate knows no game, agent or tournament.

mod cancel;
mod error;
mod file_stamp;
pub mod text;
pub mod text_file;
pub mod tool;

pub use cancel::Cancel;
pub use error::{Error, Result};
pub use file_stamp::FileStamp;
