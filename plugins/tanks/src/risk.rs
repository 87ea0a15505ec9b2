//! Minimum-risk movement: try driving each way for a while, and take the way that costs least.

use std::collections::VecDeque;

use agon_sdk::tanks::{
    self, Aim, Commands, Enemies, Enemy, Motion, Observation, Point, bullet_speed, cos,
};
use agon_sdk::{Color, Context};

const WAYS: u32 = 14;
/// How many turns each way is tried for.
const HORIZON: u32 = 14;
const REMEMBERED_TURNS: usize = 40;
/// A bullet passing closer than this may hit.
const DANGER_RADIUS: f64 = 42.0;
/// A tank that closes in faster than this is expected to keep coming.
const CHARGING_SPEED: f64 = 5.5;
const STRIDE: f64 = 200.0;

/// A bullet that may be on its way.
struct Threat {
    at: Point,
    stride: Point,
    weight: f64,
}

impl Threat {
    fn after(&self, turns: f64) -> Point {
        Point::new(self.at.x + turns * self.stride.x, self.at.y + turns * self.stride.y)
    }
}

#[derive(Default)]
pub struct Mover {
    heading: f64,
    /// Its own motion in recent turns, latest first.
    trail: VecDeque<Motion>,
    threats: Vec<Threat>,
    /// Tanks that are driving straight at this one.
    charging: Vec<Enemy>,
    /// The turn in which each seat was last scanned.
    scanned_at: Vec<u32>,
}

impl Mover {
    /// Takes in a turn. Call it in every turn, whether or not it is steering.
    pub fn update(&mut self, seen: &Observation, enemies: &Enemies) {
        if seen.turn == 0 {
            *self = Self::default();
        }
        self.trail.push_front(Motion::of(&seen.me));
        self.trail.truncate(REMEMBERED_TURNS);
        self.threats.retain_mut(|threat| {
            threat.at = threat.after(1.0);
            enemies.settings().is_inside(threat.at, 0.0)
        });
        let closing = |it: &Enemy| it.velocity * cos(it.heading - it.at.heading_to(seen.me.at));
        self.charging =
            enemies.targets().filter(|it| closing(it) > CHARGING_SPEED).copied().collect();
        for enemy in enemies.targets().filter(|enemy| enemy.age == 0) {
            let seat = usize::from(enemy.seat);
            self.scanned_at.resize(self.scanned_at.len().max(seat + 1), 0);
            let gap = seen.turn - std::mem::replace(&mut self.scanned_at[seat], seen.turn);
            if let Some(power) = enemy.fired {
                self.expect_shot(enemy, power, gap as usize, enemies);
            }
        }
    }

    /// The shot came at some time since the last scan, aimed at us or ahead of us.
    fn expect_shot(&mut self, enemy: &Enemy, power: f64, gap: usize, enemies: &Enemies) {
        let likely_times = (1..=gap.min(self.trail.len() - 1)).step_by(3);
        let share = 1.0 / likely_times.clone().count() as f64;
        for ago in likely_times {
            let then = self.trail[ago];
            let mut me = Enemy::default();
            (me.at, me.heading, me.velocity) = (then.at, then.heading, then.velocity);
            let origin = enemy.at.step(enemy.heading, -enemy.velocity * ago as f64);
            for (aim, belief) in [(Aim::HeadOn, 1.0), (Aim::Linear, 0.4)] {
                let heading = origin.heading_to(aim.spot(origin, &me, power, enemies.settings()));
                let speed = bullet_speed(power);
                self.threats.push(Threat {
                    at: origin.step(heading, speed * ago as f64),
                    stride: Point::default().step(heading, speed),
                    weight: belief * share * (1.0 + power),
                });
            }
        }
    }

    /// Drives the safest way that stays `margin` from the walls. `extra` adds a cost to a place:
    /// about 1 is as bad as an enemy 200 away.
    pub fn steer(
        &mut self,
        seen: &Observation,
        enemies: &Enemies,
        margin: f64,
        extra: impl Fn(Point) -> f64,
        commands: &mut Commands,
        context: &mut Context,
    ) {
        let spacing = 360.0 / f64::from(WAYS);
        let first = context.random().between(0.0, spacing);
        let ways = (0..WAYS).map(|way| first + spacing * f64::from(way)).chain([self.heading]);
        let tried = ways.map(|heading| {
            let (cost, end) = self.try_way(heading, seen, enemies, margin);
            (cost + extra(end), heading, end)
        });
        let Some((_, heading, end)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        self.heading = heading;
        tanks::drive_along(commands, &seen.me, heading, STRIDE);
        context.draw(Color::GREEN).line(seen.me.at.into(), end.into());
    }

    fn try_way(
        &self,
        heading: f64,
        seen: &Observation,
        enemies: &Enemies,
        margin: f64,
    ) -> (f64, Point) {
        let (field, mut motion, mut cost) = (enemies.settings(), Motion::of(&seen.me), 0.0);
        for turn in 1..=HORIZON {
            motion = motion.after(heading, STRIDE, field);
            let (at, turn) = (motion.at, f64::from(turn));
            cost += at.distance_to(field.clamp(at, margin)) * 2.0 / turn;
            for threat in &self.threats {
                let closeness = 1.0 - at.distance_to(threat.after(turn + 0.5)) / DANGER_RADIUS;
                cost += closeness.max(0.0) * threat.weight;
            }
            for enemy in enemies.targets().chain(enemies.sentries()) {
                cost += (1.0 - at.distance_to(enemy.at) / 70.0).max(0.0) * 2.0;
            }
            for enemy in &self.charging {
                let lead = at.distance_to(enemy.at) - CHARGING_SPEED * turn;
                cost += (1.0 - lead / STRIDE).clamp(0.0, 1.5);
            }
        }
        (cost + self.risk_at(motion.at, seen, enemies), motion.at)
    }

    fn risk_at(&self, place: Point, seen: &Observation, enemies: &Enemies) -> f64 {
        let course = seen.me.at.heading_to(place);
        let from_enemies = enemies.targets().map(|enemy| {
            let distance = place.distance_to(enemy.at).max(30.0);
            let strength = (enemy.energy / seen.me.energy.max(1.0)).clamp(0.5, 2.0);
            // Driving along its line of sight makes an easy target, and so does being its nearest.
            let exposure = 1.0 + cos(course - seen.me.at.heading_to(enemy.at)).abs();
            let mut others = enemies.targets().filter(|other| other.seat != enemy.seat);
            let is_screened = others.any(|other| other.at.distance_to(enemy.at) < 0.9 * distance);
            strength * exposure * (200.0 / distance).powi(2) * if is_screened { 0.5 } else { 1.0 }
        });
        // Shots that went unnoticed are heading for where it has been.
        let recent = self.trail.iter().step_by(8);
        let from_trail =
            recent.map(|past| 0.4 * (1.0 - place.distance_to(past.at) / 100.0).max(0.0));
        from_enemies.chain(from_trail).sum()
    }
}
