//! An author's tools: build on save, keep versions, see what an edit changed and whether it helped,
//! branch a match, and reopen a fault.

pub mod branch;
pub mod changes;
pub mod compare;
mod diagnostic;
mod in_order;
mod panel;
mod project;
mod publish;
pub mod reopen;
pub mod scores;
pub mod versions;
mod watch;

pub use diagnostic::{Diagnostic, Place};
pub use panel::{DUEL, Panel, bundled_opponents, can_meet, usual_opponents};
pub use project::{Build, Project};
pub use watch::{Event, Loaded, build_and_load, watch};

/// Quotes text, where needed, so that it stays one word in a command that is pasted into a shell.
pub fn shell_word(text: &str) -> String {
    match !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "/._-=@:,".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
