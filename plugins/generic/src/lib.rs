//! The bundled agents that play any game from a file.

mod mcts;

use agon_games::package::ANY_GAME;
use agon_sdk::game::{Player, State};
use agon_sdk::{About, Agent, Context, Setup};

struct Random;

impl Agent for Random {
    type Role = Player;

    fn about() -> About {
        About::new("random").game(ANY_GAME).description("Makes any legal move, each as likely")
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }

    fn act(&mut self, state: &State, context: &mut Context) -> usize {
        context.random().below(state.move_count())
    }
}

agon_sdk::export!(Random, mcts::Mcts);
