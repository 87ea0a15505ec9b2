//! Games that come as packages: finding one, running its worker, and seating its agents.

mod code;
mod find;
mod link;
mod seat;

pub(crate) use code::rules_of_plugin;
pub use code::{game_plugin, open_stored_game};
pub(crate) use link::{GAME_POLICY, WorkerLink};
pub(crate) use seat::{PackageSeat, Prompted};
