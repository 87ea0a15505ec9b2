//! CompRPG's questions: which orders are valid, and what they do.

use agon_games::comprpg::protocol::{
    BACKFIRE_CHANCE, Character, Deed, Draft, Loadout, Order, Side, play_turn,
};
use agon_games::comprpg::text::{Flaw, Scanner, problems_of, turn_of};

/// A side, its active opponents, and its orders so far.
type Position = (Side, Vec<Character>, Vec<Order>);

fn draft((side, opponents, orders): &Position) -> Draft<'_> {
    let mut draft = Draft::new(side, opponents);
    for order in orders {
        draft.push(order.clone());
    }
    draft
}

pub fn legal_orders((position, actor): (Position, Character)) -> Vec<Order> {
    draft(&position).legal_orders(actor)
}

/// The distinct orders, and each list as places among them. Python then builds each order once.
pub fn legal_lists(position: Position) -> (Vec<Order>, Vec<Vec<u32>>) {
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

pub fn electricity(position: Position) -> u32 {
    draft(&position).electricity()
}

pub fn problems((side, opponents, orders): Position) -> Vec<String> {
    sentences(Draft::new(&side, &opponents).problems(&orders))
}

pub fn loadout_problems((side, loadout): (Side, Loadout)) -> Vec<String> {
    sentences(loadout.objections(&side))
}

/// Reads a list of the course's action tuples: its orders as far as they are known, and its problems.
pub fn read_orders(
    (side, opponents, text): (Side, Vec<Character>, String),
) -> (Vec<Order>, Vec<String>) {
    let read = || -> Result<_, Flaw> {
        let list = Scanner::new(&text)?.literal()?;
        let problems = problems_of(Draft::new(&side, &opponents), list.list("a turn")?);
        let written = turn_of(&list).unwrap_or_default();
        Ok((written.iter().filter_map(|action| action.to_order().0).collect(), sentences(problems)))
    };
    read().unwrap_or_else(|flaw| (Vec::new(), vec![flaw.cause]))
}

/// Each way that the backfires can fall: its chance, and both sides afterwards.
pub fn outcomes(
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

/// Both sides, by player, after the lists of a history.
pub fn replay((mut sides, history): ([Side; 2], Vec<Vec<Deed>>)) -> [Side; 2] {
    for (entry, deeds) in history.iter().enumerate() {
        let [first, second] = &mut sides;
        let (mover, other) = if entry % 2 == 0 { (first, second) } else { (second, first) };
        let orders: Vec<Order> = deeds.iter().map(|deed| deed.order.clone()).collect();
        let mut risks =
            deeds.iter().filter(|deed| deed.order.attack().is_some_and(|used| used.can_backfire));
        play_turn(mover, other, &orders, || risks.next().is_some_and(|deed| deed.backfired));
    }
    sides
}

fn sentences(causes: Vec<impl ToString>) -> Vec<String> {
    causes.iter().map(ToString::to_string).collect()
}
