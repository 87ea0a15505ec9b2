//! Plays one match over the [`Seat`] trait, records it, and plays recordings back.
//!
//! This crate does no I/O, and has no list of games.

mod card;
mod card_rows;
mod limits;
mod outcome;
mod patience;
mod play;
mod playback;
mod prologue;
mod recall;
mod replay;
mod rules;
mod seat;
mod spec;
mod tape;
mod translated;

pub use card::{LimitFacts, ResultCard, SeatCard, SeatFacts};
pub use card_rows::{CardCell, CardRow, CardSection, CellTone};
pub use limits::{Isolation, Limits};
pub use outcome::{Fault, FaultKind, Outcome, SeatOutcome, Warning};
pub use patience::Patience;
pub use play::{Recording, play};
pub use playback::{Cursor, verify, verify_within};
pub use prologue::Prologue;
pub use recall::{Call, Difference, first_difference, recall, recall_after};
pub use replay::{Note, Replay};
pub use rules::{BundledTeam, OlderProtocol, Rules, Translate};
pub use seat::{Briefing, CpuTime, Halt, Report, Seat, Stop};
pub use spec::{
    AgentSpec, Invalid, MatchSpec, RuntimeSpec, SeatSpec, Side, TeamSpec, resolve_fields,
};
pub use tape::Tape;
pub use translated::in_its_protocol;
