//! Driving toward a place, and predicting where that leads.

use super::{
    Commands, HALF_SIZE, MAX_VELOCITY, Point, Settings, Status, body_rate, cos, next_velocity,
    relative,
};

/// The turn, the signed distance and the speed limit that lead along a heading, front or back first.
fn steer(body: f64, heading: f64, distance: f64) -> (f64, f64, f64) {
    let ahead = relative(heading - body);
    let (turn, sign) =
        if ahead.abs() <= 90.0 { (ahead, 1.0) } else { (relative(ahead + 180.0), -1.0) };
    // A slow tank turns faster, and strays less from the line.
    let limit = if turn.abs() < 30.0 { MAX_VELOCITY } else { MAX_VELOCITY * cos(turn) };
    (turn, sign * distance, limit)
}

/// Drives a distance along a heading, front or back first, whichever needs less turning.
pub fn drive_along(commands: &mut Commands, me: &Status, heading: f64, distance: f64) {
    let (turn, distance, limit) = steer(me.heading, heading, distance);
    commands.turn_right = Some(turn);
    commands.ahead = Some(distance);
    commands.max_velocity = Some(limit);
}

/// Drives to a place and stops there. Call it in every turn.
pub fn drive_to(commands: &mut Commands, me: &Status, place: Point) {
    let distance = me.at.distance_to(place);
    let heading = if distance < 1.0 { me.heading } else { me.at.heading_to(place) };
    drive_along(commands, me, heading, distance);
}

/// A tank's body, for looking ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// Its centre.
    pub at: Point,
    /// Its body's heading.
    pub heading: f64,
    /// Negative is backwards.
    pub velocity: f64,
}

impl Motion {
    /// A tank's present motion.
    pub fn of(me: &Status) -> Self {
        Self { at: me.at, heading: me.heading, velocity: me.velocity }
    }

    /// The motion after one turn of [`drive_along`], if no other tank is in the way.
    pub fn after(self, heading: f64, distance: f64, field: &Settings) -> Self {
        let (turn, distance, limit) = steer(self.heading, heading, distance);
        let rate = body_rate(self.velocity);
        let heading = self.heading + turn.clamp(-rate, rate);
        let velocity = next_velocity(self.velocity, distance, limit);
        let free = self.at.step(heading, velocity);
        let at = field.clamp(free, HALF_SIZE);
        Self { at, heading, velocity: if at == free { velocity } else { 0.0 } }
    }
}
