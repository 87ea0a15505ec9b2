//! What a seat was shown and what it answered, read back from a replay. Every language speaks the
//! same messages, so this needs nothing from the agent.

mod exchange;
mod roles;
mod tree;

pub use exchange::{Answer, Exchange, last_exchanges};
pub use tree::{Message, Tree};
