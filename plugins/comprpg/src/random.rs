//! The baseline: valid, and no more.

use agon_sdk::comprpg::{Action, Observation, Player};
use agon_sdk::{About, Agent, Context, Setup};

pub struct Random;

impl Agent for Random {
    type Role = Player;

    fn about() -> About {
        About::new("random").author("Agon").description("Gives each character any legal order")
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        seen.random_action(context.random())
    }
}
