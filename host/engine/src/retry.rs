//! Tries again what the machine, and not an agent, made fail.

use std::time::Duration;

use agon_base::{Cancel, Error, LoadError};

/// Before each further try. A shortage often passes as other matches end.
const PAUSES: [Duration; 4] = [
    Duration::ZERO,
    Duration::from_millis(20),
    Duration::from_millis(100),
    Duration::from_millis(300),
];

/// An error that may be the machine's.
pub(crate) trait Blame: Sized {
    const CANCELLED: Self;

    fn machines_cause(&mut self) -> Option<&mut String>;
}

impl Blame for Error {
    const CANCELLED: Self = Self::Cancelled;

    fn machines_cause(&mut self) -> Option<&mut String> {
        if let Self::Host(cause) = self { Some(cause) } else { None }
    }
}

impl Blame for LoadError {
    const CANCELLED: Self = Self::Cancelled;

    fn machines_cause(&mut self) -> Option<&mut String> {
        if let Self::Host(cause) = self { Some(cause) } else { None }
    }
}

/// `attempt` must start from the beginning each time, with new workers.
pub(crate) fn despite_the_machine<T, E: Blame>(
    cancel: &Cancel,
    mut attempt: impl FnMut() -> Result<T, E>,
) -> Result<T, E> {
    let mut pauses = PAUSES.into_iter();
    loop {
        let mut error = match attempt() {
            Ok(done) => return Ok(done),
            Err(error) => error,
        };
        let Some(cause) = error.machines_cause() else { return Err(error) };
        // A signal to the whole process tree reaches the workers as well as the host.
        if cancel.is_cancelled() {
            return Err(E::CANCELLED);
        }
        let Some(pause) = pauses.next() else {
            *cause +=
                &format!(". Agon tried {} times, and no agent is to blame.", PAUSES.len() + 1);
            return Err(error);
        };
        tracing::warn!("trying again: {cause}");
        std::thread::sleep(pause);
    }
}
