//! An agent for a game from a file. It makes a move that wins at once if it sees one.

use agon_sdk::game::{Player, State};
use agon_sdk::{About, Agent, Context, Setup};

struct Bot;

impl Agent for Bot {
    type Role = Player;

    fn about() -> About {
        About::new("my-agent")
            .game("my-game")
            .description("Makes a move that wins at once if it sees one, and otherwise any move")
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }

    /// `state.view()` is what the game shows you. Answer with a place in `state.moves()`, from 0.
    fn act(&mut self, state: &State, context: &mut Context) -> usize {
        context.watch("legal moves", state.move_count());
        if state.can_look_ahead() && state.to_move() == [state.seat()] {
            for index in 0..state.move_count() {
                let after = state.after(index);
                let mine = after.scores()[state.seat()];
                if after.is_over() && after.scores().iter().all(|&score| score <= mine) {
                    return index;
                }
            }
        }
        context.random().below(state.move_count())
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::game::json;
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_makes_a_legal_move() {
        let state = State::example(json!({}), &[json!("left"), json!("right")]);
        assert!(Trial::new().agent::<Bot>().act(&state) < 2);
    }
}
