//! Deterministic strategies that keep state of their own.

use agon_sdk::dilemma::Play::{self, Give, Take};
use agon_sdk::dilemma::Round;

use crate::classic::{Deterministic, History, give_if};

/// A run of takes and then two gives, during which the opponent is ignored.
#[derive(Clone, Default)]
struct Punishment {
    rounds_left: u32,
}

impl Punishment {
    const CALM_ROUNDS: u32 = 2;

    fn play(&mut self, history: &History, takes: u32) -> Play {
        if self.rounds_left == 0 && history.copy() == Take {
            self.rounds_left = takes + Self::CALM_ROUNDS;
        }
        let play = give_if(self.rounds_left <= Self::CALM_ROUNDS);
        self.rounds_left = self.rounds_left.saturating_sub(1);
        play
    }
}

#[derive(Clone, Default)]
pub struct SoftGrudger(Punishment);

impl Deterministic for SoftGrudger {
    const NAME: &str = "soft-grudger";
    const RULE: &str = "Answers a take with four takes and two gives";

    fn play(&mut self, history: &History) -> Play {
        self.0.play(history, 4)
    }
}

#[derive(Clone, Default)]
pub struct Gradual(Punishment);

impl Deterministic for Gradual {
    const NAME: &str = "gradual";
    const RULE: &str = "Answers a take with one for each so far, and two gives";

    fn play(&mut self, history: &History) -> Play {
        self.0.play(history, history.their_takes)
    }
}

#[derive(Clone, Default)]
pub struct OmegaTft {
    stuck: u32,
    erratic: i64,
}

impl Deterministic for OmegaTft {
    const NAME: &str = "omega-tft";
    const RULE: &str = "Copies, but breaks deadlocks and gives up on erratic opponents";

    fn play(&mut self, history: &History) -> Play {
        let (Some(last), Some(before)) = (history.last, history.before_last) else {
            return history.copy();
        };
        if self.stuck >= 3 {
            self.stuck = (self.stuck + 1) % 5;
            return Give;
        }
        let switched = last.theirs != before.theirs;
        self.erratic += i64::from(switched) + i64::from(last.mine != last.theirs)
            - i64::from(history.recent_takes() == [false, false]);
        if self.erratic >= 8 {
            return Take;
        }
        self.stuck = if switched { self.stuck + 1 } else { 0 };
        last.theirs
    }
}

#[derive(Clone, Default)]
pub struct ContriteTitForTat {
    sorry: bool,
    chose: Option<Play>,
}

impl Deterministic for ContriteTitForTat {
    const NAME: &str = "contrite-tit-for-tat";
    const RULE: &str = "Copies, but accepts punishment for a take that noise caused";

    fn play(&mut self, history: &History) -> Play {
        let play = if self.sorry && history.last.is_some_and(|round| round.mine == Give) {
            self.sorry = false;
            Give
        } else {
            let wronged_them = history.last == Some(Round { mine: Take, theirs: Give });
            self.sorry |= wronged_them && self.chose == Some(Give);
            history.copy()
        };
        self.chose = Some(play);
        play
    }
}
