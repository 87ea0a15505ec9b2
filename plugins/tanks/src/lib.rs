//! The bundled tanks.

mod champion;
mod gunnery;
mod risk;
mod rule_tank;
mod samples;
mod strategist;
mod wingman;

use agon_sdk::tanks::script::Scripted;

pub use champion::Champion;
pub use rule_tank::{Chaser, Circler, RuleTank};
pub use samples::*;
pub use strategist::{Mode, Strategist};
pub use wingman::Wingman;

agon_sdk::export! {
    Champion,
    Strategist,
    RuleTank<Circler>,
    RuleTank<Chaser>,
    Scripted<SittingDuck>,
    Scripted<Walls>,
    Scripted<SpinBot>,
    Scripted<Crazy>,
    Scripted<Tracker>,
    Scripted<RamFire>,
    Scripted<Corners>,
    Scripted<Fire>,
    Scripted<TrackFire>,
    BorderGuard,
    Wingman,
}
