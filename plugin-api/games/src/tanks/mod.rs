//! Tank battles that follow Robocode 1.9.3.9 turn for turn.
//!
//! The rules compute in radians. Messages carry degrees, converted as they cross.

mod battle;
mod bullets;
mod geometry;
mod placement;
pub mod protocol;
mod rules;
mod score;
mod tank;

pub use battle::{Battle, Blast, BlastKind, Start};
pub use bullets::Shot;
pub use rules::Tanks;
pub use score::Score;
pub use tank::Tank;

#[cfg(test)]
mod tests;
