//! Plain data that several tabs share. Nothing here draws.

pub mod notes;
pub mod preferences;
pub mod setup;
