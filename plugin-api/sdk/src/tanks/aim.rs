//! Pointing the gun and the radar.

use super::{
    Commands, Enemy, HALF_SIZE, Point, RADAR_RATE, Settings, Status, bullet_speed, relative,
    subtended,
};

/// A lock gives way to a sweep after this many turns without a scan.
const LOCK_PATIENCE: u32 = 4;
/// A lock swings this many degrees past its target.
const LOCK_OVERSHOOT: f64 = 15.0;

/// An assumption about how a target moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// It stays where it was scanned.
    HeadOn,
    /// It keeps its velocity and heading, until a wall stops it.
    Linear,
    /// It keeps its velocity and rate of turn, until a wall stops it.
    Circular,
}

impl Aim {
    /// Where a bullet of this power, fired now from `from`, meets the target.
    pub fn spot(self, from: Point, target: &Enemy, power: f64, field: &Settings) -> Point {
        let (mut at, mut heading) = (target.at, target.heading);
        let turn_rate = match self {
            Self::HeadOn => return at,
            Self::Linear => 0.0,
            Self::Circular => target.turn_rate,
        };
        // Bullets move before tanks do, and the target has already moved since its scan.
        let speed = bullet_speed(power);
        let mut flown = speed * (1.0 - f64::from(target.age.min(16)));
        while flown < from.distance_to(at) - HALF_SIZE {
            heading += turn_rate;
            at = at.step(heading, target.velocity);
            if !field.is_inside(at, HALF_SIZE - 0.1) {
                return field.clamp(at, HALF_SIZE);
            }
            flown += speed;
        }
        at
    }
}

/// Commands that let the body, gun and radar each keep its own heading while the others turn.
pub fn independent_parts() -> Commands {
    Commands {
        adjust_gun_for_body: Some(true),
        adjust_radar_for_body: Some(true),
        adjust_radar_for_gun: Some(true),
        ..Commands::default()
    }
}

/// The turn to the right that points the gun at a spot.
pub fn gun_turn(me: &Status, spot: Point) -> f64 {
    relative(me.at.heading_to(spot) - me.gun_heading)
}

/// Whether a shot fired now would hit a tank standing on the spot.
pub fn is_aimed(me: &Status, spot: Point) -> bool {
    gun_turn(me, spot).abs() <= subtended(HALF_SIZE, me.at.distance_to(spot))
}

/// The radar turn that scans a target in every turn, or sweeps if it is missing or has slipped away.
pub fn radar_lock(me: &Status, target: Option<&Enemy>) -> f64 {
    match target {
        Some(target) if target.age <= LOCK_PATIENCE => {
            let turn = relative(me.at.heading_to(target.at) - me.radar_heading);
            turn + LOCK_OVERSHOOT.copysign(turn)
        }
        _ => 2.0 * RADAR_RATE,
    }
}
