//! A class's submissions, from what was handed in to the agents that enter.

mod admit;
mod build;
mod gradebook;
mod stage;
mod submissions;

pub use admit::{needs_stand_ins, roster_for, scan};
pub use build::{BUILD_WARNING, Built, DEFAULT_BUILD_SECONDS, build};
pub use gradebook::{Gradebook, Person};
