//! What a Python agent may ask the rules. A request is a question's name, and then its arguments.

use agon_games::dungeon::protocol::{Action, Id, Outcome, State, Stats};
use agon_games::pyramid::protocol::{Cell, Map, Point, Routes};
use agon_games::tanks::protocol::{Event, next_velocity};
use agon_games::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{comprpg, trial};

/// No dungeon has a stronger player, and the odds take time and memory for each point.
const MOST_STRENGTH: i32 = 1000;

/// An encoded `Ok`, or why there is no answer.
pub fn answer(request: &[u8]) -> Result<Vec<u8>, String> {
    let (name, given) = postcard::take_from_bytes(request).map_err(|cause| cause.to_string())?;
    match name {
        "trial.start" => try_on(given, trial::lone_start),
        "tanks.next_velocity" => on(given, |(now, left, most)| next_velocity(now, left, most)),
        "tanks.priority" => on(given, |event: Event| event.priority()),
        "dungeon.opening" => on(given, |(me, players): (Id, u8)| State::new(me, players.into())),
        "dungeon.actions" => on(given, |state: State| state.actions()),
        "dungeon.outcomes" => try_on(given, dungeon_outcomes),
        "comprpg.legal_orders" => on(given, comprpg::legal_orders),
        "comprpg.legal_lists" => on(given, comprpg::legal_lists),
        "comprpg.electricity" => on(given, comprpg::electricity),
        "comprpg.problems" => on(given, comprpg::problems),
        "comprpg.loadout_problems" => on(given, comprpg::loadout_problems),
        "comprpg.read_orders" => on(given, comprpg::read_orders),
        "comprpg.outcomes" => try_on(given, comprpg::outcomes),
        "comprpg.replay" => on(given, comprpg::replay),
        "pyramid.has_sight" => on(given, |(map, from, to): Line| map.has_sight(from, to)),
        "pyramid.has_room" => on(given, |(map, from, to): Line| map.has_room(from, to)),
        "pyramid.slide" => on(given, |(map, from, step): Line| map.slide(from, step)),
        "pyramid.costs" => on(given, costs),
        "pyramid.path" => on(given, |(plan, from)| routes(&plan).path(from).collect::<Vec<_>>()),
        "pyramid.steer" => on(given, |(plan, from)| routes(&plan).steer(from)),
        other => Err(format!("the rules have no `{other}`")),
    }
}

fn on<A: DeserializeOwned, R: Serialize>(
    given: &[u8],
    work: impl FnOnce(A) -> R,
) -> Result<Vec<u8>, String> {
    try_on(given, |arguments| Ok(work(arguments)))
}

fn try_on<A: DeserializeOwned, R: Serialize>(
    given: &[u8],
    work: impl FnOnce(A) -> Result<R, String>,
) -> Result<Vec<u8>, String> {
    let arguments = wire::decode(given).ok_or("the rules cannot read the question")?;
    Ok(wire::encode(&Ok::<R, ()>(work(arguments)?)))
}

/// An outcome, its chance, and the players that it changes: most stay as they are.
type Branch = (Outcome, f64, Vec<(Id, Stats)>);

fn dungeon_outcomes((state, action): (State, Action)) -> Result<Vec<Branch>, String> {
    if usize::from(state.me) >= state.players.len() {
        return Err(format!("`me` is {}, and there is no such player", state.me));
    }
    if state.players.iter().any(|stats| !(0..=MOST_STRENGTH).contains(&stats.strength)) {
        return Err(format!("a player's strength must be from 0 to {MOST_STRENGTH}"));
    }
    let branch = |(outcome, chance)| {
        let mut after = state.clone();
        after.apply(action, outcome);
        let players = (0..=Id::MAX).zip(after.players);
        let changed = players.filter(|(id, stats)| *stats != state.players[usize::from(*id)]);
        (outcome, chance, changed.collect())
    };
    Ok(state.outcomes(action).into_iter().map(branch).collect())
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
