//! What can go wrong on the host's side. An agent's failure is an outcome, and is not here.

use std::path::{Path, PathBuf};

use agon_referee::{Halt, Invalid};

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

    pub(crate) fn host(cause: impl ToString) -> Self {
        Self::Host(cause.to_string())
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid.0)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Cancelled,
            Halt::Host(cause) => Self::Host(cause),
        }
    }
}
