//! The rules and messages of Agon's games.
//!
//! Rules are pure: no clock, file, thread, hash-map order or platform trigonometry. Authors use
//! `agon-sdk`, which re-exports each game's `protocol` module. What is hidden here serves the host,
//! and may change in any release.

#[doc(hidden)]
pub mod card;
mod field;
mod game;
#[doc(hidden)]
pub mod package;
#[doc(hidden)]
pub mod questions;
mod random;
#[doc(hidden)]
pub mod turns;
#[doc(hidden)]
pub mod wire;

pub mod comprpg;
pub mod dilemma;
pub mod dungeon;
pub mod pyramid;
pub mod tanks;

pub use game::Role;
pub use random::Random;

#[doc(hidden)]
pub use field::{Field, Kind, Values};
#[doc(hidden)]
pub use game::{
    DataAgent, Event, Events, Game, GameInfo, Move, Occupant, Rewrite, Survival, Table,
};
#[doc(hidden)]
pub use random::Seed;
