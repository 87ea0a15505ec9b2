//! Tank battles that follow Robocode 1.9.3.9 turn for turn.
//!
//! The rules compute in radians. Messages carry degrees, converted as they cross.

mod battle;
mod bullets;
mod card;
mod geometry;
mod placement;
pub mod protocol;
mod rules;
mod score;
mod starts;
mod tank;

#[doc(hidden)]
pub use self::{
    battle::{Battle, Blast, BlastKind, Start},
    bullets::Shot,
    rules::Tanks,
    score::Score,
    starts::{ChosenStart, ChosenStarts, STARTS_SETTING},
    tank::Tank,
};

#[cfg(test)]
mod tests;
