//! A dungeon player that only judges states. The SDK's search tries every action and every roll of
//! the dice, and plays the action whose states are best on average.

use agon_sdk::dungeon::{Player, State, TunableHeuristic, TunableSearch};
use agon_sdk::{About, Param, Setup};

struct Bot {
    growth: f64,
    aggression: f64,
}

impl TunableHeuristic for Bot {
    fn about() -> About {
        About::new("my-agent")
            .description("Weighs its health against its growth and its rivals' wounds")
            .param(Param::number("growth", 1.0, 0.0..=10.0, "A point of growth, in health"))
            .param(Param::number("aggression", 1.0, 0.0..=3.0, "A rival's wound, in health"))
    }

    fn new(setup: &Setup<Player>) -> Self {
        Self { growth: setup.param("growth"), aggression: setup.param("aggression") }
    }

    /// How good this state is for `state.me`. Higher is better.
    fn benefit(&self, state: &State) -> f64 {
        let me = state.mine();
        if !me.is_alive() {
            return -1000.0;
        }
        let grown = f64::from(me.strength + me.intelligence + me.base);
        let rivals_health: i32 = state.rivals().map(|(_, rival)| rival.health).sum();
        f64::from(me.health) + self.growth * grown - self.aggression * f64::from(rivals_health)
    }
}

agon_sdk::export!(TunableSearch<Bot>);

#[cfg(test)]
mod tests {
    use agon_sdk::dungeon::{Action, Observation};
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_risks_no_battle_when_nearly_out() {
        let mut bot = Trial::new().agent::<TunableSearch<Bot>>();
        let mut seen = Observation { game: 1, state: State::new(0, 2), recent: Vec::new() };
        seen.state.players[0].health = 1;
        assert!(!matches!(bot.act(&seen), Action::Attack(_)));
    }
}
