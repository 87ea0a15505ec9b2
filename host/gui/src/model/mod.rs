//! Plain data that several tabs share. Nothing here draws.

pub mod preferences;
pub mod setup;
