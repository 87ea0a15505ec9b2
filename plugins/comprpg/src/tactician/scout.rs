//! Rebuilds the opponent's side from the history.

use agon_sdk::comprpg::{Character, Fighter, Observation, Order, Side, play_turn};

/// The middle of what a draw can give.
const LIKELY_ELECTRICITY: u32 = 45;

/// The characters seen so far, exactly; a guess at the electricity; and no items.
pub fn opponent(seen: &Observation) -> Side {
    let is_mine = |entry: usize| entry % 2 == usize::from(seen.player);
    let mut known = seen.opponents.clone();
    for (entry, deeds) in seen.history.iter().enumerate() {
        for deed in deeds {
            match deed.order {
                _ if is_mine(entry) => known.extend(deed.order.targets()),
                Order::Swap { actor, incoming } => known.extend([actor, incoming]),
                _ => known.push(deed.order.actor()),
            }
        }
    }
    known.sort();
    known.dedup();

    let fresh = |team: Vec<Character>| Side {
        team: team.into_iter().map(Fighter::new).collect(),
        electricity: LIKELY_ELECTRICITY,
        ..Side::default()
    };
    let mut theirs = fresh(known);
    let mut mine = fresh(seen.me.team.iter().map(|fighter| fighter.character).collect());
    for (entry, deeds) in seen.history.iter().enumerate() {
        let orders: Vec<_> = deeds.iter().map(|deed| deed.order.clone()).collect();
        let mut risks =
            deeds.iter().filter(|it| it.order.attack().is_some_and(|it| it.can_backfire));
        let (mover, other) =
            if is_mine(entry) { (&mut mine, &mut theirs) } else { (&mut theirs, &mut mine) };
        play_turn(mover, other, &orders, || risks.next().is_some_and(|deed| deed.backfired));
    }
    theirs.active.clone_from(&seen.opponents);
    // A saved game may have been edited, so that its history no longer explains who stands.
    for fighter in theirs.team.iter_mut().filter(|it| seen.opponents.contains(&it.character)) {
        fighter.health = fighter.health.max(1);
    }
    theirs
}
