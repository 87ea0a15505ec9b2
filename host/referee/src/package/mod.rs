//! Games whose rules run in a worker: what a spec holds of one, and playing or replaying it.

mod director;
mod link;
mod look_ahead;
mod spec;
mod transcript;

pub(crate) use director::Director;
pub use director::{TextWanted, transcribe};
pub use link::{GameCode, GameLink};
pub use look_ahead::{LookAhead, Told};
pub use spec::GameSpec;
pub use transcript::Transcript;
