//! Tournaments, their matches, and every plugin version that Agon keeps, in SQLite.

mod amendments;
mod checksums;
mod connection;
mod failure;
mod first_release;
mod matches;
mod open;
mod packages;
mod rebuild;
mod schema;
mod shards;
mod tournaments;
mod versions;

pub use amendments::{entrants_called, now};
pub use connection::Store;
pub(crate) use matches::FoundReplay;
pub use matches::{Damage, Examined};
pub(crate) use open::{beside, logs_of};
pub use tournaments::{Listed, State};
pub use versions::{BuildPlace, Draft, KeptVersion, VersionScore};
