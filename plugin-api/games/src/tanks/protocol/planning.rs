//! The formulas that the referee applies, and the geometry of the field.

use serde::{Deserialize, Serialize};

use super::Settings;

/// Half the side of a tank's box, which never rotates.
pub const HALF_SIZE: f64 = 18.0;
pub const MAX_VELOCITY: f64 = 8.0;
/// Degrees in a turn.
pub const MAX_BODY_RATE: f64 = 10.0;
pub const GUN_RATE: f64 = 20.0;
pub const RADAR_RATE: f64 = 45.0;
pub const RADAR_RANGE: f64 = 1200.0;
pub const MIN_POWER: f64 = 0.1;
pub const MAX_POWER: f64 = 3.0;

pub fn bullet_speed(power: f64) -> f64 {
    20.0 - 3.0 * power.clamp(MIN_POWER, MAX_POWER)
}

pub fn bullet_damage(power: f64) -> f64 {
    4.0 * power + 2.0 * (power - 1.0).max(0.0)
}

/// A gun's heat just after a shot.
pub fn gun_heat(power: f64) -> f64 {
    1.0 + power / 5.0
}

/// The most degrees that the body turns at this velocity.
pub fn body_rate(velocity: f64) -> f64 {
    MAX_BODY_RATE - 0.75 * velocity.abs()
}

/// The velocity after one more turn, with `distance` still to drive.
pub fn next_velocity(velocity: f64, distance: f64, max_velocity: f64) -> f64 {
    if distance < 0.0 {
        return -next_velocity(-velocity, -distance, max_velocity);
    }
    // From this far, any speed can stop in time.
    let goal = if distance > 100.0 {
        max_velocity
    } else {
        let turns = (((4.0 * distance + 1.0).sqrt() - 1.0) / 2.0).ceil().max(1.0);
        (2.0 * (turns - 1.0) + (distance - turns * (turns - 1.0)) / turns).min(max_velocity)
    };
    if velocity >= 0.0 {
        return goal.min(velocity + 1.0).max(velocity - 2.0);
    }
    // A turn that crosses zero brakes for a part of it, and accelerates for the rest.
    let braking = -velocity / 2.0;
    let gain = 2.0 * braking.min(1.0) + (1.0 - braking).max(0.0);
    goal.min(velocity + gain).max(velocity - 1.0)
}

/// Wraps degrees into 0 up to 360.
pub fn absolute(degrees: f64) -> f64 {
    wrap(degrees, 360.0)
}

/// Wraps degrees into -180 up to 180: the shorter way round.
pub fn relative(degrees: f64) -> f64 {
    wrap_signed(degrees, 360.0)
}

pub(crate) fn wrap(angle: f64, full: f64) -> f64 {
    let angle = if angle.abs() < full { angle } else { angle % full };
    if angle >= 0.0 { angle } else { angle + full }
}

pub(crate) fn wrap_signed(angle: f64, full: f64) -> f64 {
    match if angle.abs() < full { angle } else { angle % full } {
        angle if angle >= full / 2.0 => angle - full,
        angle if angle < -full / 2.0 => angle + full,
        angle => angle,
    }
}

/// The sine of degrees, the same on every machine.
pub fn sin(degrees: f64) -> f64 {
    libm::sin(degrees.to_radians())
}

/// The cosine of degrees, the same on every machine.
pub fn cos(degrees: f64) -> f64 {
    libm::cos(degrees.to_radians())
}

/// The angle, in degrees, that something `across` wide fills from `distance` away.
pub fn subtended(across: f64, distance: f64) -> f64 {
    libm::atan2(across, distance).to_degrees()
}

/// The most degrees by which a tank can get out of the way of a bullet of this speed.
pub fn escape_angle(bullet_speed: f64) -> f64 {
    libm::asin(MAX_VELOCITY / bullet_speed).to_degrees()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point `length` away along a heading.
    pub fn step(self, heading: f64, length: f64) -> Self {
        self.step_radians(heading.to_radians(), length)
    }

    pub fn distance_to(self, other: Self) -> f64 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// The heading that leads to another point, from -180 to 180.
    pub fn heading_to(self, other: Self) -> f64 {
        self.radians_to(other).to_degrees()
    }

    pub(crate) fn step_radians(self, heading: f64, length: f64) -> Self {
        let (sin, cos) = libm::sincos(heading);
        Self::new(self.x + length * sin, self.y + length * cos)
    }

    pub(crate) fn radians_to(self, other: Self) -> f64 {
        libm::atan2(other.x - self.x, other.y - self.y)
    }
}

impl From<Point> for (f64, f64) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl Settings {
    pub fn center(&self) -> Point {
        Point::new(self.width / 2.0, self.height / 2.0)
    }

    /// Whether a point is more than `margin` from every wall.
    pub fn is_inside(&self, at: Point, margin: f64) -> bool {
        margin < at.x && at.x < self.width - margin && margin < at.y && at.y < self.height - margin
    }

    /// The nearest point that is at least `margin` from every wall.
    pub fn clamp(&self, at: Point, margin: f64) -> Point {
        let within = |value: f64, size: f64| value.min(size - margin).max(margin.min(size / 2.0));
        Point::new(within(at.x, self.width), within(at.y, self.height))
    }

    /// Whether a sentry's bullet is harmless here.
    pub fn is_safe(&self, at: Point) -> bool {
        self.is_inside(at, self.border)
    }
}
