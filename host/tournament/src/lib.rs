//! Plays tournaments, and keeps them: the runner, the store, shards and exports.

pub mod config_file;
pub mod export;
mod field;
mod finished;
mod match_query;
mod payoffs;
mod rematch;
mod rule_source;
mod run;
pub mod shard;
pub mod store;
mod tournament;

pub use field::rejected_files;
pub use match_query::{MatchOrder, MatchQuery, ResultFilter};
pub use payoffs::payoffs;
pub use rematch::{Rematch, rematch};
pub use rule_source::is_withheld;
pub use run::{Progress, estimate, run};
pub use tournament::Tournament;
