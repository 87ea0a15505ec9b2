//! Wave surfing: see each shot by the energy it costs, and be where this enemy is least likely to
//! have aimed when its wave arrives.

use std::collections::VecDeque;

use agon_sdk::tanks::{
    self, Bullet, Commands, Enemy, Event, HALF_SIZE, MAX_VELOCITY, Motion, Observation, Point,
    Settings, sin,
};
use agon_sdk::{Color, Context};

use super::wave::{Experience, Watcher, Wave, density};

const PREFERRED_DISTANCE: f64 = 480.0;
/// How far ahead it feels for a wall.
const FEELER: f64 = 130.0;
const WAVES_SURFED: usize = 2;
const MOST_TURNS_AHEAD: u32 = 100;

#[derive(Default)]
pub struct Surfer {
    watcher: Watcher,
    /// The waves that the enemy could have sent in the last turns, latest first, with our motion.
    recent: VecDeque<(Wave, Motion)>,
    incoming: Vec<Incoming>,
    /// Where the enemy's bullets have turned out to be.
    experience: Experience,
}

struct Incoming {
    wave: Wave,
    /// Likely guess factors, with weights.
    likely: Vec<(f64, f64)>,
}

/// A way to move: round the enemy in one direction, or braking.
#[derive(Clone, Copy)]
struct Plan {
    clockwise: f64,
    distance: f64,
}

const PLANS: [Plan; 4] = [
    Plan { clockwise: 1.0, distance: 200.0 },
    Plan { clockwise: -1.0, distance: 200.0 },
    Plan { clockwise: 1.0, distance: 0.0 },
    Plan { clockwise: -1.0, distance: 0.0 },
];

/// The ground that plans are tried on.
struct Ground<'a> {
    enemy: Point,
    field: &'a Settings,
    margin: f64,
}

impl Surfer {
    pub fn update(
        &mut self,
        seen: &Observation,
        seat: u8,
        enemy: Option<&Enemy>,
        field: &Settings,
    ) {
        for event in &seen.events {
            if let Event::HitByBullet { bullet, .. } | Event::BulletHitBullet { other: bullet, .. } =
                event
                && bullet.owner == seat
            {
                self.learn(bullet, seen.turn);
            }
        }
        let Some(enemy) = enemy else {
            self.recent.clear();
            return self.incoming.clear();
        };
        let me = Motion::of(&seen.me);
        self.incoming
            .retain(|it| it.wave.radius(seen.turn) < it.wave.origin.distance_to(me.at) + HALF_SIZE);
        if let (Some(power), Some(&(fired, _)), Some(&(aimed, then))) =
            (enemy.fired, self.recent.front(), self.recent.get(1))
        {
            // The shot left a turn ago, and was aimed in the turn before that.
            let wave = aimed.fired_as(&fired, power);
            let mut likely = self.experience.recall(&wave.situation, 12);
            let lateral = then.velocity * sin(then.heading - wave.heading_of(0.0));
            let doubt = 1.0 / (1.0 + self.experience.len() as f64);
            likely.extend([(0.0, doubt), (lateral.abs() / MAX_VELOCITY, 0.3 * doubt)]);
            self.incoming.push(Incoming { wave, likely });
        }
        self.recent.push_front((self.watcher.wave(enemy.at, me, 2.0, seen.turn, field), me));
        self.recent.truncate(2);
    }

    fn learn(&mut self, bullet: &Bullet, turn: u32) {
        let found = self.incoming.iter().position(|Incoming { wave, .. }| {
            let gap = wave.radius(turn) - wave.origin.distance_to(bullet.at);
            (wave.power - bullet.power).abs() < 0.01 && gap.abs() < 2.5 * wave.speed()
        });
        if let Some(Incoming { wave, .. }) = found.map(|index| self.incoming.remove(index)) {
            self.experience.add(wave.situation, wave.factor_of(bullet.heading));
        }
    }

    /// Drives, unless there is no wave to surf.
    pub fn steer(
        &self,
        seen: &Observation,
        enemy: &Enemy,
        field: &Settings,
        margin: f64,
        commands: &mut Commands,
        context: &mut Context,
    ) -> bool {
        let me = Motion::of(&seen.me);
        let arrival = |it: &Incoming| {
            (it.wave.origin.distance_to(me.at) - it.wave.radius(seen.turn)) / it.wave.speed()
        };
        let mut waves: Vec<_> = self.incoming.iter().filter(|it| arrival(it) > 0.0).collect();
        waves.sort_by(|a, b| arrival(a).total_cmp(&arrival(b)));
        waves.truncate(WAVES_SURFED);
        let ground = Ground { enemy: enemy.at, field, margin };
        let Some((_, plan)) = ground.best_plan(me, seen.turn, &waves) else { return false };
        tanks::drive_along(commands, &seen.me, ground.heading(me.at, plan), plan.distance);
        for Incoming { wave, .. } in waves {
            context.draw(Color::GRAY).circle(wave.origin.into(), wave.radius(seen.turn + 1));
        }
        true
    }
}

impl Ground<'_> {
    /// The plan for the first wave that leaves the least danger from them all.
    fn best_plan(&self, from: Motion, turn: u32, waves: &[&Incoming]) -> Option<(f64, Plan)> {
        let (first, later) = waves.split_first()?;
        let rated = PLANS.map(|plan| {
            let (mut motion, mut now) = (from, turn);
            loop {
                motion = motion.after(self.heading(motion.at, plan), plan.distance, self.field);
                now += 1;
                if first.wave.reaches(motion.at, now) || now > turn + MOST_TURNS_AHEAD {
                    break;
                }
            }
            let afterwards = self.best_plan(motion, now, later).map_or(0.0, |(danger, _)| danger);
            (self.danger(first, motion.at) + 0.5 * afterwards, plan)
        });
        rated.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn danger(&self, Incoming { wave, likely }: &Incoming, at: Point) -> f64 {
        let factor = wave.factor_of(wave.origin.heading_to(at));
        let total: f64 = likely.iter().map(|(_, weight)| weight).sum();
        let chance = density(likely, factor, 1.3 * wave.half_width(at)) / total + 0.02;
        let crowding =
            PREFERRED_DISTANCE / at.distance_to(self.enemy).clamp(30.0, PREFERRED_DISTANCE);
        let exposure = at.distance_to(self.field.clamp(at, self.margin)) / 100.0;
        (chance * crowding + exposure) * tanks::bullet_damage(wave.power)
    }

    /// Round the enemy, leaning toward the preferred distance and bending away from walls.
    fn heading(&self, at: Point, plan: Plan) -> f64 {
        let too_near = 1.0 - at.distance_to(self.enemy) / PREFERRED_DISTANCE;
        let lean = (60.0 * too_near).clamp(-10.0, 45.0);
        let wanted = self.enemy.heading_to(at) + plan.clockwise * (90.0 - lean);
        let mut bent = (0..40).map(|step| wanted + plan.clockwise * 6.0 * f64::from(step));
        bent.find(|&it| self.field.is_inside(at.step(it, FEELER), self.margin)).unwrap_or(wanted)
    }
}
