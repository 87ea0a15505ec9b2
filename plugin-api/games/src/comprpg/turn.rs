//! What a list of orders does.

use super::protocol::{BACKFIRE_DAMAGE, Benefit, Character, Deed, Effect, Fighter, Order, Side};

/// Plays one turn of `mine` against `theirs`, from the lapse of old protection to the running down
/// of effects. `backfires` is asked once for each attack that can backfire.
///
/// It does not check the orders: [`Draft`](super::protocol::Draft) does. A side may be a guess
/// with fewer than five characters.
pub fn play_turn(
    mine: &mut Side,
    theirs: &mut Side,
    orders: &[Order],
    mut backfires: impl FnMut() -> bool,
) -> Vec<Deed> {
    for fighter in &mut mine.team {
        fighter.protection = fighter.guard.map_or(0, |guard| guard.amount);
    }
    let deeds = orders.iter().map(|order| carry_out(mine, theirs, order, &mut backfires)).collect();
    for fighter in &mut mine.team {
        fighter.boost = fighter.boost.and_then(run_down);
        fighter.guard = fighter.guard.and_then(run_down);
    }
    deeds
}

fn run_down(effect: Effect) -> Option<Effect> {
    (effect.turns > 1).then(|| Effect { turns: effect.turns - 1, ..effect })
}

fn carry_out(
    mine: &mut Side,
    theirs: &mut Side,
    order: &Order,
    backfires: &mut impl FnMut() -> bool,
) -> Deed {
    let mut deed = Deed { order: order.clone(), dealt: Vec::new(), backfired: false };
    mine.electricity = (mine.electricity + order.charge()).saturating_sub(order.cost());
    let Some(actor) = mine.fighter_mut(order.actor()) else { return deed };
    match order {
        Order::Attack { targets, .. } => {
            let Some(attack) = order.attack() else { return deed };
            let damage = actor.damage_of(attack);
            deed.dealt = targets.iter().map(|&target| hit(theirs, target, damage)).collect();
            deed.backfired = attack.can_backfire && backfires();
            if deed.backfired {
                wound(mine, order.actor(), BACKFIRE_DAMAGE);
            }
        }
        Order::Defend { .. } => actor.protection += order.defence().map_or(0, |it| it.protection),
        Order::Use { item, .. } => {
            benefit(actor, item.benefit());
            if let Some(at) = mine.items.iter().position(|owned| owned == item) {
                mine.items.remove(at);
            }
        }
        Order::Swap { actor, incoming } => {
            if let Some(place) = mine.active.iter_mut().find(|active| *active == actor) {
                *place = *incoming;
            }
        }
    }
    deed
}

fn benefit(user: &mut Fighter, benefit: Benefit) {
    match benefit {
        Benefit::Health(amount) => user.health += amount,
        Benefit::Electricity(_) => {}
        Benefit::Boost(effect) => user.boost = Some(effect),
        // Its one action is this, so all of its protection is from a guard that is now replaced.
        Benefit::Guard(effect) => (user.guard, user.protection) = (Some(effect), effect.amount),
    }
}

/// Returns the health lost.
fn hit(side: &mut Side, target: Character, damage: u32) -> u32 {
    let Some(fighter) = side.fighter_mut(target) else { return 0 };
    let absorbed = fighter.protection.min(damage);
    fighter.protection -= absorbed;
    wound(side, target, damage - absorbed)
}

fn wound(side: &mut Side, character: Character, damage: u32) -> u32 {
    let Some(fighter) = side.fighter_mut(character) else { return 0 };
    let lost = fighter.health.min(damage);
    fighter.health -= lost;
    if fighter.is_defeated() {
        *fighter = Fighter { health: 0, ..Fighter::new(character) };
        side.active.retain(|&active| active != character);
    }
    lost
}
