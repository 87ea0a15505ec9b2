//! Games that come as packages. Their rules run in a worker, and this is what crosses to and fro.
//!
//! A game answers [`Order`]s with [`Position`]s. The referee feeds those to a [`PackagedGame`], which
//! is the same [`Game`](crate::Game) to everything else whether a worker or a replay feeds it.

mod description;
pub mod frame;
mod game;
mod messages;

pub use description::{Description, Setting, SettingKind, interned};
pub use game::PackagedGame;
pub use messages::{
    Moment, Mover, Observation, Order, Position, Prompt, State, StateId, TimeLeft, question,
};

/// The version of these messages. It is far from any built-in game's, so that it also says that an
/// agent is for a packaged game.
pub const PROTOCOL: u32 = 101;
/// The one role of every packaged game.
pub const ROLE: &str = "player";
/// What a bundled agent that plays every packaged game declares as its game.
pub const ANY_GAME: &str = "*";
/// The same for one that needs to play the rules forward.
pub const ANY_GAME_WITHOUT_SECRETS: &str = "*-without-secrets";
pub const MOST_SEATS: usize = 16;
/// A game that goes on for longer has failed.
pub const MOST_TURNS: u32 = 100_000;
