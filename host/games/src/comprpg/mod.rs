//! CompRPG's four tools: `stats`, `show`, `validate` and `bars`.
//!
//! The command line and the window both call these. They are not in `agon-games`, which every
//! plugin compiles.

pub mod bars;
mod canvas;
mod document;
pub mod history;
pub mod show;
pub mod stats;
pub mod validate;

pub use document::{Document, open_save};
