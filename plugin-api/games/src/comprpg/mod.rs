//! CompRPG: a turn-based battle between two teams of five.

mod battle;
mod card;
mod catalog;
mod narrate;
pub mod protocol;
mod questions;
mod roster;
mod rules;
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod text;
mod turn;
mod validate;

#[doc(hidden)]
pub use battle::{Battle, Ending, Reason};
#[doc(hidden)]
pub use narrate::describe_turn;
#[doc(hidden)]
pub use rules::{CompRpg, LOAD_SETTING, Step};

#[cfg(test)]
mod tests;
