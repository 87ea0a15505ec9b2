//! The sentry: it patrols the border, and shoots at tanks that stray into it.

use agon_sdk::tanks::{
    self, Aim, Commands, Driver, Enemies, HALF_SIZE, MAX_POWER, Observation, Point, Status,
    relative, subtended,
};
use agon_sdk::{About, Agent, Context, Setup};

use super::sample;

/// The fewest turns between changes of direction.
const STEADY_TURNS: u32 = 11;

pub struct BorderGuard {
    enemies: Enemies,
    direction: f64,
    reversed_at: u32,
    radar_direction: f64,
}

impl BorderGuard {
    fn turn_radar(&mut self, seen: &Observation) -> f64 {
        let knows_all = self.enemies.targets().count() >= seen.others.into();
        let stalest = self.enemies.best(|enemy| -f64::from(enemy.age));
        let has_news = seen.scans().any(|scan| !scan.sentry);
        if let Some(stalest) = stalest.filter(|_| knows_all && has_news) {
            let turn = relative(seen.me.at.heading_to(stalest.at) - seen.me.radar_heading);
            self.radar_direction = turn.signum();
        }
        self.radar_direction * f64::INFINITY
    }

    /// The nearest place outside the safe zone where a bullet would meet an enemy.
    fn target(&self, me: &Status) -> Option<Point> {
        let field = self.enemies.settings();
        let spots = self.enemies.targets().map(|it| Aim::Linear.spot(me.at, it, MAX_POWER, field));
        let exposed = spots.filter(|&spot| !field.is_safe(spot));
        exposed.min_by(|&a, &b| me.at.distance_to(a).total_cmp(&me.at.distance_to(b)))
    }

    /// Runs along the border toward the target, and returns the body's turn.
    fn pursue(&mut self, seen: &Observation, target: Point) -> f64 {
        let (me, field) = (&seen.me, self.enemies.settings());
        let by_wall = |value: f64, size: f64| value.min(size - value) < field.border - 20.0;
        let (gap_x, gap_y) = (target.x - me.at.x, target.y - me.at.y);
        let runs_across = by_wall(me.at.y, field.height)
            && (!by_wall(me.at.x, field.width) || gap_x.abs() > gap_y.abs());
        let (heading, gap) = if runs_across { (90.0, gap_x) } else { (0.0, gap_y) };
        let turn = relative(heading - me.heading);

        let is_settled = turn.abs() < 1.0 || me.velocity == 0.0;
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
        let enemies = Enemies::new(setup.settings);
        Self { enemies, direction: 1.0, reversed_at: 0, radar_direction: 1.0 }
    }

    fn act(&mut self, seen: &Observation, _: &mut Context) -> Commands {
        if seen.turn == 0 {
            (self.direction, self.reversed_at, self.radar_direction) = (1.0, 0, 1.0);
        }
        self.enemies.update(seen);
        let mut commands = Commands { scan: true, ..tanks::independent_parts() };
        commands.turn_radar_right = Some(self.turn_radar(seen));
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
