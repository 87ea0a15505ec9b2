//! Rosters and gradebooks: who is in one, and the same file again with some cells changed.

mod columns;
mod file;
mod matching;
#[cfg(test)]
mod tests;

pub use file::Gradebook;
pub use matching::Person;
