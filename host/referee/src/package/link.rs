//! The referee's line to a game's worker.

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

use agon_games::package::Order;
use agon_games::wire;
use serde::de::DeserializeOwned;

use crate::Halt;

/// A game's package, ready to run.
pub trait GameCode: Any + Debug + Send + Sync {
    /// A worker that no other link has. `core` only affects speed.
    fn link(&self, core: Option<usize>) -> Box<dyn GameLink + '_>;
}

pub trait GameLink {
    /// Gives the game's reply. A [`Halt::Game`] holds the cause alone.
    fn call(&mut self, order: &Order) -> Result<&[u8], Halt>;

    /// A running total, of which only differences mean anything.
    fn cpu_time(&mut self) -> Duration;
}

pub(super) fn ask<T: DeserializeOwned>(link: &mut dyn GameLink, order: &Order) -> Result<T, Halt> {
    let reply = wire::decode(link.call(order)?);
    reply.ok_or_else(|| Halt::Game("its reply is unreadable".to_owned()))
}
