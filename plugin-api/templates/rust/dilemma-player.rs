//! An agent for the prisoner's dilemma. It gives until its patience runs out.

use agon_sdk::dilemma::{Observation, Play, Player};
use agon_sdk::{About, Agent, Context, Param, Setup};

struct Bot {
    patience: u32,
    /// How often the opponent has taken in this game.
    takes: u32,
}

impl Agent for Bot {
    type Role = Player;

    fn about() -> About {
        About::new("my-agent")
            .description("Gives until its patience runs out")
            .param(Param::integer("patience", 3, 1..=100, "The takes that end its giving"))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { patience: setup.param("patience"), takes: 0 }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Play {
        match seen.last {
            None => self.takes = 0,
            Some(last) if last.theirs == Play::Take => self.takes += 1,
            Some(_) => {}
        }
        context.watch("takes", self.takes);
        if self.takes < self.patience { Play::Give } else { Play::Take }
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::dilemma::Round;
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_takes_once_its_patience_runs_out() {
        let mut bot = Trial::new().agent_with::<Bot>(&[("patience", "1")]);
        assert_eq!(bot.act(&Observation { game: 1, round: 1, last: None }), Play::Give);
        let last = Some(Round { mine: Play::Give, theirs: Play::Take });
        assert_eq!(bot.act(&Observation { game: 1, round: 2, last }), Play::Take);
    }
}
