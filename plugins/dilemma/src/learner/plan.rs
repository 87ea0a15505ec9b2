//! The learner's look ahead against one model.

use agon_sdk::dilemma::Play::{self, Give, Take};
use agon_sdk::dilemma::{Payoffs, Round, Settings};

use super::models::{Candidate, Model};
use crate::classic::{History, give_if};

const HORIZON: u32 = 12;

/// How the learner might go on after the round that it is choosing.
const POLICIES: [fn(Play) -> Play; 3] = [|_| Give, |_| Take, Play::opposite];

pub struct Outlook {
    payoffs: Payoffs,
    their_history: History,
    /// The chance that each later round is played at all.
    survival: Vec<f64>,
}

/// One way that the game may go.
struct Branch {
    chance: f64,
    model: Box<dyn Model>,
    history: History,
    give_chance: f64,
}

impl Outlook {
    pub fn new(settings: &Settings, round: u32, their_history: History) -> Self {
        let (shortest, longest) =
            (settings.rounds - settings.spread, settings.rounds + settings.spread);
        let lengths_reaching = |round: u32| f64::from(longest + 1 - round.max(shortest));
        let survival = (round + 1..=longest.min(round + HORIZON)).map(|later| {
            let no_early_end = (round..later).map(|_| 1.0 - settings.end_chance).product::<f64>();
            no_early_end * lengths_reaching(later) / lengths_reaching(round)
        });
        Self { payoffs: settings.payoffs, their_history, survival: survival.collect() }
    }

    /// How many more points giving now is worth than taking, if this model is the true one.
    pub fn advantage_of_giving(&self, candidate: &Candidate) -> f64 {
        let best = |play| {
            let values = POLICIES.map(|policy| self.value(candidate, play, policy));
            values.into_iter().fold(f64::MIN, f64::max)
        };
        best(Give) - best(Take)
    }

    fn value(&self, candidate: &Candidate, mut play: Play, policy: fn(Play) -> Play) -> f64 {
        let mut branches = vec![Branch {
            chance: 1.0,
            model: candidate.model.fork(),
            history: self.their_history,
            give_chance: candidate.prediction,
        }];
        let mut value = self.expected_pay(&branches, play);
        for survival in &self.survival {
            branches = self.advance(branches, play);
            play = policy(play);
            value += survival * self.expected_pay(&branches, play);
        }
        value
    }

    fn expected_pay(&self, branches: &[Branch], play: Play) -> f64 {
        let gives: f64 = branches.iter().map(|branch| branch.chance * branch.give_chance).sum();
        gives * self.payoffs.pay(play, Give) + (1.0 - gives) * self.payoffs.pay(play, Take)
    }

    /// Every model that uses chance remembers one round, so branches with the same last round merge.
    fn advance(&self, branches: Vec<Branch>, play: Play) -> Vec<Branch> {
        let follow = |gives: bool| {
            let reach =
                |it: &Branch| it.chance * if gives { it.give_chance } else { 1.0 - it.give_chance };
            let from = branches.iter().find(|branch| reach(branch) > 0.0)?;
            let (mut model, mut history) = (from.model.fork(), from.history);
            history.push(Round { mine: give_if(gives), theirs: play });
            let give_chance = model.give_chance(&history, &self.payoffs);
            Some(Branch { chance: branches.iter().map(reach).sum(), model, history, give_chance })
        };
        [true, false].into_iter().filter_map(follow).collect()
    }
}
