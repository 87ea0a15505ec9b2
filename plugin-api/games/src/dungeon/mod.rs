//! Dungeon: a free-for-all of dice and four stats.

mod bout;
mod odds;
pub mod protocol;
mod rules;

pub use bout::Bout;
pub use rules::{Dungeon, PlayedTurn, Rolls};
