//! A whole agent: tit-for-tat.

use agon_sdk::dilemma::{Observation, Play, Player};
use agon_sdk::{About, Agent, Context, Setup};

struct Copycat;

impl Agent for Copycat {
    type Role = Player;
    fn about() -> About {
        About::new("copycat").description("Gives first, then copies the opponent")
    }
    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }
    fn act(&mut self, seen: &Observation, _: &mut Context) -> Play {
        seen.last.map_or(Play::Give, |last| last.theirs)
    }
}
agon_sdk::export!(Copycat);
