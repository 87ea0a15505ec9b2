//! Plays one match over the [`Seat`] trait, records it, and plays recordings back.
//!
//! This crate does no I/O, and names games only in its [`registry`].

mod limits;
mod outcome;
mod play;
mod playback;
mod prologue;
mod recall;
pub mod registry;
mod replay;
mod seat;
mod spec;
mod tape;

pub use agon_base::text;
pub use limits::{Isolation, Limits};
pub use outcome::{Fault, FaultKind, Outcome, SeatOutcome, Warning};
pub use play::{Recording, play};
pub use playback::{Cursor, verify};
pub use prologue::Prologue;
pub use recall::{Call, Difference, first_difference, recall};
pub use registry::Rules;
pub use replay::{Note, Replay};
pub use seat::{Briefing, Halt, Report, Seat, Stop};
pub use spec::{AgentSpec, Invalid, MatchSpec, SeatSpec, resolve_fields};
pub use tape::Tape;
