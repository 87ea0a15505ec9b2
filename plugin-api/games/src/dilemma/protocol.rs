//! The iterated prisoner's dilemma: what an agent is told, and what it answers.

use serde::{Deserialize, Serialize};

use crate::{Role, Values};

/// The dilemma's only role.
#[derive(Clone, Copy, Debug)]
pub struct Player;

impl Role for Player {
    type Game = super::Dilemma;
    type Settings = Settings;
    type Observation = Observation;
    type Action = Play;

    const NAME: &'static str = "player";

    fn settings(values: &Values) -> Settings {
        let payoffs: String = values.get("payoffs");
        let mut payoffs = payoffs.split(',').map(|number| number.trim().parse().unwrap_or(0.0));
        let [reward, sucker, temptation, punishment] =
            std::array::from_fn(|_| payoffs.next().unwrap_or(0.0));
        Settings {
            games: values.get("games"),
            rounds: values.get("rounds"),
            spread: values.get("spread"),
            noise: values.get("noise"),
            end_chance: values.get("end-chance"),
            payoffs: Payoffs { reward, sucker, temptation, punishment },
        }
    }
}

/// One seat's choice in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Play {
    /// Cooperate: at the default payoffs, the other gains 2.
    Give,
    /// Defect: at the default payoffs, gain 1 yourself.
    Take,
}

impl Play {
    pub fn opposite(self) -> Self {
        match self {
            Self::Give => Self::Take,
            Self::Take => Self::Give,
        }
    }
}

/// Both plays of a round, as they came out after noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub mine: Play,
    pub theirs: Play,
}

/// Shown before each round. After a game's last round it comes once more, as a notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observation {
    /// The game of the match, from 1.
    pub game: u32,
    /// The round to play, from 1. In a notice, one more than the game's length.
    pub round: u32,
    /// The previous round of this game. `None` means that a game is starting.
    pub last: Option<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    pub games: u32,
    /// A game has `rounds` ± `spread` rounds, uniformly.
    pub rounds: u32,
    pub spread: u32,
    /// The chance that a play is flipped.
    pub noise: f64,
    /// The chance after each round that the game ends early.
    pub end_chance: f64,
    pub payoffs: Payoffs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payoffs {
    /// For each, when both give.
    pub reward: f64,
    /// For the one who gives alone.
    pub sucker: f64,
    /// For the one who takes alone.
    pub temptation: f64,
    /// For each, when both take.
    pub punishment: f64,
}

impl Payoffs {
    /// What a round pays the seat that played `mine`.
    pub fn pay(&self, mine: Play, theirs: Play) -> f64 {
        match (mine, theirs) {
            (Play::Give, Play::Give) => self.reward,
            (Play::Give, Play::Take) => self.sucker,
            (Play::Take, Play::Give) => self.temptation,
            (Play::Take, Play::Take) => self.punishment,
        }
    }
}
