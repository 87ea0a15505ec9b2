//! The rules and messages of Agon's games.
//!
//! Rules are pure: no clock, file, thread, hash-map order or platform trigonometry. Authors use
//! `agon-sdk`, which re-exports each game's `protocol` module. The rest is not a public interface.

mod field;
mod game;
mod random;
pub mod wire;

pub mod comprpg;
pub mod dilemma;
pub mod dungeon;
pub mod pyramid;
pub mod tanks;

pub use field::{Field, Kind, Values};
pub use game::{DataAgent, Event, Events, Game, GameInfo, Move, Role, Survival, Table};
pub use random::{Random, Seed};
