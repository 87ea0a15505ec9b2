//! What can go wrong on the host's side. An agent's failure is an outcome, and is not here.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::os;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked for makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// This file is bad.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// This machine, or Agon itself, failed. The same request may succeed later.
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

/// Why a file's contents cannot be used. It names no file, so that it can be shown beside one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// The file is bad, and will be for as long as it stays the same.
    #[error("{0}")]
    Rejected(String),
    /// This machine failed, which says nothing about the file.
    #[error("{0}")]
    Host(String),
    /// The file needs something that is not installed, which says nothing about the file either.
    /// Other files are not held up by it.
    #[error("{0}")]
    Missing(String),
    /// Nothing can confine the file here, and the user has not agreed to run it so. That too says
    /// nothing about the file, and holds up no other.
    #[error("{0}")]
    Unconfined(String),
    #[error("cancelled")]
    Cancelled,
}

impl LoadError {
    pub fn rejected(reason: impl ToString) -> Self {
        Self::Rejected(reason.to_string())
    }

    /// The error with its file named.
    pub fn at(self, path: &Path) -> Error {
        match self {
            Self::Rejected(reason) => Error::file(path, reason),
            Self::Host(cause) | Self::Missing(cause) | Self::Unconfined(cause) => {
                Error::Host(format!("{}: {cause}", path.display()))
            }
            Self::Cancelled => Error::Cancelled,
        }
    }

    /// Sorts a failure to read a file by whose failure it is.
    pub fn of_reading(error: io::Error) -> Self {
        match error.kind() {
            _ if os::is_machines_failure(&error) => {
                Self::Host(format!("it cannot be read: {error}"))
            }
            ErrorKind::NotFound => Self::rejected("there is no such file"),
            ErrorKind::IsADirectory => Self::rejected("it is a folder, not a file"),
            _ => Self::Rejected(format!("it cannot be read: {error}")),
        }
    }
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(_) | Error::File { .. } => Self::rejected(error),
            Error::Host(cause) => Self::Host(cause),
            Error::Cancelled => Self::Cancelled,
        }
    }
}
