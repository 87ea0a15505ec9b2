//! What stops a match short of a result.

/// Why a match has no result. It is never an agent's doing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("cancelled")]
    Cancelled,
    #[error("{0}")]
    Host(String),
    /// A packaged game has failed, and would again.
    #[error("{0}")]
    Game(String),
}

impl From<Halt> for agon_base::Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Cancelled,
            Halt::Host(cause) => Self::Host(cause),
            Halt::Game(cause) => Self::Invalid(cause),
        }
    }
}
