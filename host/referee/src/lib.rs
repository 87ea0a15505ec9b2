//! Plays one match over the [`Seat`] trait, records it, and plays recordings back.
//!
//! This crate does no I/O, and has no list of games.

mod card;
mod card_rows;
mod halt;
mod limits;
mod outcome;
mod package;
mod patience;
mod play;
mod playback;
mod prologue;
mod recall;
mod replay;
mod rules;
mod runtime_spec;
mod seat;
mod spec;
mod tape;
mod translated;

pub use card::{LimitFacts, ResultCard, SeatCard, SeatFacts};
pub use card_rows::{CardCell, CardRow, CardSection, CellTone};
pub use halt::Halt;
pub use limits::{Isolation, Limits};
pub use outcome::{Fault, FaultKind, Outcome, SeatOutcome, Warning};
pub use package::{
    GameCode, GameLink, GameSpec, LookAhead, TextWanted, Told, Transcript, transcribe,
};
pub use patience::Patience;
pub use play::{Recording, play, play_through};
pub use playback::{Cursor, verify, verify_within};
pub use prologue::Prologue;
pub use recall::{Call, Difference, first_difference, recall, recall_after};
pub use replay::{Note, Replay};
pub use rules::{BundledTeam, OlderProtocol, Rules, Translate};
pub use runtime_spec::RuntimeSpec;
pub use seat::{Briefing, CpuTime, Report, Seat, Stop};
pub use spec::{AgentSpec, Invalid, MatchSpec, SeatSpec, Side, TeamSpec, resolve_fields};
pub use tape::Tape;
pub use translated::in_its_protocol;
