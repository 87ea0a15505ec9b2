//! Pyramid: a hero seeks the exit of a tomb, and mummies hunt it.

mod card;
mod generate;
mod map;
mod point;
pub mod protocol;
mod raid;
mod routes;
mod rules;
mod tomb;

#[doc(hidden)]
pub use raid::{Mummy, Raid};
#[doc(hidden)]
pub use rules::{GUARDIANS, HERO, Pyramid};
