//! Whose fault it is that a submission did not build.

use std::io::{self, ErrorKind};

use agon_base::{Error, os};

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// This source does not build. The text is the compiler's errors, or another reason.
    #[error("{0}")]
    Source(String),
    /// The machine failed, or the build was cancelled. It says nothing about the source.
    #[error(transparent)]
    Stopped(#[from] Error),
}

impl BuildError {
    /// For a file of a submission that cannot be read or written. The submission can cause that, as
    /// by a name that is too long, and so can the machine.
    pub fn of_file(context: &str, cause: &io::Error) -> Self {
        let message = format!("{context}: {cause}");
        if is_machine_failure(cause) { Error::Host(message).into() } else { Self::Source(message) }
    }
}

fn is_machine_failure(cause: &io::Error) -> bool {
    use ErrorKind::{OutOfMemory, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    matches!(cause.kind(), StorageFull | QuotaExceeded | ReadOnlyFilesystem | OutOfMemory)
        || os::is_machines_failure(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_not_the_submission_s_fault_and_a_long_name_is() {
        let blame = |kind: ErrorKind| BuildError::of_file("a.c", &kind.into());
        assert!(matches!(blame(ErrorKind::StorageFull), BuildError::Stopped(Error::Host(_))));
        assert!(matches!(blame(ErrorKind::OutOfMemory), BuildError::Stopped(Error::Host(_))));
        assert!(matches!(blame(ErrorKind::InvalidFilename), BuildError::Source(_)));
    }
}
