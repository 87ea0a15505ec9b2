//! A forward-chaining rule system for any game. The window shows its facts, and why each rule did
//! or did not fire.
//!
//! Working memory is a set of fact names. A [pass](System::pass) goes once over the rules in order
//! of name, by character code, and fires each whose conditions hold when it is reached. Names of
//! rules, facts and actions are read in any letter case and kept in capitals.
//!
//! ```
//! use agon_sdk::rbs::{self, System, Vocabulary};
//!
//! let vocabulary = Vocabulary { facts: &["HUNGRY", "ASLEEP"], actions: &["EAT"] };
//! let text = "R1: IF FACT HUNGRY AND NOFACT ASLEEP THEN CALL EAT
//!             R2: IF NOFACT HUNGRY THEN SET ASLEEP";
//! let mut system = System::new(rbs::parse(text, &vocabulary)?.rules);
//!
//! system.facts.set("HUNGRY", true);
//! system.pass(|action, facts| {
//!     assert_eq!(action, "EAT");
//!     facts.set("HUNGRY", false);
//! });
//! assert!(system.facts.holds("ASLEEP"));
//!
//! let typo = rbs::parse("R1: IF FACT HUNGRY THEN CALL EAR", &vocabulary).unwrap_err();
//! assert_eq!(typo.to_string(), "line 1, column 30: unknown action `EAR`; did you mean `EAT`?");
//! # Ok::<(), rbs::Problem>(())
//! ```

mod parser;
mod system;
mod words;

use std::fmt;

pub use parser::{Parsed, Vocabulary, parse};
pub use system::{Facts, System};

/// `NAME: IF FACT A AND NOFACT B THEN CALL ACTION`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Decides its place in a pass.
    pub name: String,
    /// All must be met.
    pub conditions: Vec<Condition>,
    /// What firing does.
    pub action: Action,
}

/// `FACT A` or `NOFACT A`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The fact's name.
    pub fact: String,
    /// Whether the fact must hold, or must not.
    pub holds: bool,
}

/// What follows `THEN`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Asks the agent to do something.
    Call(String),
    /// Adds a fact.
    Set(String),
    /// Removes a fact.
    Unset(String),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Call(action) => write!(f, "CALL {action}"),
            Self::Set(fact) => write!(f, "SET {fact}"),
            Self::Unset(fact) => write!(f, "UNSET {fact}"),
        }
    }
}

/// An error or a warning at a place in a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The cause, and the nearest valid word if there is one.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Problem {}

#[cfg(test)]
mod tests;
