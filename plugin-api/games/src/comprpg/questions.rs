//! CompRPG's [questions](crate::questions): which orders are valid, and what they do.

use super::protocol::{
    BACKFIRE_CHANCE, Character, Draft, Fighter, Loadout, Observation, Order, Side, play_turn,
};
use crate::questions::{Answer, on, try_on, unknown};

/// The middle of what a side can start with.
const LIKELY_ELECTRICITY: u32 = 45;

pub(super) fn answer(question: &str, given: &[u8]) -> Answer {
    match question {
        "opponent" => on(given, opponent),
        "legal_orders" => on(given, legal_orders),
        "legal_lists" => on(given, legal_lists),
        "electricity" => on(given, electricity),
        "problems" => on(given, problems),
        "loadout_problems" => on(given, loadout_problems),
        "outcomes" => try_on(given, outcomes),
        other => unknown(other),
    }
}

/// A side, its active opponents, and its orders so far.
type Position = (Side, Vec<Character>, Vec<Order>);

fn draft((side, opponents, orders): &Position) -> Draft<'_> {
    let mut draft = Draft::new(side, opponents);
    for order in orders {
        draft.push(order.clone());
    }
    draft
}

fn legal_orders((position, actor): (Position, Character)) -> Vec<Order> {
    draft(&position).legal_orders(actor)
}

/// The distinct orders, and each list as places among them. The asker then builds each order once.
fn legal_lists(position: Position) -> (Vec<Order>, Vec<Vec<u32>>) {
    let mut distinct: Vec<Order> = Vec::new();
    let mut place_of = |order: Order| {
        let known = distinct.iter().position(|other| *other == order);
        known.unwrap_or_else(|| {
            distinct.push(order);
            distinct.len() - 1
        }) as u32
    };
    let lists = draft(&position).legal_lists().into_iter();
    let lists = lists.map(|list| list.into_iter().map(&mut place_of).collect()).collect();
    (distinct, lists)
}

fn electricity(position: Position) -> u32 {
    draft(&position).electricity()
}

fn problems((side, opponents, orders): Position) -> Vec<String> {
    sentences(Draft::new(&side, &opponents).problems(&orders))
}

fn loadout_problems((side, loadout): (Side, Loadout)) -> Vec<String> {
    sentences(loadout.objections(&side))
}

/// Each way that the backfires can fall: its chance, and both sides afterwards.
fn outcomes(
    (mine, theirs, orders): (Side, Side, Vec<Order>),
) -> Result<Vec<(f64, Side, Side)>, String> {
    let problems = sentences(Draft::new(&mine, &theirs.active).problems(&orders));
    if !problems.is_empty() {
        return Err(problems.join("; "));
    }
    let mut outcomes = Vec::new();
    let mut unplayed: Vec<Vec<bool>> = vec![Vec::new()];
    while let Some(mut rolls) = unplayed.pop() {
        let (mut mine, mut theirs, mut used) = (mine.clone(), theirs.clone(), 0);
        play_turn(&mut mine, &mut theirs, &orders, || {
            if used == rolls.len() {
                unplayed.push([&rolls[..], &[true]].concat());
                rolls.push(false);
            }
            used += 1;
            rolls[used - 1]
        });
        let chance_of =
            |&backfired: &bool| if backfired { BACKFIRE_CHANCE } else { 1.0 - BACKFIRE_CHANCE };
        outcomes.push((rolls.iter().map(chance_of).product(), mine, theirs));
    }
    Ok(outcomes)
}

/// The opponent's side, as far as the history reveals it.
fn opponent(seen: Observation) -> Side {
    let fresh = |team: Vec<Character>| Side {
        team: team.into_iter().map(Fighter::new).collect(),
        electricity: LIKELY_ELECTRICITY,
        ..Side::default()
    };
    let mut mine = fresh(seen.me.team.iter().map(|fighter| fighter.character).collect());
    let mut theirs = fresh(opponents_seen(&seen));
    for (entry, deeds) in seen.history.iter().enumerate() {
        let is_mine = entry % 2 == usize::from(seen.player);
        let (mover, other) =
            if is_mine { (&mut mine, &mut theirs) } else { (&mut theirs, &mut mine) };
        let orders: Vec<Order> = deeds.iter().map(|deed| deed.order.clone()).collect();
        let mut risks =
            deeds.iter().filter(|deed| deed.order.attack().is_some_and(|used| used.can_backfire));
        play_turn(mover, other, &orders, || risks.next().is_some_and(|deed| deed.backfired));
    }
    // A saved game may have been edited, so that its history no longer explains who stands.
    for fighter in &mut theirs.team {
        if seen.opponents.contains(&fighter.character) {
            fighter.health = fighter.health.max(1);
        }
    }
    Side { active: seen.opponents, ..theirs }
}

fn opponents_seen(seen: &Observation) -> Vec<Character> {
    let mut known = seen.opponents.clone();
    for (entry, deeds) in seen.history.iter().enumerate() {
        for order in deeds.iter().map(|deed| &deed.order) {
            if entry % 2 == usize::from(seen.player) {
                known.extend(order.targets());
                continue;
            }
            known.push(order.actor());
            if let Order::Swap { incoming, .. } = order {
                known.push(*incoming);
            }
        }
    }
    known.sort();
    known.dedup();
    known
}

fn sentences(causes: Vec<impl ToString>) -> Vec<String> {
    causes.iter().map(ToString::to_string).collect()
}
