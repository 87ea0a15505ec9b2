//! `mummy`, the classic four states, and `zombie`, which has only the first.

use agon_sdk::fsm::{Chart, Machine, State};
use agon_sdk::pyramid::{Guardians, GuardiansView, Map, Order, Point, Senses};
use agon_sdk::{About, Agent, Color, Context, Random, Setup};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Wander,
    Seek,
    Attack,
    Cower,
}

impl State for Mood {
    type Owner<'a> = Body<'a>;

    fn chart() -> Chart<Self> {
        Chart::<Self>::new(Self::Wander, Color::WHITE)
            .state(Self::Seek, Color::YELLOW)
            .state(Self::Attack, Color::RED)
            .state(Self::Cower, Color::CYAN)
            .transition(Self::Wander, Self::Attack, "sees", |it| it.senses.sees)
            .transition(Self::Wander, Self::Seek, "senses", |it| it.senses.hero.is_some())
            .transition(Self::Seek, Self::Attack, "sees", |it| it.senses.sees)
            .transition(Self::Seek, Self::Wander, "out of range", |it| it.senses.hero.is_none())
            .transition(Self::Attack, Self::Wander, "out of range", |it| it.senses.hero.is_none())
            .transition(Self::Attack, Self::Seek, "loses sight", |it| !it.senses.sees)
            .global(Self::Cower, "ankh", |it| it.seen.progress.ankh_ticks > 0)
            .resume(Self::Cower, "ankh ends", |it| it.seen.progress.ankh_ticks == 0)
    }

    fn enter(self, body: &mut Body, _: &mut Context) {
        *body.leg = Leg::default();
    }

    fn execute(self, body: &mut Body, context: &mut Context) {
        let Senses { position, hero, .. } = body.senses;
        match self {
            Self::Wander => body.roam(AMBLE, context.random()),
            Self::Seek => body.roam(PROWL, context.random()),
            Self::Attack => body.leg.steer = hero.map_or(Point::ZERO, |it| position.towards(it)),
            Self::Cower => body.leg.steer = Point::ZERO,
        }
    }
}

/// A zombie's whole mind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stupor {
    Wander,
}

impl State for Stupor {
    type Owner<'a> = Body<'a>;

    fn chart() -> Chart<Self> {
        Chart::new(Self::Wander, Color::WHITE)
    }

    fn execute(self, body: &mut Body, context: &mut Context) {
        body.roam(AMBLE, context.random());
    }
}

/// A way of walking at random.
#[derive(Clone, Copy)]
struct Gait {
    /// The share of full speed.
    speed: f64,
    /// The chance that a leg is spent standing.
    stop_chance: f64,
}

const AMBLE: Gait = Gait { speed: 0.35, stop_chance: 0.4 };
const PROWL: Gait = Gait { speed: 0.7, stop_chance: 0.1 };

/// A stretch in one direction, or a stop.
#[derive(Clone, Copy, Default)]
struct Leg {
    steer: Point,
    ticks_left: i32,
}

/// One mummy in one tick.
pub struct Body<'a> {
    seen: &'a GuardiansView,
    senses: Senses,
    leg: &'a mut Leg,
}

impl Body<'_> {
    fn roam(&mut self, gait: Gait, random: &mut Random) {
        let (map, at) = (&self.seen.map, self.senses.position);
        let is_blocked = !map.has_sight(at, at + self.leg.steer * (0.6 / gait.speed));
        if self.leg.ticks_left == 0 || is_blocked {
            let stops = random.chance(gait.stop_chance);
            let heading = if stops { Point::ZERO } else { open_heading(map, at, random) };
            *self.leg = Leg { steer: heading * gait.speed, ticks_left: random.range(15..=45) };
        }
        self.leg.ticks_left -= 1;
    }
}

/// A random direction, with some room ahead if a few tries find one.
fn open_heading(map: &Map, from: Point, random: &mut Random) -> Point {
    let mut heading = Point::ZERO;
    for _ in 0..8 {
        let aim = Point::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0));
        heading = Point::ZERO.towards(aim);
        if map.has_room(from, from + heading * 1.5) {
            break;
        }
    }
    heading
}

/// The states of a kind of mummy that acts alone.
pub trait Mind: for<'a> State<Owner<'a> = Body<'a>> {
    const NAME: &str;
    const RULE: &str;
}

impl Mind for Mood {
    const NAME: &str = "mummy";
    const RULE: &str = "Wanders, seeks when it senses, attacks when it sees, cowers from an ankh";
}

impl Mind for Stupor {
    const NAME: &str = "zombie";
    const RULE: &str = "Only wanders";
}

pub type Mummies = Horde<Mood>;
pub type Zombies = Horde<Stupor>;

/// A machine for each mummy.
pub struct Horde<M: Mind> {
    game: u32,
    members: Vec<(Machine<M>, Leg)>,
}

impl<M: Mind> Agent for Horde<M> {
    type Role = Guardians;

    fn about() -> About {
        About::new(M::NAME).author("Agon").description(M::RULE)
    }

    fn new(_: &Setup<Guardians>, _: &mut Context) -> Self {
        Self { game: 0, members: Vec::new() }
    }

    fn act(&mut self, seen: &GuardiansView, context: &mut Context) -> Vec<Order> {
        if self.game != seen.progress.game {
            let member = |number| (Machine::new(format!("{} {number}", M::NAME)), Leg::default());
            self.members = (1..=seen.mummies.len()).map(member).collect();
            self.game = seen.progress.game;
        }
        let orders = self.members.iter_mut().zip(&seen.mummies).map(|((machine, leg), &senses)| {
            machine.update(&mut Body { seen, senses, leg }, context);
            crate::order(leg.steer, machine)
        });
        orders.collect()
    }
}

#[cfg(test)]
mod tests;
