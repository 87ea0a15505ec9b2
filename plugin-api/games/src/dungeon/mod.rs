//! Dungeon: a free-for-all of dice and four stats.

mod bout;
mod card;
mod odds;
pub mod protocol;
mod questions;
mod rules;

#[doc(hidden)]
pub use bout::Bout;
#[doc(hidden)]
pub use rules::{Dungeon, PlayedTurn, Rolls};
