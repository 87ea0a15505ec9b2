//! The iterated prisoner's dilemma.

pub mod protocol;
mod rules;

#[doc(hidden)]
pub use rules::{Dilemma, PlayedRound};
