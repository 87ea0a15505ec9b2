//! `ghoul`: a pack that shares what it senses, finds paths, and gets between hero and exit.

use agon_sdk::fsm::{Chart, Machine, State};
use agon_sdk::pyramid::{
    Cell, Guardians, GuardiansView, HERO_SPEED, MUMMY_SPEED, Order, Point, Routes, Senses,
};
use agon_sdk::{About, Agent, Color, Context, Setup};

/// Within this many cells a ghoul that sees the hero goes straight for it.
const POUNCE_RANGE: f64 = 3.0;
const TICKS_BETWEEN_PLANS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tactic {
    /// Waits on the approach to the exit.
    Lurk,
    /// Heads for the first point of the hero's way out that it can reach in time.
    CutOff,
    Pounce,
    Cower,
}

impl State for Tactic {
    type Owner<'a> = Hunter<'a>;

    fn chart() -> Chart<Self> {
        Chart::<Self>::new(Self::Lurk, Color::WHITE)
            .state(Self::CutOff, Color::YELLOW)
            .state(Self::Pounce, Color::RED)
            .state(Self::Cower, Color::CYAN)
            .transition(Self::Lurk, Self::CutOff, "pack senses", |it| it.hero.is_some())
            .transition(Self::CutOff, Self::Pounce, "close", |it| it.is_close())
            .transition(Self::CutOff, Self::Lurk, "pack loses it", |it| it.hero.is_none())
            .transition(Self::Pounce, Self::CutOff, "not close", |it| !it.is_close())
            .global(Self::Cower, "ankh", |it| it.seen.progress.ankh_ticks > 0)
            .resume(Self::Cower, "ankh ends", |it| it.seen.progress.ankh_ticks == 0)
    }

    fn enter(self, hunter: &mut Hunter, _: &mut Context) {
        *hunter.way = None;
    }

    fn execute(self, hunter: &mut Hunter, context: &mut Context) {
        let at = hunter.senses.position;
        hunter.steer = match (self, hunter.hero) {
            (Self::Lurk, _) if hunter.to_exit.cost(at.cell()) > hunter.post => {
                hunter.to_exit.steer(at)
            }
            (Self::CutOff, Some(hero)) => hunter.cut_off(hero, context),
            (Self::Pounce, Some(hero)) => at.towards(hero),
            _ => Point::ZERO,
        };
    }
}

/// One ghoul in one tick.
struct Hunter<'a> {
    seen: &'a GuardiansView,
    senses: Senses,
    /// Where the hero is, if any of the pack senses it.
    hero: Option<Point>,
    to_exit: &'a Routes,
    /// How far from the exit it lurks.
    post: f64,
    way: &'a mut Option<Routes>,
    steer: Point,
}

impl Hunter<'_> {
    fn is_close(&self) -> bool {
        let Senses { position, hero, sees } = self.senses;
        sees && hero.is_some_and(|hero| position.distance_to(hero) < POUNCE_RANGE)
    }

    fn cut_off(&mut self, hero: Point, context: &mut Context) -> Point {
        let at = self.senses.position;
        let way = match self.way.take() {
            Some(way) if !self.seen.progress.tick.is_multiple_of(TICKS_BETWEEN_PLANS) => way,
            _ => self.seen.map.routes_to(self.meeting_point(hero.cell())),
        };
        context.draw(Color::YELLOW).circle(way.goal().center().into(), 0.3);
        self.way.insert(way).steer(at)
    }

    /// If it cannot get ahead of the hero anywhere, it follows.
    fn meeting_point(&self, hero: Cell) -> Cell {
        let from_me = self.seen.map.routes_to(self.senses.position.cell());
        let is_in_time = |&cell: &Cell| {
            let hero_walks = self.to_exit.cost(hero) - self.to_exit.cost(cell);
            from_me.cost(cell) / MUMMY_SPEED <= hero_walks / HERO_SPEED
        };
        self.to_exit.path(hero).find(is_in_time).unwrap_or(hero)
    }
}

pub struct Ghouls(Option<Pack>);

/// What lasts for one game.
struct Pack {
    game: u32,
    to_exit: Routes,
    members: Vec<(Machine<Tactic>, Option<Routes>)>,
}

impl Agent for Ghouls {
    type Role = Guardians;

    fn about() -> About {
        let rule = "Finds paths round walls, and cuts the hero off from the exit";
        About::new("ghoul").author("Agon").description(rule)
    }

    fn new(_: &Setup<Guardians>, _: &mut Context) -> Self {
        Self(None)
    }

    fn act(&mut self, seen: &GuardiansView, context: &mut Context) -> Vec<Order> {
        self.0.take_if(|pack| pack.game != seen.progress.game);
        let Pack { to_exit, members, .. } = self.0.get_or_insert_with(|| {
            let member = |number| (Machine::new(format!("ghoul {number}")), None);
            let members = (1..=seen.mummies.len()).map(member).collect();
            Pack { game: seen.progress.game, to_exit: seen.map.routes_to(seen.exit), members }
        });
        let hero = seen.mummies.iter().find_map(|senses| senses.hero);
        let orders = members.iter_mut().enumerate().map(|(index, (machine, way))| {
            let (senses, post) = (seen.mummies[index], 2.0 + 1.5 * (index % 4) as f64);
            let mut hunter = Hunter { seen, senses, hero, to_exit, post, way, steer: Point::ZERO };
            machine.update(&mut hunter, context);
            crate::order(hunter.steer, machine)
        });
        orders.collect()
    }
}
