//! Games that come in a file of their own: write one with [`Rules`], or play one as a [`Player`].
//!
//! ```
//! use agon_sdk::game::{Player, State, json};
//! use agon_sdk::{About, Agent, Context, Setup};
//!
//! struct Leftmost;
//!
//! impl Agent for Leftmost {
//!     type Role = Player;
//!     fn about() -> About {
//!         About::new("leftmost").game("connect-four")
//!     }
//!     fn new(_: &Setup<Player>, _: &mut Context) -> Self {
//!         Self
//!     }
//!     fn act(&mut self, _: &State, _: &mut Context) -> usize {
//!         0
//!     }
//! }
//!
//! let mut agent = agon_sdk::testing::Trial::new().agent::<Leftmost>();
//! assert_eq!(agent.act(&State::example(json!({}), &[json!(2), json!(5)])), 0);
//! ```

mod canvas;
mod player;
mod rules;
#[doc(hidden)]
pub mod serve;

pub use agon_games::package::frame::{BoardStyle, Ink};
pub use canvas::{Canvas, Place};
pub use player::{Player, Settings, State};
pub use rules::{AboutGame, Rules};
pub use serde::Serialize;
pub use serde_json::{Value, json};
