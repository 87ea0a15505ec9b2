//! What an agent showed over a whole match: its numbers, its time in each state, and how often
//! each of its rules fired.

mod machines;
mod notes;
mod rules;
mod seat;
mod series;

pub use machines::{MachineHistory, Stay, TimeInState};
pub use notes::decoded;
pub use rules::{RuleCount, RuleHistory, fact_name};
pub use seat::{SeatTrace, WatchedNumber, number_in};
pub use series::{Extent, Series};

#[cfg(test)]
mod tests;
