//! Firing, and the flight of bullets.

use super::geometry::{absolute, segment_meets_box, segments_cross};
use super::protocol::{
    Bullet, Commands, Event, MAX_POWER, MIN_POWER, Point, bullet_damage, bullet_speed, gun_heat,
};
use super::{Battle, BlastKind, Tank, geometry};
use crate::Random;

const BULLET_RADIUS: f64 = 3.0;

/// A bullet in flight.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub owner: usize,
    pub number: u32,
    pub power: f64,
    /// In radians.
    pub heading: f64,
    pub origin: Point,
    /// Its latest segment runs from `from` to `at`.
    pub from: Point,
    pub at: Point,
    stride: Point,
    flying: bool,
}

impl Shot {
    pub fn report(&self) -> Bullet {
        let Self { number, power, at, .. } = *self;
        Bullet { owner: self.owner as u8, number, power, heading: self.heading.to_degrees(), at }
    }
}

/// The heading of a basic tank's shot at a tank that it has just scanned.
fn assisted_heading(tank: &Tank, commands: &Commands) -> Option<f64> {
    let target = commands.assist.filter(|_| tank.basic && tank.was_aligned)?;
    tank.events.iter().find_map(|event| match event {
        Event::Scanned(scan) if scan.other == target && tank.gun == tank.radar => {
            Some(absolute(tank.heading + scan.bearing.to_radians()))
        }
        _ => None,
    })
}

impl Battle {
    /// This reads the previous turn's events, so it comes before they are cleared.
    pub(super) fn fire(&mut self, owner: usize, commands: &Commands) {
        let tank = &mut self.tanks[owner];
        let Some(request) = commands.fire.filter(|_| tank.heat == 0.0 && tank.energy > 0.0) else {
            return;
        };
        let power = request.clamp(MIN_POWER, MAX_POWER).min(tank.energy);
        let heading = assisted_heading(tank, commands).unwrap_or(tank.gun);
        tank.heat = gun_heat(power);
        tank.shots += 1;
        self.shots.push(Shot {
            owner,
            number: tank.shots,
            power,
            heading,
            origin: tank.at,
            from: tank.at,
            at: tank.at,
            stride: Point::default().step_radians(heading, bullet_speed(power)),
            flying: true,
        });
        self.scores[owner].record.shots += 1;
        self.scores[owner].record.energy_fired += power;
        self.drain(owner, power);
    }

    pub(super) fn move_bullets(&mut self, dice: &mut Random) {
        dice.shuffle(&mut self.shots);
        for index in 0..self.shots.len() {
            let shot = &mut self.shots[index];
            if !shot.flying {
                continue;
            }
            shot.from = shot.at;
            shot.at = Point::new(shot.at.x + shot.stride.x, shot.at.y + shot.stride.y);
            let shot = *shot;
            if self.is_in_wall(shot.at) {
                self.tanks[shot.owner].events.push(Event::BulletMissed { bullet: shot.report() });
            } else if let Some(victim) = self.tank_in_the_way(&shot, dice) {
                self.hit_tank(&shot, victim);
            } else if let Some(other) = self.shot_in_the_way(&shot, dice) {
                self.hit_shot(index, other);
            } else {
                continue;
            }
            self.shots[index].flying = false;
        }
        self.shots.retain(|shot| shot.flying);
    }

    fn is_in_wall(&self, at: Point) -> bool {
        let out = |value: f64, size| value - BULLET_RADIUS <= 0.0 || value + BULLET_RADIUS >= size;
        out(at.x, self.settings.width) || out(at.y, self.settings.height)
    }

    fn tank_in_the_way(&self, shot: &Shot, dice: &mut Random) -> Option<usize> {
        any_of(&self.tanks, dice, |seat, tank| {
            tank.alive && seat != shot.owner && segment_meets_box(shot.from, shot.at, tank.hull)
        })
    }

    fn shot_in_the_way(&self, shot: &Shot, dice: &mut Random) -> Option<usize> {
        let is_sentry = |shot: &Shot| self.tanks[shot.owner].sentry;
        any_of(&self.shots, dice, |_, other| {
            other.flying
                && other.owner != shot.owner
                && segments_cross([other.from, other.at], [shot.from, shot.at])
                && !((is_sentry(shot) || is_sentry(other)) && self.settings.is_safe(shot.at))
        })
    }

    fn hit_tank(&mut self, shot: &Shot, victim: usize) {
        let (owner, bullet) = (shot.owner, shot.report());
        let hits_sentry = self.tanks[victim].sentry;
        let harmless = self.tanks[owner].sentry && (hits_sentry || self.settings.is_safe(shot.at));
        let damage = if harmless { 0.0 } else { bullet_damage(shot.power) };
        let scored = damage.min(self.tanks[victim].energy);
        self.scores[victim].record.damage_taken += scored;
        if self.is_fair_game(owner, victim) {
            self.scores[owner].record.hits += 1;
            self.scores[owner].bullet_damage += scored;
            *self.tally(owner, victim) += scored;
        }
        self.drain(victim, damage);
        if self.tanks[victim].energy == 0.0 {
            self.kill(victim);
            self.scores[owner].bullet_kill_bonus += 0.2 * self.damage_by_side(owner, victim);
        }
        if self.tanks[owner].alive && !self.tanks[owner].drained && !hits_sentry {
            self.tanks[owner].add_energy(3.0 * shot.power);
        }

        let Tank { energy, heading, .. } = self.tanks[victim];
        let bearing =
            geometry::relative(shot.heading + std::f64::consts::PI - heading).to_degrees();
        self.tanks[victim].events.push(Event::HitByBullet { bearing, bullet });
        self.tanks[owner].events.push(Event::BulletHit { victim: victim as u8, energy, bullet });
        self.blast(BlastKind::Hit { damage }, victim, shot.at);
    }

    fn hit_shot(&mut self, first: usize, second: usize) {
        self.blast(BlastKind::Spark, self.shots[first].owner, self.shots[first].at);
        let [a, b] = [first, second].map(|index| {
            let shot = &mut self.shots[index];
            (shot.at, shot.flying) = (shot.from, false);
            shot.report()
        });
        for (bullet, other) in [(a, b), (b, a)] {
            let event = Event::BulletHitBullet { bullet, other };
            self.tanks[usize::from(bullet.owner)].events.push(event);
        }
    }
}

/// The index of an item that passes the test. Among several, it is the first in a shuffled order.
pub(super) fn any_of<T>(
    items: &[T],
    dice: &mut Random,
    test: impl Fn(usize, &T) -> bool,
) -> Option<usize> {
    let passing: Vec<_> = (0..items.len()).filter(|&index| test(index, &items[index])).collect();
    if passing.len() > 1 { dice.pick(&passing) } else { passing.first() }.copied()
}
