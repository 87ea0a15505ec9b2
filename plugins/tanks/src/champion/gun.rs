//! Guess-factor aim: fire at where the target went in the most similar situations. Circular aim is
//! scored on the same waves, and used instead while it does better.

use agon_sdk::tanks::{Enemy, Event, Motion, Observation, Settings};

use super::wave::{Experience, Watcher, Wave, density};

/// How quickly the two ways of aiming forget their record.
const FORGETTING: f64 = 0.995;

#[derive(Default)]
pub struct Gun {
    watcher: Watcher,
    /// Each wave in flight, with the factors that guessing and circular aim chose for it.
    waves: Vec<(Wave, Option<[f64; 2]>)>,
    experience: Experience,
    /// How well guessing and circular aim have done.
    merits: [f64; 2],
    shots: u32,
    hits: u32,
}

impl Gun {
    pub fn hits_often(&self) -> bool {
        3 * (self.hits + 1) > self.shots + 2
    }

    pub fn note_shot(&mut self) {
        self.shots += 1;
    }

    /// Learns from the waves that have reached the enemy.
    pub fn update(&mut self, seen: &Observation, seat: u8, enemy: Option<&Enemy>) {
        let is_hit = |it: &&Event| matches!(it, Event::BulletHit { victim, .. } if *victim == seat);
        self.hits += seen.events.iter().filter(is_hit).count() as u32;
        let Some(enemy) = enemy.filter(|it| it.age == 0 && seen.turn > 0) else {
            return self.waves.clear();
        };
        for (wave, choices) in self.waves.extract_if(.., |it| it.0.reaches(enemy.at, seen.turn)) {
            let factor = wave.factor_of(wave.origin.heading_to(enemy.at));
            self.experience.add(wave.situation, factor);
            for (merit, choice) in self.merits.iter_mut().zip(choices.into_iter().flatten()) {
                let is_hit = (choice - factor).abs() < wave.half_width(enemy.at);
                *merit = *merit * FORGETTING + f64::from(u8::from(is_hit));
            }
        }
    }

    /// Sends a wave. If a guess is `wanted` and guessing does best, returns the heading to fire on.
    pub fn aim(
        &mut self,
        seen: &Observation,
        target: &Enemy,
        power: f64,
        field: &Settings,
        wanted: bool,
    ) -> Option<f64> {
        if target.age > 0 || target.energy == 0.0 {
            return None;
        }
        // The shot leaves in the next turn, from where this tank will then be.
        let origin = seen.me.at.step(seen.me.heading, seen.me.velocity);
        let motion = Motion { at: target.at, heading: target.heading, velocity: target.velocity };
        let wave = self.watcher.wave(origin, motion, power, seen.turn + 1, field);
        let choices = wanted.then(|| {
            let circular = crate::gunnery::next_shot(&seen.me, target, power, field);
            [self.guess(&wave, target), wave.factor_of(circular)]
        });
        self.waves.push((wave, choices));
        choices.filter(|_| self.merits[0] > self.merits[1]).map(|[guess, _]| wave.heading_of(guess))
    }

    fn guess(&self, wave: &Wave, target: &Enemy) -> f64 {
        let count = (self.experience.len() / 30).clamp(5, 60);
        let factors = self.experience.recall(&wave.situation, count);
        let half_width = wave.half_width(target.at);
        let rated = factors.iter().map(|&(it, _)| (it, density(&factors, it, half_width)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(factor, _)| factor)
    }
}
