//! Tanks that behave as Robocode's sample robots do.

mod border_guard;
mod hunters;
mod roamers;
mod turrets;

use agon_sdk::About;
use agon_sdk::tanks::relative;
use agon_sdk::tanks::script::Tank;

pub use border_guard::BorderGuard;
pub use hunters::{RamFire, Tracker};
pub use roamers::{Crazy, SpinBot, Walls};
pub use turrets::{Corners, Fire, SittingDuck, TrackFire};

fn sample(name: &str, description: &str) -> About {
    About::new(name).author("Agon, after Robocode's sample").description(description)
}

/// The turn that brings the gun to a bearing.
fn gun_error(tank: &Tank, bearing: f64) -> f64 {
    let me = tank.me();
    relative(me.heading + bearing - me.gun_heading)
}
