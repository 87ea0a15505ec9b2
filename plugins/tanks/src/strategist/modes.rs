//! The strategist's states, and when it moves between them.

use agon_sdk::fsm::{Chart, State};
use agon_sdk::tanks::{self, Aim, HALF_SIZE, Point, Settings};
use agon_sdk::{Color, Context};

use super::Crew;
use crate::gunnery;

/// One full sweep of the radar.
const LOOK_TURNS: u32 = 8;
const EVADE_TURNS: u32 = 20;
const MELEE_RANGE: f64 = 250.0;
const FEW_ENEMIES: u8 = 1;
/// How far inside the safe zone it turns back.
const CLEARANCE: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Idle,
    FindingSide,
    /// Contains the four below, and does their shooting.
    Fighting,
    Patrolling,
    Meleeing,
    Chasing,
    Evading,
}

impl State for Mode {
    type Owner<'a> = Crew<'a>;

    fn chart() -> Chart<Self> {
        use Mode::*;
        Chart::<Self>::new(Idle, Color::GRAY)
            .state(FindingSide, Color::BLUE)
            .state(Fighting, Color::WHITE)
            .sub_state(Fighting, Patrolling, Color::GREEN)
            .sub_state(Fighting, Meleeing, Color::RED)
            .sub_state(Fighting, Chasing, Color::YELLOW)
            .sub_state(Fighting, Evading, Color::CYAN)
            .transition(Idle, FindingSide, "looked round", |it| it.seen.turn >= LOOK_TURNS)
            .transition(FindingSide, Fighting, "at a side", |it| it.is_at_side() || it.is_hurt())
            .transition(Patrolling, Evading, "hit", |it| it.is_hurt())
            .transition(Patrolling, Chasing, "few enemies", |it| it.seen.others <= FEW_ENEMIES)
            .transition(Patrolling, Meleeing, "weak target near", |it| it.has_prey(MELEE_RANGE))
            .transition(Meleeing, Evading, "hit", |it| it.is_hurt())
            .transition(Meleeing, Patrolling, "none near", |it| !it.has_prey(1.3 * MELEE_RANGE))
            .transition(Chasing, Evading, "hit", |it| it.is_hurt())
            .resume(Evading, "clear", |it| !it.is_hurt())
    }

    fn enter(self, _: &mut Crew, context: &mut Context) {
        context.log(format_args!("{self:?}"));
    }

    fn execute(self, crew: &mut Crew, context: &mut Context) {
        let (field, me) = (*crew.field(), crew.seen.me.at);
        let target = crew.memory.target.map_or(field.center(), |target| target.at);
        let keep =
            |range: f64| move |at: Point| ((at.distance_to(target) - range) / 100.0).max(0.0);
        match self {
            Self::Idle => {}
            Self::FindingSide => {
                let side = crew.nearest_side(me);
                crew.steer(|at| at.distance_to(side) / 20.0, context);
            }
            Self::Fighting => crew.shoot(context),
            Self::Patrolling => crew.steer(|at| at.distance_to(field.center()) / -400.0, context),
            Self::Meleeing => crew.steer(keep(180.0), context),
            Self::Chasing => crew.steer(keep(240.0), context),
            Self::Evading => crew.steer(|_| 0.0, context),
        }
    }
}

impl Crew<'_> {
    fn field(&self) -> &Settings {
        self.memory.enemies.settings()
    }

    /// How far it keeps from the walls. A border that leaves no room to drive is partly ignored.
    fn margin(&self) -> f64 {
        let field = self.field();
        (field.border + CLEARANCE).min(field.width.min(field.height) / 2.0 - 2.0 * HALF_SIZE)
    }

    fn nearest_side(&self, from: Point) -> Point {
        let (field, Point { x, y }) = (self.field(), from);
        let walls = [(0.0, y), (field.width, y), (x, 0.0), (x, field.height)];
        let sides = walls.map(|(x, y)| field.clamp(Point::new(x, y), self.margin() + HALF_SIZE));
        let nearest =
            sides.into_iter().min_by(|&a, &b| from.distance_to(a).total_cmp(&from.distance_to(b)));
        nearest.unwrap_or(from)
    }

    fn is_at_side(&self) -> bool {
        let me = self.seen.me.at;
        let is_out_of_time = self.seen.turn > 5 * LOOK_TURNS;
        is_out_of_time || self.field().is_safe(me) && me.distance_to(self.nearest_side(me)) < 50.0
    }

    fn is_hurt(&self) -> bool {
        self.memory.hit_at.is_some_and(|turn| self.seen.turn < turn + EVADE_TURNS)
    }

    fn has_prey(&self, range: f64) -> bool {
        let me = &self.seen.me;
        let target = self.memory.target;
        target.is_some_and(|it| me.at.distance_to(it.at) < range && it.energy < me.energy / 2.0)
    }

    fn steer(&mut self, extra: impl Fn(Point) -> f64, context: &mut Context) {
        let (margin, memory) = (self.margin(), &mut *self.memory);
        memory.mover.steer(self.seen, &memory.enemies, margin, extra, &mut self.commands, context);
    }

    fn shoot(&mut self, context: &mut Context) {
        let Some(target) = self.memory.target else { return };
        let me = &self.seen.me;
        let distance = me.at.distance_to(target.at);
        let power = gunnery::affordable_power(900.0 / distance, me, &target);
        let spot = Aim::Circular.spot(me.at, &target, power, self.field());
        if tanks::is_aimed(me, spot) && gunnery::may_fire(me, &self.memory.enemies) {
            self.commands.fire = Some(power);
        }
        let next = gunnery::next_shot(me, &target, power, self.field());
        self.commands.turn_gun_right = Some(tanks::relative(next - me.gun_heading));
        context.watch("target", format_args!("seat {}", target.seat + 1));
        context.watch("distance", format_args!("{distance:.0}"));
        context.watch("power", format_args!("{power:.1}"));
        context.draw(Color::RED).circle(spot.into(), 10.0);
    }
}
