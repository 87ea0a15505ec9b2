//! The sentry: it patrols the border, and shoots at tanks that stray into it.

use agon_sdk::tanks::{
    self, Commands, Driver, Event, HALF_SIZE, MAX_POWER, Observation, Point, Scan, Settings,
    Status, bullet_speed, cos, relative, subtended,
};
use agon_sdk::{About, Agent, Context, Setup};

use super::sample;

/// The fewest turns between changes of direction.
const STEADY_TURNS: u32 = 11;

pub struct BorderGuard {
    field: Settings,
    /// The one that was scanned longest ago comes first.
    enemies: Vec<Sighting>,
    direction: f64,
    reversed_at: u32,
    radar_direction: f64,
}

struct Sighting {
    scan: Scan,
    at: Point,
    /// Where to shoot. It is worked out again only when some enemy is scanned.
    spot: Point,
}

impl Sighting {
    /// Where a bullet fired now would meet it, were it still where it was scanned and going straight.
    fn meeting_point(&self, from: Point) -> Point {
        let Scan { heading, velocity, .. } = self.scan;
        let speed = bullet_speed(MAX_POWER);
        let fleeing = velocity * cos(heading - from.heading_to(self.at));
        let crossing_squared = velocity * velocity - fleeing * fleeing;
        let closing = (speed * speed - crossing_squared).sqrt() - fleeing;
        self.at.step(heading, velocity * from.distance_to(self.at) / closing)
    }
}

impl BorderGuard {
    fn starting(field: Settings) -> Self {
        Self { field, enemies: Vec::new(), direction: 1.0, reversed_at: 0, radar_direction: 1.0 }
    }

    fn note(&mut self, seen: &Observation, scan: Scan) {
        let me = &seen.me;
        let at = me.at.step(me.heading + scan.bearing, scan.distance);
        self.forget(scan.other);
        self.enemies.push(Sighting { scan, at, spot: at });
        for enemy in &mut self.enemies {
            enemy.spot = self.field.clamp(enemy.meeting_point(me.at), HALF_SIZE);
        }
        if self.enemies.len() == usize::from(seen.others) {
            let to_stalest = me.at.heading_to(self.enemies[0].at) - me.radar_heading;
            self.radar_direction = relative(to_stalest).signum();
        }
    }

    fn forget(&mut self, seat: u8) {
        self.enemies.retain(|enemy| enemy.scan.other != seat);
    }

    /// The nearest place outside the safe zone where a bullet would meet an enemy.
    fn target(&self, me: &Status) -> Option<Point> {
        let spots = self.enemies.iter().map(|enemy| enemy.spot);
        let exposed = spots.filter(|&spot| !self.field.is_safe(spot));
        exposed.min_by(|&a, &b| me.at.distance_to(a).total_cmp(&me.at.distance_to(b)))
    }

    /// Runs along the border toward the target, and returns the body's turn.
    fn pursue(&mut self, seen: &Observation, target: Point) -> f64 {
        let (me, field) = (&seen.me, self.field);
        let by_wall = |value: f64, size: f64| value.min(size - value) < field.border - 20.0;
        let (gap_x, gap_y) = (target.x - me.at.x, target.y - me.at.y);
        let runs_across = by_wall(me.at.y, field.height)
            && (!by_wall(me.at.x, field.width) || gap_x.abs() > gap_y.abs());
        let (heading, gap) = if runs_across { (90.0, gap_x) } else { (0.0, gap_y) };
        let turn = relative(heading - me.heading);

        let is_settled = turn.abs() < 1.0 || me.velocity.abs() < 0.01;
        if is_settled && seen.turn >= self.reversed_at + STEADY_TURNS {
            let toward = if gap > 0.0 { 1.0 } else { -1.0 };
            if me.velocity.abs() < 1.0 || toward != self.direction {
                (self.direction, self.reversed_at) = (-self.direction, seen.turn);
            }
        }
        turn
    }
}

impl Agent for BorderGuard {
    type Role = Driver;

    fn about() -> About {
        sample("border-guard", "The sentry: shoots at tanks in the border")
    }

    fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
        Self::starting(setup.settings)
    }

    fn act(&mut self, seen: &Observation, _: &mut Context) -> Commands {
        if seen.turn == 0 {
            *self = Self::starting(self.field);
        }
        for event in &seen.events {
            match *event {
                Event::RobotDeath { other } => self.forget(other),
                Event::Scanned(scan) if !scan.sentry => self.note(seen, scan),
                _ => {}
            }
        }
        let mut commands = Commands { scan: true, ..tanks::independent_parts() };
        commands.turn_radar_right = Some(self.radar_direction * f64::INFINITY);
        if let Some(target) = self.target(&seen.me) {
            let error = tanks::gun_turn(&seen.me, target);
            // The sample compares degrees with radians, so it fires only when aimed very well.
            let tolerance = subtended(HALF_SIZE, seen.me.at.distance_to(target)).to_radians();
            commands.turn_gun_right = Some(error);
            commands.fire = (error.abs() < tolerance).then_some(MAX_POWER);
            commands.turn_right = Some(self.pursue(seen, target));
        }
        commands.ahead = Some(100.0 * self.direction);
        commands
    }
}
