//! Keeps its team alive: heals the hurt, benches the dying, and shields whoever is weaker.

use std::cmp::Reverse;

use agon_sdk::comprpg::{
    Action, Benefit, Character, Fighter, Item, Observation, Order, Phase, Player,
};
use agon_sdk::{About, Agent, Context, Setup};

use crate::{aggressor, setup};

/// At or below this health, a character may not survive the next turn.
const DANGER: u32 = 8;

pub struct Guardian;

impl Agent for Guardian {
    type Role = Player;

    fn about() -> About {
        About::new("guardian")
            .author("Agon")
            .description("Defends, heals and swaps, and strikes with whoever is safe")
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        if seen.phase == Phase::Setup {
            let wishes = [Item::ScreenRepairKit, Item::RebootInSafeMode, Item::DebuggingTool];
            return setup::choose(&seen.me, Character::starting_health, &wishes);
        }
        let mut fighters: Vec<_> = seen.me.active_fighters().collect();
        fighters.sort_by_key(|fighter| fighter.health);
        let mut draft = seen.draft();
        for (place, fighter) in fighters.iter().enumerate() {
            // One character always attacks, or the game would run to the turn limit.
            let may_shield = place + 1 < fighters.len();
            let orders = draft.legal_orders(fighter.character).into_iter();
            let rank =
                |order: &Order| (urgency(seen, fighter, may_shield, order), Reverse(order.cost()));
            if let Some(order) = orders.max_by_key(rank) {
                context.watch(fighter.character.name(), order.name());
                draft.push(order);
            }
        }
        Action::Turn(draft.into_orders())
    }
}

/// A tier, and then a size within the tier.
fn urgency(seen: &Observation, fighter: &Fighter, may_shield: bool, order: &Order) -> (u8, u32) {
    let wounds = fighter.character.starting_health().saturating_sub(fighter.health);
    let should_shield = may_shield && wounds > 0;
    match *order {
        Order::Swap { incoming, .. } => match seen.me.fighter(incoming) {
            Some(relief) if fighter.health <= DANGER && relief.health > DANGER => {
                (5, relief.health)
            }
            _ => (0, 0),
        },
        Order::Use { item, .. } => match item.benefit() {
            Benefit::Health(amount) if amount <= wounds => (4, amount),
            Benefit::Guard(_) if should_shield && fighter.guard.is_none() => (3, 0),
            _ => (0, 0),
        },
        Order::Defend { .. } if should_shield => (2, order.defence().map_or(0, |it| it.protection)),
        Order::Defend { .. } => (0, 1),
        Order::Attack { .. } => (1, aggressor::damage(order)),
    }
}
