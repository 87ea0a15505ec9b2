//! State machines for any game. The window draws their diagrams and lights the current state.
//!
//! The states are an enum that implements [`State`]. Its [`Chart`] declares the transitions, each
//! with the condition that takes it, so the diagram cannot differ from what runs. An agent may own
//! any number of [`Machine`]s, each under a name of its own.
//!
//! ```
//! use agon_sdk::fsm::{Chart, Machine, State};
//! use agon_sdk::{Color, Context};
//!
//! struct Dog {
//!     sees_cat: bool,
//!     hears_thunder: bool,
//!     speed: f64,
//! }
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Mood {
//!     Doze,
//!     Chase,
//!     Hide,
//! }
//!
//! impl State for Mood {
//!     type Owner<'a> = Dog;
//!
//!     fn chart() -> Chart<Self> {
//!         Chart::<Self>::new(Self::Doze, Color::WHITE)
//!             .state(Self::Chase, Color::RED)
//!             .state(Self::Hide, Color::CYAN)
//!             .transition(Self::Doze, Self::Chase, "sees a cat", |dog| dog.sees_cat)
//!             .transition(Self::Chase, Self::Doze, "lost it", |dog| !dog.sees_cat)
//!             .global(Self::Hide, "thunder", |dog| dog.hears_thunder)
//!             .resume(Self::Hide, "quiet", |dog| !dog.hears_thunder)
//!     }
//!
//!     fn execute(self, dog: &mut Dog, _: &mut Context) {
//!         dog.speed = if self == Self::Chase { 9.0 } else { 0.0 };
//!     }
//! }
//!
//! // Build it in `Agent::new`, and update it once in each `Agent::act`.
//! fn think(mood: &mut Machine<Mood>, dog: &mut Dog, context: &mut Context) {
//!     mood.update(dog, context);
//! }
//! assert_eq!(Machine::<Mood>::new("dog 1").current(), Mood::Doze);
//! ```

mod chart;
mod machine;

use std::fmt::Debug;

pub use chart::{Chart, Condition};
pub use machine::Machine;

use crate::Context;

/// The states of one kind of machine. A state's name is what `Debug` prints.
pub trait State: Copy + PartialEq + Debug + 'static {
    /// What the states sense and act on. It may borrow, for example this turn's observation.
    type Owner<'a>;

    /// The states and the transitions between them.
    fn chart() -> Chart<Self>;

    /// Runs when the state becomes active, after its parent's `enter`.
    fn enter(self, _owner: &mut Self::Owner<'_>, _context: &mut Context) {}

    /// Runs in every update while the state is active, after its parent's `execute`.
    fn execute(self, owner: &mut Self::Owner<'_>, context: &mut Context);

    /// Runs when the state is left, before its parent's `exit`.
    fn exit(self, _owner: &mut Self::Owner<'_>, _context: &mut Context) {}
}

#[cfg(test)]
mod tests;
