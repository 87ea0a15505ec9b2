//! What can go wrong on the host's side. An agent's failure is an outcome, and is not here.

use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// The machine cannot do what was asked.
    #[error("{0}")]
    Host(String),
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub fn host(cause: impl ToString) -> Self {
        Self::Host(cause.to_string())
    }
}
