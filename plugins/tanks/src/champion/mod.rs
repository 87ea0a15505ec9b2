//! The strongest bundled tank: wave surfing and guess-factor aim in a duel, and minimum-risk
//! movement in a melee. What it learns of each opponent lasts for the match.

mod gun;
mod surf;
mod wave;

use std::collections::BTreeMap;

use agon_sdk::tanks::{self, Commands, Driver, Enemies, Enemy, Observation, Point, Settings};
use agon_sdk::{About, Agent, Context, Setup};

use crate::gunnery;
use crate::risk::Mover;
use gun::Gun;
use surf::Surfer;

/// Closer than this there is too little time to surf.
const SURFING_RANGE: f64 = 250.0;

pub struct Champion {
    enemies: Enemies,
    mover: Mover,
    target: Option<u8>,
    studies: BTreeMap<u8, Study>,
}

/// What it knows of one opponent's movement and aim.
#[derive(Default)]
struct Study {
    gun: Gun,
    surfer: Surfer,
}

/// How far to keep from the walls.
fn margin(seen: &Observation, field: &Settings) -> f64 {
    if seen.sentries > 0 { field.border + 12.0 } else { 26.0 }
}

impl Champion {
    fn shoot(
        &mut self,
        seen: &Observation,
        target: &Enemy,
        commands: &mut Commands,
        context: &mut Context,
    ) {
        let (me, field) = (&seen.me, self.enemies.settings());
        let gun = &mut self.studies.entry(target.seat).or_default().gun;
        let distance = me.at.distance_to(target.at);
        let wanted = if gun.hits_often() { 1800.0 / distance } else { (600.0 / distance).max(1.9) };
        let power = gunnery::affordable_power(wanted, me, target);

        let has_settled = me.gun_turn_remaining.abs() < tanks::subtended(10.0, distance);
        let was_aimed = self.target == Some(target.seat) && has_settled;
        if was_aimed && me.gun_heat == 0.0 && gunnery::may_fire(me, &self.enemies) {
            commands.fire = Some(power);
            gun.note_shot();
        }
        let is_nearly_cool = me.gun_heat <= 3.0 * field.cooling;
        let guessed = gun.aim(seen, target, power, field, is_nearly_cool && seen.others == 1);
        let heading = guessed.unwrap_or_else(|| gunnery::next_shot(me, target, power, field));
        commands.turn_gun_right = Some(tanks::relative(heading - me.gun_heading));
        context.watch("target", format_args!("seat {}", target.seat + 1));
        context.watch("power", format_args!("{power:.1}"));
    }
}

impl Agent for Champion {
    type Role = Driver;

    fn about() -> About {
        About::new("champion")
            .author("Agon")
            .description("Surfs waves and learns to aim in a duel; takes the least risk in a melee")
    }

    fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
        let enemies = Enemies::new(setup.settings);
        Self { enemies, mover: Mover::default(), target: None, studies: BTreeMap::new() }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        self.enemies.update(seen);
        self.mover.update(seen, &self.enemies);
        let field = *self.enemies.settings();
        for (&seat, study) in &mut self.studies {
            let enemy = self.enemies.get(seat);
            study.gun.update(seen, seat, enemy);
            study.surfer.update(seen, seat, enemy.filter(|_| seen.others == 1), &field);
        }

        let target = gunnery::choose_target(&self.enemies, seen.me.at, self.target);
        let mut commands = tanks::independent_parts();
        // In a duel it watches the sentries only now and then.
        let locks = seen.others == 1 && (seen.sentries == 0 || seen.turn % 64 >= 8);
        commands.turn_radar_right =
            Some(tanks::radar_lock(&seen.me, target.as_ref().filter(|_| locks)));
        if let Some(target) = &target {
            self.shoot(seen, target, &mut commands, context);
        }
        self.target = target.map(|target| target.seat);

        let margin = margin(seen, &field);
        let duel =
            target.filter(|it| seen.others == 1 && seen.me.at.distance_to(it.at) > SURFING_RANGE);
        let is_surfing = duel.is_some_and(|enemy| {
            let surfer = &self.studies.entry(enemy.seat).or_default().surfer;
            surfer.steer(seen, &enemy, &field, margin, &mut commands, context)
        });
        if !is_surfing {
            // A corner is a trap in a duel, and a shelter in a melee.
            let pull = if seen.others == 1 { 1.0 / 400.0 } else { 0.0 };
            let extra = |at: Point| pull * at.distance_to(field.center());
            self.mover.steer(seen, &self.enemies, margin, extra, &mut commands, context);
        }
        context.watch("movement", if is_surfing { "surfing" } else { "least risk" });
        commands
    }
}
