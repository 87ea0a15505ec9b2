//! The game's text forms: Python literals, and actions written as tuples of them.

mod literal;
mod scanner;
mod written;

use std::fmt;

pub use literal::{Literal, Value};
pub use scanner::{MOST_BYTES, MOST_DEPTH, Scanner};
pub use written::{Written, WrittenKind, holds_turns, problems_of, turn_of};

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

impl Flaw {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Flaw {}

/// A piece of the user's text, short and harmless enough for a message.
pub fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 40;
    let shown = text.chars().take(MOST_CHARS).map(|c| match c {
        '\'' | '"' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    });
    let cut = if text.chars().nth(MOST_CHARS).is_some() { "…" } else { "" };
    format!("`{}{cut}`", shown.collect::<String>())
}
