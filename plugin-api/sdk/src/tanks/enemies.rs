//! What is known of the other tanks.

use super::{
    Event, HALF_SIZE, MAX_BODY_RATE, MAX_POWER, MIN_POWER, Observation, Point, Scan, Settings,
    relative,
};

/// Another tank, as it was last scanned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Enemy {
    /// Its seat, by which events name it.
    pub seat: u8,
    /// Its centre.
    pub at: Point,
    /// Its body's heading.
    pub heading: f64,
    /// Negative is backwards.
    pub velocity: f64,
    /// Degrees that it turned in a turn, between the last two scans.
    pub turn_rate: f64,
    /// Velocity that it gained in a turn, between the last two scans.
    pub acceleration: f64,
    /// Kept up to date with the hits that we know of.
    pub energy: f64,
    /// Whether it is a sentry.
    pub sentry: bool,
    /// Turns since the scan: 0 is just now.
    pub age: u32,
    /// If it was scanned just now and has lost what a shot costs, the power of that shot.
    pub fired: Option<f64>,
}

/// Remembers every living tank that has been scanned in this round.
#[derive(Clone, Debug)]
pub struct Enemies {
    settings: Settings,
    known: Vec<Enemy>,
}

impl Enemies {
    /// Knows nobody yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, known: Vec::new() }
    }

    /// The field that they are on.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Takes in a turn's events. Call it first in every turn.
    pub fn update(&mut self, seen: &Observation) {
        if seen.turn == 0 {
            self.known.clear();
        }
        for enemy in &mut self.known {
            (enemy.age, enemy.fired) = (enemy.age + 1, None);
        }
        // Hits come in order of priority, so energy is put right before the scans are read.
        for event in &seen.events {
            match *event {
                Event::RobotDeath { other } => self.known.retain(|enemy| enemy.seat != other),
                Event::BulletHit { victim: other, energy, .. }
                | Event::HitRobot { other, energy, .. } => self.correct(other, |_| energy),
                Event::HitByBullet { bullet, .. } => {
                    self.correct(bullet.owner, |energy| energy + 3.0 * bullet.power);
                }
                Event::Scanned(scan) => self.note(seen, &scan),
                _ => {}
            }
        }
    }

    /// A tank by its seat, unless it is dead or has not been scanned.
    pub fn get(&self, seat: u8) -> Option<&Enemy> {
        self.known.iter().find(|enemy| enemy.seat == seat)
    }

    /// The known tanks that are worth shooting: all but the sentries.
    pub fn targets(&self) -> impl Iterator<Item = &Enemy> {
        self.known.iter().filter(|enemy| !enemy.sentry)
    }

    /// The known sentries.
    pub fn sentries(&self) -> impl Iterator<Item = &Enemy> {
        self.known.iter().filter(|enemy| enemy.sentry)
    }

    /// The target for which `cost` is least.
    pub fn best(&self, cost: impl Fn(&Enemy) -> f64) -> Option<&Enemy> {
        self.targets().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The nearest target.
    pub fn nearest(&self, to: Point) -> Option<&Enemy> {
        self.best(|enemy| to.distance_to(enemy.at))
    }

    fn correct(&mut self, seat: u8, energy: impl Fn(f64) -> f64) {
        if let Some(enemy) = self.known.iter_mut().find(|enemy| enemy.seat == seat) {
            enemy.energy = energy(enemy.energy);
        }
    }

    fn note(&mut self, seen: &Observation, scan: &Scan) {
        let Scan { other: seat, heading, velocity, energy, sentry, .. } = *scan;
        let at = seen.me.at.step(seen.me.heading + scan.bearing, scan.distance);
        let mut now = Enemy { seat, at, heading, velocity, energy, sentry, ..Enemy::default() };
        let Some(last) = self.known.iter_mut().find(|enemy| enemy.seat == seat) else {
            return self.known.push(now);
        };
        let turns = f64::from(last.age.max(1));
        now.turn_rate =
            (relative(heading - last.heading) / turns).clamp(-MAX_BODY_RATE, MAX_BODY_RATE);
        now.acceleration = (velocity - last.velocity) / turns;
        let crashed = velocity == 0.0
            && last.velocity.abs() > 2.0
            && !self.settings.is_inside(at, HALF_SIZE + 0.01);
        let drop = last.energy - energy;
        let is_shot = !crashed && (MIN_POWER - 0.001..=MAX_POWER + 0.001).contains(&drop);
        now.fired = is_shot.then_some(drop);
        *last = now;
    }
}
