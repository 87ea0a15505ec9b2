//! A class's submissions, from what was handed in to plugins.

mod build;
mod stage;
mod submissions;

pub use build::{BUILD_WARNING, Built, DEFAULT_BUILD_SECONDS, build};
pub use submissions::{BUILD_RECORD, gist, submissions};
