//! The output of `agon tanks simulate`.

use std::cmp::Reverse;

use agon_games::tanks::Battle;
use agon_games::tanks::protocol::{Bullet, Event, Observation, Scan};
use serde_json::{Value, json};

/// The state at the end of the last turn.
pub fn turn(battle: &Battle) -> Value {
    let seen: Vec<_> = (0..battle.tanks.len()).map(|seat| battle.observation(seat)).collect();
    let tanks = seen.iter().zip(&battle.tanks).map(|(seen, it)| it.alive.then(|| tank(seen)));

    let mut shots: Vec<_> = battle.shots.iter().map(|shot| shot.report()).collect();
    shots.sort_by_key(|shot| (shot.owner, shot.number));
    let bullets =
        shots.iter().map(|it| json!([it.owner, it.number, it.at.x, it.at.y, it.heading, it.power]));

    let told = seen.iter().enumerate();
    let told = told.flat_map(|(seat, seen)| seen.events.iter().map(move |it| (seat, it)));
    let mut events: Vec<_> =
        told.map(|(seat, it)| (seat, it.priority(), event(seat, it))).collect();
    events.sort_by_key(|(seat, priority, fields)| {
        let numbers = ["other", "bullet"].map(|key| fields[key].as_u64());
        (*seat, Reverse(*priority), fields["my_fault"] != true, numbers)
    });
    rounded(json!({
        "turn": battle.turn,
        "tanks": tanks.collect::<Value>(),
        "bullets": bullets.collect::<Value>(),
        "events": events.into_iter().map(|(.., fields)| fields).collect::<Value>(),
    }))
}

/// The scores, if the round has ended.
pub fn result(battle: &Battle) -> Value {
    let scores = battle.scores.iter().enumerate().map(|(seat, score)| {
        json!({
            "total": battle.total(seat),
            "survival": score.survival,
            "last_survivor": score.last_survivor,
            "bullet_damage": score.bullet_damage,
            "bullet_kill_bonus": score.bullet_kill_bonus,
            "ram_damage": score.ram_damage,
            "ram_kill_bonus": score.ram_kill_bonus,
            "firsts": score.places[0],
            "seconds": score.places[1],
            "thirds": score.places[2],
        })
    });
    let result = json!({"turn": battle.turn, "scores": scores.collect::<Value>()});
    if battle.is_round_over { rounded(result) } else { Value::Null }
}

fn tank(Observation { me, others, .. }: &Observation) -> Value {
    json!([
        me.at.x,
        me.at.y,
        me.heading,
        me.gun_heading,
        me.radar_heading,
        me.velocity,
        me.energy,
        me.gun_heat,
        me.distance_remaining,
        me.turn_remaining,
        me.gun_turn_remaining,
        me.radar_turn_remaining,
        others,
    ])
}

fn event(seat: usize, event: &Event) -> Value {
    let (name, mut fields) = match *event {
        Event::RoundEnded => ("round_ended", json!({})),
        Event::Win => ("win", json!({})),
        Event::SkippedTurn => ("skipped_turn", json!({})),
        Event::Death => ("death", json!({})),
        Event::RobotDeath { other } => ("robot_death", json!({"other": other})),
        Event::BulletMissed { bullet } => ("bullet_missed", with_bullet(json!({}), bullet)),
        Event::BulletHitBullet { bullet, other } => {
            let fields = json!({"other": other.owner, "other_bullet": other.number});
            ("bullet_hit_bullet", with_bullet(fields, bullet))
        }
        Event::BulletHit { victim, energy, bullet } => {
            ("bullet_hit", with_bullet(json!({"other": victim, "energy": energy}), bullet))
        }
        Event::HitRobot { other, bearing, energy, my_fault } => (
            "hit_robot",
            json!({"other": other, "bearing": bearing, "energy": energy, "my_fault": my_fault}),
        ),
        Event::HitWall { bearing } => ("hit_wall", json!({"bearing": bearing})),
        Event::HitByBullet { bearing, bullet } => {
            let fields = json!({"other": bullet.owner, "bearing": bearing});
            ("hit_by_bullet", with_bullet(fields, bullet))
        }
        Event::Scanned(Scan { other, bearing, distance, heading, velocity, energy, sentry }) => (
            "scanned_robot",
            json!({
                "other": other, "bearing": bearing, "distance": distance, "heading": heading,
                "velocity": velocity, "energy": energy, "sentry": sentry,
            }),
        ),
    };
    fields["tank"] = seat.into();
    fields["type"] = name.into();
    fields
}

fn with_bullet(mut fields: Value, bullet: Bullet) -> Value {
    fields["bullet"] = bullet.number.into();
    fields["power"] = bullet.power.into();
    fields["heading"] = bullet.heading.into();
    fields["x"] = bullet.at.x.into();
    fields["y"] = bullet.at.y.into();
    fields
}

/// Nine decimals, and no decimal point in a whole number.
fn rounded(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, it)| (key, rounded(it))).collect(),
        _ => match value.as_f64().filter(|it| it.abs() < 1e9).map(|it| (it * 1e9).round() / 1e9) {
            Some(number) if number.fract() == 0.0 => (number as i64).into(),
            Some(number) => number.into(),
            None => value,
        },
    }
}
