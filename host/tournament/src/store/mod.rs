//! Tournaments, their matches, and every plugin version that Agon keeps, in SQLite.

mod connection;
mod packages;
mod schema;
mod shards;
mod tournaments;
mod versions;

pub use connection::Store;
pub(crate) use shards::log_of;
pub(crate) use tournaments::FinishedMatch;
pub use tournaments::{Listed, State};
pub use versions::KeptVersion;
