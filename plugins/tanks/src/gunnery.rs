//! What the bundled fighters agree on about shooting.

use agon_sdk::tanks::{
    self, Aim, Enemies, Enemy, MAX_POWER, MAX_VELOCITY, MIN_POWER, Observation, Point, Settings,
    Status, cos, sin,
};

/// A sentry unseen for longer than this is out of the radar's range.
const SENTRY_MEMORY: u32 = 16;
/// Half the diagonal of a tank's box.
const TANK_RADIUS: f64 = 26.0;

/// The target that is easiest to finish. The present one is favoured, to save turning the gun.
pub fn choose_target(enemies: &Enemies, from: Point, present: Option<u8>) -> Option<Enemy> {
    let cost = |enemy: &Enemy| {
        let loyalty = if Some(enemy.seat) == present { 0.8 } else { 1.0 };
        (from.distance_to(enemy.at) + enemy.energy.min(60.0) * 1.5) * loyalty
    };
    enemies.best(cost).copied()
}

/// The wanted power, cut to what kills the target and to what can be spared.
pub fn affordable_power(wanted: f64, me: &Status, target: &Enemy) -> f64 {
    let killing = (target.energy / 4.0).min((target.energy + 2.0) / 6.0) + 0.01;
    let is_point_blank = me.at.distance_to(target.at) < 120.0;
    let spare = if is_point_blank { me.energy - 1.0 } else { me.energy / 8.0 };
    wanted.min(killing).min(spare).clamp(MIN_POWER, MAX_POWER)
}

/// Whether a shot is affordable, and no sentry can be in line with the gun.
pub fn may_fire(me: &Status, enemies: &Enemies) -> bool {
    let mut in_range = enemies.sentries().filter(|sentry| sentry.age <= SENTRY_MEMORY);
    me.energy > 2.0 * MIN_POWER
        && !in_range.any(|sentry| {
            let reach = TANK_RADIUS + MAX_VELOCITY * f64::from(sentry.age);
            let (off, distance) = (tanks::gun_turn(me, sentry.at), me.at.distance_to(sentry.at));
            let gap = if cos(off) > 0.0 { distance * sin(off).abs() } else { distance };
            gap < reach
        })
}

/// Locks on to a lone enemy, and otherwise sweeps, so that every tank stays known.
pub fn radar_turn(seen: &Observation, target: Option<&Enemy>) -> f64 {
    let is_alone = seen.others == 1 && seen.sentries == 0;
    tanks::radar_lock(&seen.me, target.filter(|_| is_alone))
}

/// The heading for circular aim in the next turn, when both tanks will have moved on.
pub fn next_shot(me: &Status, target: &Enemy, power: f64, field: &Settings) -> f64 {
    let (from, mut later) = (me.at.step(me.heading, me.velocity), *target);
    later.age += 1;
    from.heading_to(Aim::Circular.spot(from, &later, power, field))
}
