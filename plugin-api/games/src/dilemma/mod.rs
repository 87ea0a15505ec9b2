//! The iterated prisoner's dilemma.

mod card;
pub mod protocol;
mod rules;

#[doc(hidden)]
pub use rules::{Dilemma, PlayedRound};
