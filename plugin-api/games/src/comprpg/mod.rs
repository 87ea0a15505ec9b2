//! CompRPG: a turn-based battle between two teams of five.

mod battle;
mod catalog;
mod narrate;
pub mod protocol;
mod roster;
mod rules;
pub mod save;
pub mod text;
mod turn;
mod validate;

pub use battle::{Battle, Ending, Reason};
pub use narrate::describe_turn;
pub use rules::{CompRpg, LOAD_SETTING, Step};

#[cfg(test)]
mod tests;
