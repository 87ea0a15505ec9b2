//! Write an agent for Agon: implement [`Agent`], name it in [`export!`], and build a `cdylib`.
//!
//! ```
//! use agon_sdk::dilemma::{Observation, Play, Player};
//! use agon_sdk::{About, Agent, Context, Setup};
//!
//! struct Copycat;
//!
//! impl Agent for Copycat {
//!     type Role = Player;
//!     fn about() -> About {
//!         About::new("copycat").description("Gives first, then copies")
//!     }
//!     fn new(_: &Setup<Player>, _: &mut Context) -> Self {
//!         Self
//!     }
//!     fn act(&mut self, seen: &Observation, _: &mut Context) -> Play {
//!         seen.last.map_or(Play::Give, |last| last.theirs)
//!     }
//! }
//!
//! agon_sdk::export!(Copycat);
//!
//! let mut copycat = agon_sdk::testing::Trial::new().agent::<Copycat>();
//! assert_eq!(copycat.act(&Observation { game: 1, round: 1, last: None }), Play::Give);
//! ```

mod agent;
mod context;
pub mod dungeon;
#[doc(hidden)]
pub mod export;
pub mod fsm;
pub mod game;
mod param;
pub mod rbs;
pub mod tanks;
pub mod testing;

pub use agent::{About, Action, Agent, Observation, Setup};
pub use agon_games::{Random, Role};
pub use context::{Color, Context, Painter};
pub use param::Param;

pub use agon_games::comprpg::protocol as comprpg;
pub use agon_games::dilemma::protocol as dilemma;
pub use agon_games::pyramid::protocol as pyramid;
