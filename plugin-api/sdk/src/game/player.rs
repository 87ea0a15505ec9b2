//! An agent's side of a game from a file.

use std::cell::Cell;
use std::str::FromStr;
use std::time::Instant;

use agon_games::package::{self, Mover, Observation, PackagedGame, TimeLeft, question};
use agon_games::{Role, Values, wire};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

const UNLIMITED: TimeLeft = TimeLeft { for_move: f64::INFINITY, for_match: f64::INFINITY };

/// The role of every seat. [`About::game`](crate::About::game) says of which game. The agent answers
/// with the place of its move in [`State::moves`], from 0.
pub struct Player;

impl Role for Player {
    type Game = PackagedGame;
    type Settings = Settings;
    type Observation = State;
    type Action = usize;

    const NAME: &'static str = package::ROLE;

    fn settings(values: &Values) -> Settings {
        Settings(values.clone())
    }
}

/// The settings that the game declares.
#[derive(Clone, Debug)]
pub struct Settings(pub(super) Values);

impl Settings {
    /// One setting, as a `bool`, a number or a `String`.
    ///
    /// # Panics
    /// If the game has no such setting, or has it with another type.
    #[track_caller]
    pub fn get<T: FromStr>(&self, key: &str) -> T {
        self.0.get(key)
    }
}

thread_local! {
    /// The seconds that were left for this move, and when.
    static CLOCK: Cell<Option<(f64, Instant)>> = const { Cell::new(None) };
}

fn set_clock(seconds_left: f64) {
    CLOCK.set(Some((seconds_left, Instant::now())));
}

/// The game as this agent's seat sees it: now, or after moves that the agent is only trying out.
#[derive(Clone, Debug)]
pub struct State {
    state: package::State,
    time: TimeLeft,
}

impl State {
    /// A state for a unit test, in which seat 0 of 2 is to move. It cannot be played forward.
    pub fn example(view: Value, moves: &[Value]) -> Self {
        let (count, moves) = (moves.len() as u32, Value::from(moves).to_string());
        let state = package::State {
            seats: 2,
            turn: 1,
            movers: vec![Mover { seat: 0, count, moves }],
            view: view.to_string(),
            scores: vec![0.0; 2],
            ..package::State::default()
        };
        Self { state, time: UNLIMITED }
    }

    /// This agent's seat, from 0.
    pub fn seat(&self) -> usize {
        self.state.seat as usize
    }

    /// How many seats the game has.
    pub fn seats(&self) -> usize {
        self.state.seats as usize
    }

    /// The turn to play, from 1.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// What the game shows this agent. The game's author says what is in it.
    pub fn view(&self) -> Value {
        self.view_as()
    }

    /// The same, read into a type of your own.
    ///
    /// # Panics
    /// If it does not have that type's shape.
    #[track_caller]
    pub fn view_as<T: DeserializeOwned>(&self) -> T {
        match serde_json::from_str(&self.state.view) {
            Ok(view) => view,
            Err(why) => panic!("the view is no {}: {why}", std::any::type_name::<T>()),
        }
    }

    /// The seats that must move, in order. It is empty once the game is over.
    pub fn to_move(&self) -> Vec<usize> {
        self.state.movers.iter().map(|mover| mover.seat as usize).collect()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.state.movers.is_empty()
    }

    /// Each seat's score so far. It is empty in a game with secrets.
    pub fn scores(&self) -> &[f64] {
        &self.state.scores
    }

    /// The legal moves of the seat to move. Where several move at once, they are this agent's.
    pub fn moves(&self) -> Vec<Value> {
        self.first_mover().map(|seat| self.moves_of(seat)).unwrap_or_default()
    }

    /// How many [`moves`](Self::moves) there are. It is quicker than reading them.
    pub fn move_count(&self) -> usize {
        self.first_mover().map_or(0, |seat| self.move_count_of(seat))
    }

    /// The legal moves of one seat, which has none unless it must move.
    pub fn moves_of(&self, seat: usize) -> Vec<Value> {
        let moves = self.mover(seat).and_then(|mover| serde_json::from_str(&mover.moves).ok());
        moves.unwrap_or_default()
    }

    /// How many legal moves one seat has.
    pub fn move_count_of(&self, seat: usize) -> usize {
        self.mover(seat).map_or(0, |mover| mover.count as usize)
    }

    /// Whether the rules can be played forward, which they can where nothing is hidden.
    pub fn can_look_ahead(&self) -> bool {
        self.state.can_look_ahead
    }

    /// The state after the one seat that must move has made the move at this place. Any chance in it
    /// is drawn afresh, and says nothing of the real game's.
    ///
    /// # Panics
    /// If the game has secrets, the move is not legal, or the state is from an earlier turn.
    #[track_caller]
    pub fn after(&self, index: usize) -> Self {
        self.after_all(&[index])
    }

    /// Like [`after`](Self::after), with a move for each seat of [`to_move`](Self::to_move).
    #[track_caller]
    pub fn after_all(&self, indices: &[usize]) -> Self {
        Self { state: self.ask(question::AFTER, &indices), time: self.time }
    }

    /// Each seat's score after random moves from here to the end, or for 1,000 turns.
    #[track_caller]
    pub fn play_out(&self) -> Vec<f64> {
        self.ask(question::PLAY_OUT, &())
    }

    /// Holds a provisional move for the real turn. If time runs out, the last one held counts, and
    /// the agent is built anew for its next turn.
    pub fn hold(&self, index: usize) {
        agon_abi::export::ask(&wire::encode(&(question::HOLD, index)), |_| ());
    }

    /// The seconds left for this move. What the rules do for the agent counts as its time.
    pub fn seconds_left(&self) -> f64 {
        let clock = CLOCK.get().filter(|_| self.time.for_move.is_finite());
        clock.map_or(f64::INFINITY, |(left, at)| left - at.elapsed().as_secs_f64())
    }

    /// The seconds that were left for the whole match when this turn began.
    pub fn match_seconds_left(&self) -> f64 {
        self.time.for_match
    }

    fn mover(&self, seat: usize) -> Option<&Mover> {
        self.state.movers.iter().find(|mover| mover.seat as usize == seat)
    }

    fn first_mover(&self) -> Option<usize> {
        let mover = self.mover(self.seat()).or(self.state.movers.first())?;
        Some(mover.seat as usize)
    }

    #[track_caller]
    fn ask<T: DeserializeOwned>(&self, name: &str, given: &impl Serialize) -> T {
        let request = wire::encode(&(name, self.state.id, given));
        match agon_abi::export::ask(&request, wire::decode::<Result<(T, Option<f64>), String>>) {
            Some(Ok((answer, seconds_left))) => {
                seconds_left.into_iter().for_each(set_clock);
                answer
            }
            Some(Err(why)) => panic!("{why}"),
            None => panic!("the rules can be played forward only in a match that Agon plays"),
        }
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Observation { state: self.state.clone(), time: self.time }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    /// An observation is read as its turn begins, so this starts the clock.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Observation { state, time } = Observation::deserialize(deserializer)?;
        set_clock(time.for_move);
        Ok(Self { state, time })
    }
}
