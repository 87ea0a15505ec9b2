//! Tanks that behave as Robocode's sample robots do. Other than the sentry, each gives the very
//! commands that its sample gives in a Java seat, and so the same digest.

mod angles;
mod border_guard;
mod hunters;
mod roamers;
mod turrets;

use agon_sdk::About;

pub use border_guard::BorderGuard;
pub use hunters::{RamFire, Tracker};
pub use roamers::{Crazy, SpinBot, Walls};
pub use turrets::{Corners, Fire, SittingDuck, TrackFire};

fn sample(name: &str, description: &str) -> About {
    About::new(name).author("Agon, after Robocode's sample").description(description)
}
