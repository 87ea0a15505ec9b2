//! An agent that works out which strategy it faces, and plans against it up to the likely end.
//!
//! It keeps a belief over models of the opponent: the classic strategies, and one that learns the
//! opponent's habits from counts. The belief lasts for the match. Each round it tries both plays
//! against each likely model, follows them with the best of a few simple policies, and weighs
//! every future round by the chance that the game lasts that long.

mod models;
mod plan;

use agon_sdk::dilemma::{Observation, Play, Player, Round, Settings};
use agon_sdk::{About, Agent, Context, Setup};

use crate::classic::{History, give_if};
use models::Candidate;

/// Less likely models are not planned against.
const WORTH_PLANNING: f64 = 0.02;
/// How much more a possible gain from taking counts, for each game that is still to come.
const CURIOSITY: f64 = 0.5;
const MOST_GAMES_AHEAD: u32 = 4;

pub struct Learner {
    settings: Settings,
    candidates: Vec<Candidate>,
    /// The game as the opponent sees it.
    their_history: History,
}

impl Learner {
    fn learn(&mut self, seen: &Observation) {
        let Some(Round { mine, theirs }) = seen.last else {
            self.their_history = History::default();
            self.candidates.iter_mut().for_each(Candidate::start_game);
            return;
        };
        for candidate in &mut self.candidates {
            candidate.update(&self.their_history, theirs, self.settings.noise);
        }
        self.their_history.push(Round { mine: theirs, theirs: mine });
        models::normalize(&mut self.candidates);
    }

    fn likeliest(&self) -> Option<&Candidate> {
        self.candidates.iter().max_by(|a, b| a.belief.total_cmp(&b.belief))
    }
}

impl Agent for Learner {
    type Role = Player;

    fn about() -> About {
        About::new("learner")
            .author("Agon")
            .description("Models the opponent across games, and uses the likely end of a game")
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self {
            settings: setup.settings,
            candidates: models::all(),
            their_history: History::default(),
        }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Play {
        self.learn(seen);
        for candidate in &mut self.candidates {
            candidate.predict(&self.their_history, &self.settings.payoffs);
        }
        let outlook = plan::Outlook::new(&self.settings, seen.round, self.their_history);
        let likely = self.candidates.iter().filter(|it| it.belief >= WORTH_PLANNING);
        let gains: Vec<f64> =
            likely.map(|it| it.belief * outlook.advantage_of_giving(it)).collect();
        // Only a take tells a pushover from one that hits back. Finding out is worth more, the more
        // the models that want a take have to gain and the more of the match is left.
        let left = self.settings.games.saturating_sub(seen.game).min(MOST_GAMES_AHEAD);
        let curiosity = 1.0 + CURIOSITY * f64::from(left);
        let weigh = |&gain: &f64| if gain < 0.0 { gain * curiosity } else { gain };
        let advantage: f64 = gains.iter().map(weigh).sum();

        if let Some(best) = self.likeliest() {
            context.watch("best guess", best.model.name());
            context.watch("confidence", format_args!("{:.0}%", best.belief * 100.0));
        }
        context.watch("gain by giving", format_args!("{advantage:+.2}"));
        give_if(advantage >= 0.0)
    }

    fn notice(&mut self, seen: &Observation, context: &mut Context) {
        self.learn(seen);
        if let Some(best) = self.likeliest() {
            let (name, percent) = (best.model.name(), best.belief * 100.0);
            context.log(format_args!("game {}: {name}, {percent:.0}%", seen.game));
        }
    }
}

#[cfg(test)]
mod tests {
    use agon_sdk::testing::Trial;

    use super::*;
    use crate::{Classic, Cooperator, SEATERS, TitForTat};

    #[test]
    fn it_tops_a_round_robin_of_the_bundled_agents() {
        for seed in 9000..9003 {
            let mut totals = vec![0.0; SEATERS.len()];
            for first in 0..SEATERS.len() {
                for second in 0..first {
                    let trial = Trial::new().seed(seed * 1000 + (first * 30 + second) as u128);
                    let scores = SEATERS[second](SEATERS[first](trial)).play().scores;
                    totals[first] += scores[0];
                    totals[second] += scores[1];
                }
            }
            assert!(totals[1..].iter().all(|&other| other < totals[0]), "{seed}: {totals:?}");
        }
    }

    #[test]
    fn it_exploits_a_pushover_but_not_one_that_hits_back() {
        let learner = Trial::new().seat::<Learner>();
        assert!(learner.clone().seat::<Classic<Cooperator>>().play().scores[0] > 2.6);
        assert!(learner.seat::<Classic<TitForTat>>().play().scores[0] > 1.95);
    }
}
