//! A wave is every place that a bullet could have reached. A guess factor names one of them: 0 is
//! head-on, and 1 is as far ahead as the target could get.

use std::collections::VecDeque;

use agon_sdk::tanks::{
    HALF_SIZE, MAX_VELOCITY, Motion, Point, Settings, bullet_speed, cos, escape_angle, relative,
    sin,
};

/// What a target was doing when a wave left, scaled so that each part counts as it should.
pub type Situation = [f64; 7];

#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub origin: Point,
    pub power: f64,
    /// The turn in which it was still at its origin.
    pub turn: u32,
    pub situation: Situation,
    head_on: f64,
    /// The degrees from head-on to a guess factor of 1.
    escape: f64,
}

impl Wave {
    /// This aim, fired from where and when another wave left.
    pub fn fired_as(self, other: &Self, power: f64) -> Self {
        let escape = escape_angle(bullet_speed(power)).copysign(self.escape);
        Self { origin: other.origin, turn: other.turn, power, escape, ..self }
    }

    pub fn speed(&self) -> f64 {
        bullet_speed(self.power)
    }

    pub fn radius(&self, turn: u32) -> f64 {
        self.speed() * (f64::from(turn) - f64::from(self.turn))
    }

    /// Whether its next step reaches a tank that stands here in this turn.
    pub fn reaches(&self, at: Point, turn: u32) -> bool {
        self.radius(turn + 1) >= self.origin.distance_to(at) - HALF_SIZE / 2.0
    }

    pub fn factor_of(&self, heading: f64) -> f64 {
        relative(heading - self.head_on) / self.escape
    }

    pub fn heading_of(&self, factor: f64) -> f64 {
        self.head_on + factor * self.escape
    }

    /// Half a tank's width at this place, in guess factors.
    pub fn half_width(&self, at: Point) -> f64 {
        (HALF_SIZE / self.origin.distance_to(at)).to_degrees() / self.escape.abs()
    }
}

/// Follows one tank's motion as its opponent sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watcher {
    circles_left: bool,
    speed: f64,
    steady_turns: u32,
}

impl Watcher {
    /// The wave that would leave `origin` now. Call it once in a turn.
    pub fn wave(
        &mut self,
        origin: Point,
        target: Motion,
        power: f64,
        turn: u32,
        field: &Settings,
    ) -> Wave {
        let (head_on, distance) = (origin.heading_to(target.at), origin.distance_to(target.at));
        let lateral = target.velocity * sin(target.heading - head_on);
        let receding = target.velocity * cos(target.heading - head_on);
        let acceleration = (target.velocity.abs() - self.speed).clamp(-1.0, 1.0);
        self.steady_turns = if acceleration.abs() > 0.5 { 0 } else { self.steady_turns + 1 };
        self.speed = target.velocity.abs();
        if lateral.abs() > 0.01 {
            self.circles_left = lateral < 0.0;
        }
        let speed = bullet_speed(power);
        let escape = escape_angle(speed) * if self.circles_left { -1.0 } else { 1.0 };
        let room = |sign: f64| {
            let is_open = |&eighths: &u32| {
                let heading = head_on + sign * escape * f64::from(eighths) / 8.0;
                field.is_inside(origin.step(heading, distance), HALF_SIZE - 1.0)
            };
            (1..=10).take_while(is_open).count() as f64 / 10.0
        };
        let flight = distance / speed;
        let situation = [
            3.0 * flight / 50.0,
            4.0 * lateral.abs() / MAX_VELOCITY,
            2.0 * receding / MAX_VELOCITY,
            acceleration,
            3.0 * room(1.0),
            room(-1.0),
            2.0 / (1.0 + 2.0 * f64::from(self.steady_turns) / flight.max(1.0)),
        ];
        Wave { origin, power, turn, situation, head_on, escape }
    }
}

/// Guess factors that were right, with the situations in which they were.
#[derive(Default)]
pub struct Experience(VecDeque<(Situation, f64)>);

impl Experience {
    const CAPACITY: usize = 6000;

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, situation: Situation, factor: f64) {
        self.0.push_front((situation, factor));
        self.0.truncate(Self::CAPACITY);
    }

    /// The factors from the most similar situations, each with a weight of up to 1.
    pub fn recall(&self, now: &Situation, count: usize) -> Vec<(f64, f64)> {
        let gap = |then: &Situation| then.iter().zip(now).map(|(a, b)| (a - b) * (a - b)).sum();
        let mut all: Vec<(f64, f64)> = self.0.iter().map(|(then, it)| (*it, gap(then))).collect();
        if all.len() > count {
            all.select_nth_unstable_by(count, |a, b| a.1.total_cmp(&b.1));
        }
        all.iter().take(count).map(|&(factor, gap)| (factor, 1.0 / (1.0 + gap))).collect()
    }
}

/// How much of the weight lies within about `half_width` of a factor.
pub fn density(factors: &[(f64, f64)], at: f64, half_width: f64) -> f64 {
    let share = |factor: f64| (1.0 + 0.5 * ((factor - at) / half_width).powi(2)).powi(-2);
    factors.iter().map(|&(factor, weight)| weight * share(factor)).sum()
}
