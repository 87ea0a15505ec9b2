//! Tank battles that follow Robocode 1.9.3.9 turn for turn.
//!
//! The rules compute in radians. Messages carry degrees, converted as they cross.

mod answers;
mod battle;
mod bullets;
mod card;
mod geometry;
mod lineup;
mod mail;
mod placement;
pub mod protocol;
mod rules;
mod score;
mod starts;
mod tank;
mod views;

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
mod team_tests;
#[cfg(test)]
mod tests;
