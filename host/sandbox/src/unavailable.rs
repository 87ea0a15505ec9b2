//! The failure of a jail, as opposed to that of a plugin in it.

use std::io;

/// Why no worker could be started. It is never a plugin's doing.
#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("cannot start a process for an agent: {0}{advice}", advice = crate::os::limit_behind(.0))]
    Process(#[from] io::Error),
    #[error("agents cannot be confined here ({0}); pass --unconfined to run ones that you trust")]
    Confinement(String),
    /// The user's interpreter, or a package of it, is missing or broken. Libraries can still run.
    #[error("{0}")]
    Interpreter(String),
}

impl From<Unavailable> for agon_base::Error {
    fn from(cause: Unavailable) -> Self {
        Self::host(cause)
    }
}
