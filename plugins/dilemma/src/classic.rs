//! What the classic strategies share: a history, and a memory that is cleared for each game.

use agon_sdk::dilemma::{Observation, Payoffs, Play, Player, Round};
use agon_sdk::{About, Agent, Context, Setup};

/// A strategy that knows only the current game.
pub trait Strategy: Clone + Default + 'static {
    const NAME: &str;
    const RULE: &str;

    /// The chance of giving in the next round. It is called exactly once a round.
    fn give_chance(&mut self, history: &History, payoffs: &Payoffs) -> f64;
}

/// A strategy that uses no chance.
pub trait Deterministic: Clone + Default + 'static {
    const NAME: &str;
    const RULE: &str;

    fn play(&mut self, history: &History) -> Play;
}

impl<D: Deterministic> Strategy for D {
    const NAME: &str = <D as Deterministic>::NAME;
    const RULE: &str = <D as Deterministic>::RULE;

    fn give_chance(&mut self, history: &History, _: &Payoffs) -> f64 {
        if self.play(history) == Play::Give { 1.0 } else { 0.0 }
    }
}

/// All that the classic strategies look at in the current game.
#[derive(Clone, Copy, Debug, Default)]
pub struct History {
    /// Rounds played.
    pub rounds: u32,
    pub their_takes: u32,
    /// The opponent's plays in rounds 1 to 3.
    pub their_opening: [Option<Play>; 3],
    pub last: Option<Round>,
    pub before_last: Option<Round>,
}

impl History {
    pub fn push(&mut self, round: Round) {
        if let Some(slot) = self.their_opening.get_mut(self.rounds as usize) {
            *slot = Some(round.theirs);
        }
        self.rounds += 1;
        self.their_takes += u32::from(round.theirs == Play::Take);
        self.before_last = self.last.replace(round);
    }

    /// The opponent's previous play, or `Give` in round 1.
    pub fn copy(&self) -> Play {
        self.last.map_or(Play::Give, |round| round.theirs)
    }

    /// Whether the opponent took in the previous round, and in the one before it.
    pub fn recent_takes(&self) -> [bool; 2] {
        [self.last, self.before_last].map(|it| it.is_some_and(|round| round.theirs == Play::Take))
    }
}

pub fn give_if(condition: bool) -> Play {
    if condition { Play::Give } else { Play::Take }
}

/// Makes an agent of a strategy.
pub struct Classic<S> {
    strategy: S,
    history: History,
    payoffs: Payoffs,
}

impl<S: Strategy> Agent for Classic<S> {
    type Role = Player;

    fn about() -> About {
        About::new(S::NAME).author("Agon").description(S::RULE)
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self {
            strategy: S::default(),
            history: History::default(),
            payoffs: setup.settings.payoffs,
        }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Play {
        match seen.last {
            Some(round) => self.history.push(round),
            None => (self.strategy, self.history) = Default::default(),
        }
        let chance = self.strategy.give_chance(&self.history, &self.payoffs);
        context.watch("their takes", self.history.their_takes);
        context.watch("chance to give", format_args!("{:.0}%", chance * 100.0));
        give_if(context.random().chance(chance))
    }
}
