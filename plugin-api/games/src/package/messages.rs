//! The messages of a packaged game and its agents. Variants may only be appended.
//!
//! A move travels as its place in its seat's list of legal moves. What only the game and its agents
//! understand travels as JSON.

use serde::{Deserialize, Serialize};

/// What the host asks of a game. The game keeps states in numbered slots, and takes all the chance
/// in an order from its `key`, so that a state holds no future luck.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Puts the opening state in a slot. The reply is a [`Position`].
    Start { slot: u32, key: [u8; 32], seats: u32, settings: Vec<(String, String)> },
    /// Plays a move for each mover, on a copy if `to` is another slot. The reply is a [`Position`],
    /// which has only the `viewer`'s view if there is one.
    Play { from: u32, to: u32, key: [u8; 32], moves: Vec<u32>, viewer: Option<u32> },
    /// Plays a copy on at random. The reply is its scores, and how many turns that took.
    PlayOut { from: u32, key: [u8; 32], most_turns: u32 },
    /// The reply has words for one move of each mover.
    Name { slot: u32, moves: Vec<u32> },
    /// The reply is a [`Frame`](super::frame::Frame) as JSON, with nothing that `viewer` may not see.
    Draw { slot: u32, viewer: Option<u32> },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// In the order of their seats. With none, the game is over.
    pub movers: Vec<Mover>,
    /// What each mover observes.
    pub views: Vec<String>,
    pub scores: Vec<f64>,
    /// Once it is over, what each seat's score is made of. It may be empty.
    pub parts: Vec<Vec<(String, f64)>>,
}

/// A seat that must move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub seat: u32,
    /// How many legal moves it has, and the list of them.
    pub count: u32,
    pub moves: String,
}

/// The match after one turn, as a replay holds it. Without debug output it has no text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// One for each copy of a solitaire, and otherwise one.
    pub tables: Vec<Position>,
    /// The turn's moves in words, each with its seat.
    pub played: Vec<(u32, String)>,
    /// Each is for one seat's eyes, or else for a spectator's.
    pub frames: Vec<(Option<u32>, String)>,
}

/// Which state an agent means. It holds only until the agent has answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateId {
    /// The turn in which the agent was asked.
    pub asked_in: u32,
    /// The real state is 0.
    pub number: u32,
}

/// A state of the game, as one seat may know it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub id: StateId,
    pub seat: u32,
    pub seats: u32,
    /// The turn to play, from 1.
    pub turn: u32,
    /// In a game with secrets, only the seat itself.
    pub movers: Vec<Mover>,
    pub view: String,
    /// Empty in a game with secrets.
    pub scores: Vec<f64>,
    pub can_look_ahead: bool,
}

/// What the referee posts to a seat, which tells its agent an [`Observation`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prompt {
    /// The moves of each turn since the seat was last asked, where nothing is hidden.
    pub since: Vec<Vec<u32>>,
    pub state: State,
}

/// In seconds. Infinity is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeLeft {
    pub for_move: f64,
    pub for_match: f64,
}

/// An agent answers with a `u32`: its move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Observation {
    pub state: State,
    pub time: TimeLeft,
}

/// The [questions](crate::questions) of an agent. Each answer ends with an `Option<f64>`: the seconds
/// left for the move, where the host can tell better than the agent's own clock.
pub mod question {
    pub const PREFIX: &str = "package.";
    /// Takes a [`StateId`](super::StateId) and a move for each mover, and gives a [`State`](super::State).
    pub const AFTER: &str = "package.after";
    /// Takes a [`StateId`](super::StateId), and gives the scores after random play.
    pub const PLAY_OUT: &str = "package.play-out";
    /// Takes a move, which counts if time runs out. Its reply is empty.
    pub const HOLD: &str = "package.hold";
}
