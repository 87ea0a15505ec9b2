//! What a Python agent may ask the rules: each game's own questions, and some that only it needs.

use agon_games::Game;
use agon_games::comprpg::CompRpg;
use agon_games::comprpg::protocol::{Character, Draft, Order, Side};
use agon_games::comprpg::text::{Flaw, Scanner, problems_of, turn_of};
use agon_games::dungeon::Dungeon;
use agon_games::pyramid::protocol::{Cell, Map, Point, Routes};
use agon_games::questions::{Answer, on, try_on, unknown};
use agon_games::tanks::protocol::{Event, next_velocity};

use crate::trial;

pub fn answer(game: &str, question: &str, given: &[u8]) -> Answer {
    match (game, question) {
        ("trial", "start") => try_on(given, trial::lone_start),
        ("tanks", "next_velocity") => on(given, |(now, left, most)| next_velocity(now, left, most)),
        ("tanks", "priority") => on(given, |event: Event| event.priority()),
        ("dungeon", _) => Dungeon::answer(question, given),
        ("comprpg", "read_orders") => on(given, read_orders),
        ("comprpg", _) => CompRpg::answer(question, given),
        ("pyramid", "has_sight") => on(given, |(map, from, to): Line| map.has_sight(from, to)),
        ("pyramid", "has_room") => on(given, |(map, from, to): Line| map.has_room(from, to)),
        ("pyramid", "slide") => on(given, |(map, from, step): Line| map.slide(from, step)),
        ("pyramid", "costs") => on(given, costs),
        ("pyramid", "path") => {
            on(given, |(plan, from)| routes(&plan).path(from).collect::<Vec<_>>())
        }
        ("pyramid", "steer") => on(given, |(plan, from)| routes(&plan).steer(from)),
        _ => unknown(question),
    }
}

/// Reads a list of the course's action tuples: its orders as far as they are known, and its problems.
fn read_orders(
    (side, opponents, text): (Side, Vec<Character>, String),
) -> (Vec<Order>, Vec<String>) {
    let read = || -> Result<_, Flaw> {
        let list = Scanner::new(&text)?.literal()?;
        let problems = problems_of(Draft::new(&side, &opponents), list.list("a turn")?);
        let written = turn_of(&list).unwrap_or_default();
        let orders = written.iter().filter_map(|action| action.to_order().0);
        Ok((orders.collect(), problems.iter().map(ToString::to_string).collect()))
    };
    read().unwrap_or_else(|flaw| (Vec::new(), vec![flaw.cause]))
}

type Line = (Map, Point, Point);

/// A map, a goal, and each cell's toll.
type Plan = (Map, Cell, Vec<f64>);

fn routes((map, goal, tolls): &Plan) -> Routes {
    map.routes_avoiding(*goal, tolls)
}

fn costs(plan: Plan) -> Vec<f64> {
    let routes = routes(&plan);
    plan.0.cells().map(|cell| routes.cost(cell)).collect()
}
