//! Pyramid's guardians. Each mummy is a state machine: it guards, chases, searches and flees.

use agon_sdk::fsm::{Chart, Machine, State};
use agon_sdk::pyramid::{Guardians, GuardiansView, Order, Point, TICKS_PER_SECOND};
use agon_sdk::{About, Agent, Color, Context, Param, Setup};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Guard,
    Chase,
    Search,
    Flee,
}

/// What one mummy's states sense and act on, in one tick.
struct Mummy<'a> {
    seen: &'a GuardiansView,
    position: Point,
    /// Where it last knew the hero to be.
    trail: Point,
    knows_where: bool,
    is_out_of_patience: bool,
    steer: Point,
}

impl State for Mood {
    type Owner<'a> = Mummy<'a>;

    fn chart() -> Chart<Self> {
        Chart::<Self>::new(Self::Guard, Color::WHITE)
            .state(Self::Chase, Color::RED)
            .state(Self::Search, Color::YELLOW)
            .state(Self::Flee, Color::CYAN)
            .transition(Self::Guard, Self::Chase, "finds the hero", |mummy| mummy.knows_where)
            .transition(Self::Chase, Self::Search, "loses the hero", |mummy| !mummy.knows_where)
            .transition(Self::Search, Self::Chase, "finds the hero", |mummy| mummy.knows_where)
            .transition(Self::Search, Self::Guard, "gives up", |mummy| mummy.is_out_of_patience)
            .global(Self::Flee, "an ankh glows", |mummy| mummy.seen.progress.ankh_ticks > 0)
            .resume(Self::Flee, "it fades", |mummy| mummy.seen.progress.ankh_ticks == 0)
    }

    fn execute(self, mummy: &mut Mummy, _: &mut Context) {
        let walk_to = |goal| mummy.seen.map.routes_to(goal).steer(mummy.position);
        mummy.steer = match self {
            Self::Guard => walk_to(mummy.seen.exit),
            Self::Chase | Self::Search => walk_to(mummy.trail.cell()),
            Self::Flee => mummy.trail.towards(mummy.position),
        };
    }
}

/// What one mummy keeps from tick to tick.
struct Mind {
    mood: Machine<Mood>,
    trail: Point,
}

struct Bot {
    patience: f64,
    earshot: f64,
    game: u32,
    minds: Vec<Mind>,
}

impl Agent for Bot {
    type Role = Guardians;

    fn about() -> About {
        About::new("my-agent")
            .description("Each mummy guards, chases, searches and flees")
            .param(Param::number("patience", 3.0, 0.0..=20.0, "Seconds for which a mummy searches"))
            .param(Param::number("earshot", 4.0, 0.0..=40.0, "How far a mummy's alarm carries"))
    }

    fn new(setup: &Setup<Guardians>, _: &mut Context) -> Self {
        let (patience, earshot) = (setup.param("patience"), setup.param("earshot"));
        Self { patience, earshot, game: 0, minds: Vec::new() }
    }

    fn act(&mut self, seen: &GuardiansView, context: &mut Context) -> Vec<Order> {
        if self.game != seen.progress.game {
            self.game = seen.progress.game;
            self.minds.clear();
        }
        let mut orders = Vec::new();
        for (index, senses) in seen.mummies.iter().enumerate() {
            if index == self.minds.len() {
                let mood = Machine::new(format!("mummy {}", index + 1));
                self.minds.push(Mind { mood, trail: senses.position });
            }
            let mind = &mut self.minds[index];
            // A mummy is within its own earshot, so this covers what it senses itself.
            let hero = seen.mummies.iter().find_map(|other| {
                other.hero.filter(|_| other.position.distance_to(senses.position) <= self.earshot)
            });
            mind.trail = hero.unwrap_or(mind.trail);
            let seconds_in_state = f64::from(mind.mood.age()) / f64::from(TICKS_PER_SECOND);
            let mut mummy = Mummy {
                seen,
                position: senses.position,
                trail: mind.trail,
                knows_where: hero.is_some(),
                is_out_of_patience: seconds_in_state >= self.patience,
                steer: Point::ZERO,
            };
            mind.mood.update(&mut mummy, context);
            let state = format!("{:?}", mind.mood.current());
            orders.push(Order { steer: mummy.steer, state, color: mind.mood.color().0 });
        }
        orders
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::pyramid::{Cell, Map, Progress, Senses};
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn a_mummy_that_loses_the_hero_searches() {
        let mut bot = Trial::new().agent::<Bot>();
        let seen = |hero| GuardiansView {
            progress: Progress { game: 1, tick: 0, ankh_ticks: 0, ending: None },
            map: Map::from_fn(8, 1, |_| false),
            exit: Cell::new(0, 0),
            mummies: vec![Senses { position: Point::new(3.5, 0.5), hero, sees: false }],
        };
        assert_eq!(bot.act(&seen(None))[0].state, "Guard");
        assert_eq!(bot.act(&seen(Some(Point::new(7.5, 0.5))))[0].state, "Chase");
        assert_eq!(bot.act(&seen(None))[0].state, "Search");
    }
}
