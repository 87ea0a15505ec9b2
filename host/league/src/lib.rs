//! Who meets whom in a tournament, and what its results come to. This crate does no I/O.
//!
//! The schedule and the table are pure functions of the spec and the finished matches. Resuming
//! therefore needs no other state, and neither job count nor finishing order changes anything.

pub mod bracket;
mod config;
mod cross;
pub mod evolve;
mod marks;
mod ranking;
mod rating;
mod result;
pub mod schedule;
mod spec;
mod stage;
mod standing;
mod student;
mod table;
#[cfg(test)]
mod tests;
pub mod validate;

pub use config::{Config, Finish, Format, MarkRule, RankBy, Seeding};
pub use ranking::Criterion;
pub use rating::Rating;
pub use result::{Fixture, MatchResult};
pub use spec::{FieldEntry, Part, Rejected, TournamentSpec};
pub use stage::{Card, Row, Side, Stage};
pub use standing::{Incident, Standing, Status};
pub use student::{Site, Student};
pub use table::{ResultsTable, Summary};
