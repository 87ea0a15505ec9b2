//! What every part of the host needs. This crate knows no game, agent or tournament.

mod cancel;
mod error;
pub mod text;
pub mod text_file;

pub use cancel::Cancel;
pub use error::{Error, Result};
