//! Picking and shopping by preference.

use std::cmp::Reverse;

use agon_sdk::comprpg::{ACTIVE_PLACES, Action, Character, Item, Loadout, Side};

/// Starts the two of most merit, and buys down the list whatever the money still covers.
pub fn choose(side: &Side, merit: impl Fn(Character) -> u32, wishes: &[Item]) -> Action {
    let mut active: Vec<_> = side.team.iter().map(|fighter| fighter.character).collect();
    active.sort_by_key(|&character| Reverse(merit(character)));
    active.truncate(ACTIVE_PLACES);
    let mut loadout = Loadout { active, items: Vec::new() };
    for &item in wishes {
        if loadout.price() + item.price() <= side.money {
            loadout.items.push(item);
        }
    }
    Action::Setup(loadout)
}
