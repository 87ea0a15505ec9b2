//! Partners that know each other by an opening, so that followers can feed a leader.

use agon_sdk::dilemma::Play::{self, Give, Take};
use agon_sdk::dilemma::{Observation, Player};
use agon_sdk::{About, Agent, Context, Param, Setup};

/// No classic strategy opens like this against it.
const HANDSHAKE: [Play; 5] = [Give, Take, Take, Give, Take];

pub struct Coalition {
    leader: bool,
    /// How much of the handshake the opponent has matched. It is shown once in a match.
    matched: usize,
    stranger: bool,
}

impl Coalition {
    fn listen(&mut self, seen: &Observation, context: &mut Context) {
        let (Some(last), Some(&expected)) = (seen.last, HANDSHAKE.get(self.matched)) else {
            return;
        };
        if self.stranger {
            return;
        }
        self.stranger = last.theirs != expected;
        self.matched += usize::from(!self.stranger);
        if self.stranger {
            context.log("no handshake: a stranger");
        } else if self.matched == HANDSHAKE.len() {
            context.log("handshake complete: a partner");
        }
    }
}

impl Agent for Coalition {
    type Role = Player;

    fn about() -> About {
        let help = "A leader takes from its partners; a follower feeds them and starves strangers";
        About::new("coalition")
            .author("Agon")
            .description("Knows its partners by a handshake, and plays as leader or follower")
            .param(Param::choice("role", &["leader", "follower"], help))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { leader: setup.param::<String>("role") == "leader", matched: 0, stranger: false }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Play {
        self.listen(seen, context);
        let copy = seen.last.map_or(Give, |last| last.theirs);
        let (opponent, play) = match (self.stranger, HANDSHAKE.get(self.matched)) {
            (true, _) => ("stranger", if self.leader { copy } else { Take }),
            (false, Some(&play)) => ("unknown", play),
            (false, None) => ("partner", if self.leader { Take } else { Give }),
        };
        context.watch("opponent", opponent);
        play
    }

    fn notice(&mut self, seen: &Observation, context: &mut Context) {
        self.listen(seen, context);
    }
}

#[cfg(test)]
mod tests {
    use agon_sdk::dilemma::Round;
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn a_follower_feeds_its_leader_after_the_handshake() {
        let trial = Trial::new().set("games", 2).set("rounds", 10).set("spread", 0);
        let played =
            trial.seat::<Coalition>().seat_with::<Coalition>(&[("role", "follower")]).play();
        assert_eq!(played.scores, [(7.0 + 15.0 * 3.0) / 20.0, 7.0 / 20.0]);
    }

    #[test]
    fn a_follower_starves_a_stranger_and_says_so() {
        let mut follower = Trial::new().agent_with::<Coalition>(&[("role", "follower")]);
        assert_eq!(follower.act(&Observation { game: 1, round: 1, last: None }), Give);
        let last = Some(Round { mine: Give, theirs: Take });
        assert_eq!(follower.act(&Observation { game: 1, round: 2, last }), Take);
        assert_eq!(follower.act(&Observation { game: 2, round: 1, last: None }), Take);
        assert_eq!(follower.watched("opponent").as_deref(), Some("stranger"));
        assert_eq!(follower.log(), ["no handshake: a stranger"]);
    }
}
