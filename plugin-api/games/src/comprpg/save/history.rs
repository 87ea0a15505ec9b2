//! Reads a save file's history, and the `#` lines that add to it.

use super::figures::{damage, number};
use super::layout::Layout;
use super::{BACKFIRES, DAMAGE_DEALT, INVALID_LISTS, STARTING_ELECTRICITY, Saved};
use crate::comprpg::protocol::{
    ACTIVE_PLACES, Deed, Fighter, INVALID_LISTS_TO_FORFEIT, MOST_TURNS, Order, Side,
};
use crate::comprpg::text::{Flaw, Literal, Written, turn_of};
use crate::comprpg::{Battle, battle};

pub(super) fn read(sides: [Side; 2], turns: &[Literal], layout: &Layout) -> Result<Saved, Flaw> {
    if let Some(extra) = turns.get(2 * MOST_TURNS as usize) {
        return Err(extra.flaw(format!("a game ends after {MOST_TURNS} turns each")));
    }
    // Playing the history again from full health gives the damage, where no `#` line does.
    let mut rerun = Battle { sides: sides.clone(), history: Vec::new() };
    for fighter in rerun.sides.iter_mut().flat_map(|side| &mut side.team) {
        *fighter = Fighter::new(fighter.character);
    }
    let mut written = Vec::new();
    for turn in turns {
        let actions = turn_of(turn)?;
        let orders = orders_of(&actions, &sides, rerun.mover()).map_err(|it| turn.flaw(it))?;
        rerun.play_with(&orders, || false);
        written.push(actions);
    }
    let mut battle = Battle { sides, history: rerun.history };
    for player in 0..2 {
        battle.sides[player].starting_electricity = likely_starting_electricity(&battle, player);
    }
    apply_notes(&mut battle, layout)?;
    Ok(Saved { battle, written })
}

fn orders_of(actions: &[Written], sides: &[Side; 2], player: usize) -> Result<Vec<Order>, String> {
    if actions.len() > ACTIVE_PLACES {
        return Err(format!("a turn has at most {ACTIVE_PLACES} actions, not {}", actions.len()));
    }
    let mut orders: Vec<Order> = Vec::new();
    for action in actions {
        let order = match action.to_order() {
            (Some(order), causes) if causes.is_empty() => order,
            (_, causes) => return Err(causes.into_iter().next().unwrap_or_default()),
        };
        let mut named = vec![(order.actor(), player)];
        named.extend(order.targets().iter().map(|&target| (target, 1 - player)));
        if let Order::Swap { incoming, .. } = order {
            named.push((incoming, player));
        }
        if let Some((who, owner)) = named.iter().find(|it| sides[it.1].fighter(it.0).is_none()) {
            return Err(format!("this is player {player}'s turn, and player {owner} has no {who}"));
        } else if orders.iter().any(|earlier| earlier.actor() == order.actor()) {
            return Err(format!("{} acts twice in one turn", order.actor()));
        } else if order.targets().len() > ACTIVE_PLACES {
            return Err(format!("an attack has at most {ACTIVE_PLACES} targets"));
        }
        orders.push(order);
    }
    Ok(orders)
}

/// What is left, with the history's spending undone, kept within what a draw can give.
fn likely_starting_electricity(battle: &Battle, player: usize) -> u32 {
    let deeds = battle.history.iter().skip(player).step_by(2).flatten();
    let spent: i32 = deeds.map(|it| it.order.cost() as i32 - it.order.charge() as i32).sum();
    let (least, most) = battle::STARTING_ELECTRICITY.into_inner();
    (battle.sides[player].electricity as i32 + spent).clamp(least, most) as u32
}

fn apply_notes(battle: &mut Battle, layout: &Layout) -> Result<(), Flaw> {
    let note = |label: &str, length: usize, one_for: &str| {
        let Some(note) = layout.note(label) else { return Ok(&[][..]) };
        match note.list(&format!("`{label}`"))? {
            list if list.len() == length => Ok(list),
            list => Err(note.flaw(format!(
                "`{label}` needs one number for each {one_for}: {length}, not {}",
                list.len()
            ))),
        }
    };
    for (side, value) in battle.sides.iter_mut().zip(note(STARTING_ELECTRICITY, 2, "player")?) {
        side.starting_electricity = number(value, "the starting electricity")?;
    }
    for (side, value) in battle.sides.iter_mut().zip(note(INVALID_LISTS, 2, "player")?) {
        side.invalid_lists = number(value, "a count of invalid lists")?;
        if side.invalid_lists > INVALID_LISTS_TO_FORFEIT {
            return Err(value.flaw(format!("{INVALID_LISTS_TO_FORFEIT} invalid lists end a game")));
        }
    }

    let deeds = battle.history.iter_mut().flatten();
    let hits: Vec<&mut u32> = deeds.flat_map(|deed| &mut deed.dealt).collect();
    let dealt = note(DAMAGE_DEALT, hits.len(), "target in the history")?;
    for (hit, value) in hits.into_iter().zip(dealt) {
        *hit = damage(value, "the damage dealt")?;
    }
    let risks: Vec<&mut Deed> =
        battle.history.iter_mut().flatten().filter(|it| is_risky(it)).collect();
    let backfires = note(BACKFIRES, risks.len(), "attack that can backfire")?;
    for (deed, value) in risks.into_iter().zip(backfires) {
        deed.backfired = value.flag("a backfire")?;
    }
    Ok(())
}

pub(super) fn is_risky(deed: &Deed) -> bool {
    deed.order.attack().is_some_and(|attack| attack.can_backfire)
}
