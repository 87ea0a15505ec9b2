//! Finds good values for an agent's parameters, and says whether they really are better.
//!
//! A sweep or a search chooses a winner, with all candidates on the same seeds. The best of many
//! noisy scores is always flattered, so the verdict comes only from seeds that chose nothing.

mod journal;
mod plan;
mod run;
mod search;
mod session;
mod space;
mod state;
mod sweep;
mod trials;

pub use plan::{MOST_BUDGET, MOST_STEPS, TuningPlan, USUAL_BUDGET, USUAL_CONFIRMING_SEEDS};
pub use run::{Tuning, TuningRun};
pub use space::{Dimension, Range, dimensions, parameters_of, usual_keys, with_values};
pub use state::{Confirmation, Method, ScoreScale, TuningState, TuningVerdict};
pub use trials::Candidate;

#[cfg(test)]
mod tests;
