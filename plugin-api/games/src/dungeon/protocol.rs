//! Dungeon: what an agent is told, what it answers, and the exact odds to plan with.

use serde::{Deserialize, Serialize};

use crate::{Role, Values};

/// A game ends after this many rounds.
pub const ROUNDS: u32 = 50;
pub const MAX_HEALTH: i32 = 20;
pub const MAX_INTELLIGENCE: i32 = 10;
pub const MAX_BASE: i32 = 3;

/// The dungeon's only role.
#[derive(Clone, Copy, Debug)]
pub struct Player;

impl Role for Player {
    type Game = super::Dungeon;
    type Settings = Settings;
    type Observation = Observation;
    type Action = Action;

    const NAME: &'static str = "player";

    fn settings(values: &Values) -> Settings {
        Settings { games: values.get("games") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    pub games: u32,
}

/// A player's index in [`State::players`]. People see it counted from 1.
pub type Id = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// On a check, gain 1 + base / 2 health.
    Rest,
    /// On a check, gain 1 strength.
    Train,
    /// On a check, gain 1 base level.
    Build,
    /// Battle a living player, who may be oneself.
    Attack(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// 0 means that the player is out.
    pub health: i32,
    pub strength: i32,
    pub intelligence: i32,
    /// The level of the home base.
    pub base: i32,
}

impl Stats {
    pub const START: Self = Self { health: MAX_HEALTH, strength: 2, intelligence: 0, base: 0 };

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// What settles a tie in the ranking.
    pub fn tie_break(&self) -> i32 {
        self.strength + 2 * self.intelligence + self.base
    }
}

/// The table as one player sees it. Nothing is hidden but the order of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// From 1 to [`ROUNDS`].
    pub round: u32,
    pub me: Id,
    /// Everyone, those who are out included.
    pub players: Vec<Stats>,
}

impl State {
    /// The start of a game.
    pub fn new(me: Id, players: usize) -> Self {
        Self { round: 1, me, players: vec![Stats::START; players] }
    }

    pub fn mine(&self) -> Stats {
        self.players[usize::from(self.me)]
    }

    /// The other players who are still in.
    pub fn rivals(&self) -> impl Iterator<Item = (Id, Stats)> {
        let all = (0..).zip(self.players.iter().copied());
        all.filter(|(id, stats)| *id != self.me && stats.is_alive())
    }

    /// Every valid action: rest, train, build, then an attack on each living player.
    pub fn actions(&self) -> Vec<Action> {
        let living = (0..).zip(&self.players).filter(|(_, stats)| stats.is_alive());
        let attacks = living.map(|(id, _)| Action::Attack(id));
        [Action::Rest, Action::Train, Action::Build].into_iter().chain(attacks).collect()
    }
}

/// Shown before each of a seat's turns. After a game's last turn it comes to all, as a notice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observation {
    /// The game of the match, from 1.
    pub game: u32,
    pub state: State,
    /// This seat's previous turn in this game and every turn since, oldest first.
    pub recent: Vec<Deed>,
}

/// A turn that has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    pub by: Id,
    pub action: Action,
    pub outcome: Outcome,
}

/// How the dice fell, for the player who acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    /// The check passed.
    Passed,
    /// The check failed.
    Failed,
    /// The defender lost this much health.
    Won(i32),
    /// The attacker lost this much health. A self-attack is always this or a draw.
    Lost(i32),
    Draw,
}
