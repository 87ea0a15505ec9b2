//! Tanks: the game's messages and formulas, and a kit for following, aiming and driving.
//!
//! The origin is the bottom left corner. Angles are degrees: 0 is up, and they grow clockwise.
//! For blocking steps in Robocode's manner, see [`script`]. For a tank that works with others, see
//! [`team`].
//!
//! ```
//! use agon_sdk::tanks::{self, Aim, Commands, Driver, Enemies, Observation};
//! use agon_sdk::{About, Agent, Context, Setup};
//!
//! struct Turret(Enemies);
//!
//! impl Agent for Turret {
//!     type Role = Driver;
//!     fn about() -> About {
//!         About::new("turret")
//!     }
//!     fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
//!         Self(Enemies::new(setup.settings))
//!     }
//!     fn act(&mut self, seen: &Observation, _: &mut Context) -> Commands {
//!         self.0.update(seen);
//!         let mut commands = tanks::independent_parts();
//!         let target = self.0.nearest(seen.me.at);
//!         commands.turn_radar_right = Some(tanks::radar_lock(&seen.me, target));
//!         if let Some(target) = target {
//!             let spot = Aim::Circular.spot(seen.me.at, target, 2.0, self.0.settings());
//!             commands.turn_gun_right = Some(tanks::gun_turn(&seen.me, spot));
//!             commands.fire = tanks::is_aimed(&seen.me, spot).then_some(2.0);
//!         }
//!         commands
//!     }
//! }
//!
//! let duel = agon_sdk::testing::Trial::new().set("rounds", 1).seat::<Turret>().seat::<Turret>();
//! assert!(duel.play().scores[0] > 0.0);
//! ```

mod aim;
mod drive;
mod enemies;
pub mod script;

pub use agon_games::tanks::protocol::*;
pub use aim::{Aim, gun_turn, independent_parts, is_aimed, radar_lock};
pub use drive::{Motion, drive_along, drive_to};
pub use enemies::{Enemies, Enemy};
