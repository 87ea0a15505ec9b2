//! The iterated prisoner's dilemma.

pub mod protocol;
mod rules;

pub use rules::{Dilemma, PlayedRound};
