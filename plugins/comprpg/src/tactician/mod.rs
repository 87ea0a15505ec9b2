//! Searches ahead with the game's own rules, against what the history reveals of the opponent.

mod scout;
mod search;
mod worth;

use agon_sdk::comprpg::{Action, Item, Observation, Phase, Player};
use agon_sdk::{About, Agent, Context, Param, Setup};

use crate::setup;

pub struct Tactician {
    depth: u32,
}

impl Agent for Tactician {
    type Role = Player;

    fn about() -> About {
        About::new("tactician")
            .author("Agon")
            .description("Works out the opponent's health from the history, and searches ahead")
            .param(Param::integer("depth", 3, 1..=5, "Lists to look ahead, its own included"))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { depth: setup.param("depth") }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        if seen.phase == Phase::Setup {
            let wishes = [Item::ScreenRepairKit, Item::UsbCCharger, Item::RamBoost, Item::RamBoost];
            return setup::choose(&seen.me, worth::as_starter, &wishes);
        }
        let opponent = scout::opponent(seen);
        for fighter in opponent.active_fighters() {
            context.watch(fighter.character.name(), format_args!("{} health", fighter.health));
        }
        context.watch("their electricity", format_args!("about {}", opponent.electricity));
        let (outlook, orders) = search::best(&seen.me, &opponent, self.depth);
        context.watch("outlook", format_args!("{outlook:+.1}"));
        Action::Turn(orders)
    }
}

#[cfg(test)]
pub use scout::opponent;
