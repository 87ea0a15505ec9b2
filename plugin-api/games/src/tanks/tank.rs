//! One tank: its commands, turning, driving and walls.

use std::f64::consts::{FRAC_PI_2, PI};

use super::Start;
use super::geometry::{absolute, relative};
use super::protocol::{
    Commands, Event, GUN_RATE, HALF_SIZE, MAX_BODY_RATE, MAX_VELOCITY, Point, RADAR_RATE, Settings,
    Status, next_velocity,
};

/// Headings and speeds this close count as equal.
const NEAR: f64 = 0.00001;
/// A sentry is stopped only this close to the edge of the region that is closed to it.
const SENTRY_REACH: f64 = 8.0;

/// A tank in one round. Angles are radians.
#[derive(Clone, Debug, Default)]
pub struct Tank {
    pub at: Point,
    pub heading: f64,
    pub gun: f64,
    pub radar: f64,
    pub velocity: f64,
    pub energy: f64,
    pub heat: f64,
    pub sentry: bool,
    /// The seat of its team's leader.
    pub team: Option<usize>,
    pub leader: bool,
    pub droid: bool,
    pub alive: bool,
    /// The radar's heading before the last turn, if that turn scanned.
    pub swept_from: Option<f64>,
    /// What the last turn has to tell it.
    pub events: Vec<Event>,
    /// The centre of its box, which a ram leaves behind.
    pub(super) hull: Point,
    pub(super) basic: bool,
    pub(super) rammed: bool,
    /// Whether it has given up its energy for the round.
    pub(super) drained: bool,
    pub(super) shots: u32,
    /// Whether gun and radar pointed the same way before the last turn.
    pub(super) was_aligned: bool,
    /// Its score when the round began.
    pub(super) total_before: f64,
    pub(super) place_at_death: Option<u32>,
    distance_left: f64,
    body_left: f64,
    gun_left: f64,
    radar_left: f64,
    max_velocity: f64,
    max_turn_rate: f64,
    gun_for_body: bool,
    /// `None` until it is set, and until then it follows `radar_for_gun`.
    radar_for_body: Option<bool>,
    radar_for_gun: bool,
    overshooting: bool,
    wants_scan: bool,
}

/// A limit that a tank has crossed: how far to go back, and in which direction it lies.
enum Crossed {
    Side(f64, f64),
    TopOrBottom(f64, f64),
}

impl Tank {
    pub(super) fn new(start: &Start) -> Self {
        let heading = start.heading.to_radians();
        let tank = Self {
            at: start.at,
            hull: start.at,
            heading,
            gun: heading,
            radar: heading,
            heat: 3.0,
            sentry: start.sentry,
            alive: true,
            max_velocity: MAX_VELOCITY,
            max_turn_rate: MAX_BODY_RATE.to_radians(),
            ..Self::default()
        };
        Self { energy: tank.full_energy(), ..tank }
    }

    /// The energy with which a round begins.
    pub fn full_energy(&self) -> f64 {
        let extra = |has_it: bool, energy: f64| if has_it { energy } else { 0.0 };
        100.0 + extra(self.sentry, 400.0) + extra(self.leader, 100.0) + extra(self.droid, 20.0)
    }

    pub fn is_teammate_of(&self, other: &Self) -> bool {
        self.team.is_some() && self.team == other.team
    }

    pub fn status(&self) -> Status {
        Status {
            at: self.at,
            heading: self.heading.to_degrees(),
            gun_heading: self.gun.to_degrees(),
            radar_heading: self.radar.to_degrees(),
            velocity: self.velocity,
            energy: self.energy,
            gun_heat: self.heat,
            distance_remaining: self.distance_left,
            turn_remaining: self.body_left.to_degrees(),
            gun_turn_remaining: self.gun_left.to_degrees(),
            radar_turn_remaining: self.radar_left.to_degrees(),
        }
    }

    /// Takes every command but the shot.
    pub(super) fn obey(&mut self, commands: &Commands) {
        self.gun_for_body = commands.adjust_gun_for_body.unwrap_or(self.gun_for_body);
        self.radar_for_body = commands.adjust_radar_for_body.or(self.radar_for_body);
        self.radar_for_gun = commands.adjust_radar_for_gun.unwrap_or(self.radar_for_gun);
        if let Some(limit) = commands.max_velocity {
            self.max_velocity = limit.abs().min(MAX_VELOCITY);
        }
        if let Some(limit) = commands.max_turn_rate {
            self.max_turn_rate = limit.abs().min(MAX_BODY_RATE).to_radians();
        }
        if self.energy > 0.0 {
            self.distance_left = commands.ahead.unwrap_or(self.distance_left);
            self.body_left = commands.turn_right.map_or(self.body_left, f64::to_radians);
        }
        self.gun_left = commands.turn_gun_right.map_or(self.gun_left, f64::to_radians);
        self.radar_left = commands.turn_radar_right.map_or(self.radar_left, f64::to_radians);
        self.wants_scan = commands.scan;
        self.basic = commands.basic && !self.sentry;
    }

    /// Changes the energy, and returns by how much it fell before any rounding to zero.
    pub(super) fn add_energy(&mut self, change: f64) -> f64 {
        let before = self.energy;
        self.energy += change;
        let loss = before - self.energy;
        self.disable_below(0.01);
        loss
    }

    pub(super) fn disable_below(&mut self, least_energy: f64) {
        if self.energy < least_energy {
            (self.energy, self.distance_left, self.body_left) = (0.0, 0.0, 0.0);
        }
    }

    pub(super) fn halt(&mut self) {
        (self.velocity, self.distance_left) = (0.0, 0.0);
    }

    /// Position and headings. A tank scans if they change in a turn.
    pub(super) fn pose(&self) -> [f64; 5] {
        [self.at.x, self.at.y, self.heading, self.gun, self.radar]
    }

    pub(super) fn note_sweep(&mut self, before: [f64; 5]) {
        let [.., gun, radar] = before;
        self.was_aligned = gun == radar;
        self.swept_from =
            (!self.droid && (self.wants_scan || self.pose() != before)).then_some(radar);
    }

    /// Everything in its move that involves no other tank.
    pub(super) fn advance(&mut self, settings: &Settings) {
        self.heat = (self.heat - settings.cooling).max(0.0);
        if !self.rammed && self.body_left != 0.0 {
            self.turn_body();
        }
        self.turn_gun_and_radar();
        self.drive();
        self.stop_at_walls(settings);
        if self.sentry {
            self.stop_at_safe_zone(settings);
        }
    }

    fn turn_body(&mut self) {
        let share = 0.4 + 0.6 * (1.0 - self.velocity.abs() / MAX_VELOCITY);
        let rate = self.max_turn_rate.min(share * MAX_BODY_RATE.to_radians());
        let step = take_step(&mut self.body_left, rate);
        self.heading = absolute(self.heading + step);
        self.gun += step;
        self.radar += step;
        if self.gun_for_body {
            self.gun_left -= step;
        }
        if self.radar_for_body.unwrap_or(self.radar_for_gun) {
            self.radar_left -= step;
        }
        let quarters = (self.heading / FRAC_PI_2).round();
        if self.body_left == 0.0 && (self.heading - quarters * FRAC_PI_2).abs() < NEAR {
            self.heading = (quarters % 4.0) * FRAC_PI_2;
        }
    }

    fn turn_gun_and_radar(&mut self) {
        let step = take_step(&mut self.gun_left, GUN_RATE.to_radians());
        self.gun = absolute(self.gun + step);
        self.radar += step;
        if self.radar_for_gun {
            self.radar_left -= step;
        }
        let step = take_step(&mut self.radar_left, RADAR_RATE.to_radians());
        self.radar = absolute(self.radar + step);
    }

    fn drive(&mut self) {
        let mut distance = self.distance_left;
        self.velocity = next_velocity(self.velocity, distance, self.max_velocity);
        if self.velocity.abs() < NEAR && self.overshooting {
            (distance, self.overshooting) = (0.0, false);
        }
        let is_reversing = distance * self.velocity < 0.0;
        if !is_reversing {
            let slower = std::iter::successors(Some(self.velocity.abs()), |it| Some(it - 2.0));
            let braking: f64 = slower.skip(1).take_while(|&speed| speed > 0.0).sum();
            self.overshooting = braking > distance.abs();
        }
        self.distance_left = distance - self.velocity;
        if self.velocity != 0.0 {
            self.at = self.at.step_radians(self.heading, self.velocity);
            self.hull = self.at;
        }
    }

    fn stop_at_walls(&mut self, settings: &Settings) {
        let (right, top) = (settings.width - HALF_SIZE, settings.height - HALF_SIZE);
        self.bump(match self.at {
            Point { x, .. } if x < HALF_SIZE => Crossed::Side(HALF_SIZE - x, 3.0 * FRAC_PI_2),
            Point { x, .. } if x > right => Crossed::Side(right - x, FRAC_PI_2),
            Point { y, .. } if y < HALF_SIZE => Crossed::TopOrBottom(HALF_SIZE - y, PI),
            Point { y, .. } if y > top => Crossed::TopOrBottom(top - y, 0.0),
            _ => return,
        });
        self.at = settings.clamp(self.at, HALF_SIZE);
        self.hull = self.at;
    }

    fn stop_at_safe_zone(&mut self, settings: &Settings) {
        let low = settings.border - HALF_SIZE;
        let (right, top) = (settings.width - low, settings.height - low);
        self.bump(match self.at {
            at if !settings.is_inside(at, low) => return,
            Point { x, .. } if x - low <= SENTRY_REACH => Crossed::Side(low - x, FRAC_PI_2),
            Point { x, .. } if right - x <= SENTRY_REACH => {
                Crossed::Side(right - x, 3.0 * FRAC_PI_2)
            }
            Point { y, .. } if y - low <= SENTRY_REACH => Crossed::TopOrBottom(low - y, 0.0),
            Point { y, .. } if top - y <= SENTRY_REACH => Crossed::TopOrBottom(top - y, PI),
            _ => return,
        });
        let snap = |value: f64, high: f64| match value {
            _ if value - low <= SENTRY_REACH => low,
            _ if high - value <= SENTRY_REACH => high,
            _ => value,
        };
        self.at = Point::new(snap(self.at.x, right), snap(self.at.y, top));
        self.hull = self.at;
    }

    /// Backs along its path to the limit, and pays for the impact.
    fn bump(&mut self, crossed: Crossed) {
        let slope = (self.heading % FRAC_PI_2 != 0.0).then(|| libm::tan(self.heading));
        let (dx, dy, direction) = match crossed {
            Crossed::Side(back, to) => (back, slope.map_or(0.0, |slope| back / slope), to),
            Crossed::TopOrBottom(back, to) => (slope.map_or(0.0, |slope| back * slope), back, to),
        };
        self.at = Point::new(self.at.x + dx, self.at.y + dy);
        let bearing = relative(direction - self.heading).to_degrees();
        self.events.push(Event::HitWall { bearing });
        if !self.basic {
            self.add_energy(-(self.velocity.abs() / 2.0 - 1.0).max(0.0));
        }
        self.halt();
    }
}

/// Takes as much off a remainder as the rate allows.
fn take_step(remainder: &mut f64, rate: f64) -> f64 {
    let step = remainder.clamp(-rate, rate);
    *remainder -= step;
    step
}
