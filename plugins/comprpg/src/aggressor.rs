//! The best damage that it can afford, every turn.

use std::cmp::Reverse;

use agon_sdk::comprpg::{Action, Character, Item, Observation, Order, Phase, Player};
use agon_sdk::{About, Agent, Context, Setup};

use crate::setup;

pub struct Aggressor;

impl Agent for Aggressor {
    type Role = Player;

    fn about() -> About {
        About::new("aggressor").author("Agon").description("Deals the best damage it can afford")
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        if seen.phase == Phase::Setup {
            let wishes = [Item::UsbCCharger, Item::UsbCCharger, Item::BackupBattery];
            return setup::choose(&seen.me, hardest_blow, &wishes);
        }
        let total = |list: &[Order], of: fn(&Order) -> u32| list.iter().map(of).sum::<u32>();
        // Recharging wins only where a character would otherwise stand idle.
        let best = seen.draft().legal_lists().into_iter().max_by_key(|list| {
            let (cost, charge) = (total(list, Order::cost), total(list, Order::charge));
            (total(list, damage), charge, Reverse(cost), Reverse(list.len()))
        });
        let best = best.unwrap_or_default();
        context.watch("damage", total(&best, damage));
        Action::Turn(best)
    }
}

pub fn damage(order: &Order) -> u32 {
    order.attack().map_or(0, |attack| attack.damage * order.targets().len() as u32)
}

fn hardest_blow(character: Character) -> u32 {
    character.attacks().iter().map(|it| it.damage * it.most_targets).max().unwrap_or(0)
}
