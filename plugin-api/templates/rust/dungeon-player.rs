//! A dungeon player. It rests when hurt, and otherwise trains or attacks the weakest rival.

use agon_sdk::dungeon::{Action, Observation, Player};
use agon_sdk::{About, Agent, Context, Param, Setup};

struct Bot {
    rest_below: i32,
}

impl Agent for Bot {
    type Role = Player;

    fn about() -> About {
        About::new("my-agent")
            .description("Rests when hurt, and otherwise trains or attacks")
            .param(Param::integer("rest-below", 8, 0..=20, "It rests with less health than this"))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { rest_below: setup.param("rest-below") }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        if seen.state.mine().health < self.rest_below {
            context.log("resting");
            return Action::Rest;
        }
        match seen.state.rivals().min_by_key(|(_, stats)| stats.health) {
            Some((weakest, _)) if context.random().chance(0.5) => Action::Attack(weakest),
            _ => Action::Train,
        }
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::dungeon::State;
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_rests_only_when_hurt() {
        let mut bot = Trial::new().agent::<Bot>();
        let mut seen = Observation { game: 1, state: State::new(0, 2), recent: Vec::new() };
        assert_ne!(bot.act(&seen), Action::Rest);
        seen.state.players[0].health = 3;
        assert_eq!(bot.act(&seen), Action::Rest);
    }
}
