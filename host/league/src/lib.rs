//! Who meets whom in a tournament, and what its results come to. This crate does no I/O.
//!
//! The schedule and the table are pure functions of the spec and the finished matches. Resuming
//! therefore needs no other state, and neither job count nor finishing order changes anything.

mod amendment;
mod attempts;
pub mod bracket;
mod config;
mod cross;
mod doubts;
pub mod evolve;
mod history;
mod identical;
mod keys;
mod marks;
mod ranking;
mod rating;
mod result;
mod revise;
pub mod schedule;
mod scheme;
mod scoring;
mod spec;
mod stage;
mod standing;
mod student;
mod table;
mod tally;
#[cfg(test)]
mod tests;
pub mod validate;
mod variance;

pub use amendment::{Amendment, Award, Change, Recipient};
pub use attempts::is_attempt_at_a_file;
pub use config::{Attempts, Config, Finish, Format, Late, MarkRule, RankBy, Seeding};
pub use history::{HistoryEntry, Mark, MovedMark};
pub use ranking::Criterion;
pub use rating::Rating;
pub use result::{Fixture, MatchResult};
pub use revise::Revision;
pub use scoring::counted_scores;
pub use spec::{FieldEntry, Part, Rejected, TournamentSpec};
pub use stage::{Card, Row, Side, Stage};
pub use standing::{Incident, Standing, Status};
pub use student::{Site, Student};
pub use table::{ResultsTable, Summary};
