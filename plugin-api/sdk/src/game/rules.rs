//! The trait that a game's author implements.

use std::ops::RangeInclusive;

use agon_games::Random;
use agon_games::package::{Description, PROTOCOL};
use serde::Serialize;
use serde_json::Value;

use super::{Canvas, Settings};
use crate::Param;

/// One state of a game, and its rules. Name it in [`export_game!`](crate::export_game!).
///
/// Seats count from 0. Keep all that changes in the state, and take all chance from `random`.
pub trait Rules: Clone + 'static {
    /// Agents are shown it as JSON.
    type Move: Clone + PartialEq + Serialize;

    /// The game's name, seats and settings.
    fn about() -> AboutGame;

    /// The state before the first turn, or why the settings do not fit together.
    fn start(seats: usize, settings: &Settings, random: &mut Random) -> Result<Self, String>;

    /// The seats that must move now. Several choose at once, and none means that the game is over.
    fn to_move(&self) -> Vec<usize>;

    /// The legal moves of a seat that must move. There must be at least one.
    fn moves(&self, seat: usize) -> Vec<Self::Move>;

    /// Makes one of a seat's legal moves.
    fn play(&mut self, seat: usize, chosen: Self::Move, random: &mut Random);

    /// Makes all the moves of a turn. Unless it is replaced, it plays them in the order of the seats.
    fn play_all(&mut self, chosen: Vec<(usize, Self::Move)>, random: &mut Random) {
        for (seat, its_move) in chosen {
            self.play(seat, its_move, random);
        }
    }

    /// A seat's score so far. Higher is better.
    fn score(&self, seat: usize) -> f64;

    /// What the final score is made of, for the result card.
    fn score_parts(&self, _seat: usize) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// What a seat's agent is shown, in any state. [`json!`](super::json) makes a suitable value.
    fn observe(&self, seat: usize) -> impl Serialize;

    /// Draws the state for a person in the `viewer`'s seat, or else for a spectator.
    fn draw(&self, canvas: &mut Canvas<Self::Move>, viewer: Option<usize>) {
        let view = serde_json::to_value(self.observe(viewer.unwrap_or(0))).unwrap_or_default();
        match view {
            Value::Object(fields) => {
                let lines = fields.iter().map(|(name, value)| format!("{name}: {value}\n"));
                canvas.lines(lines.collect::<String>());
            }
            other => canvas.lines(in_words(other)),
        }
    }

    /// One of a seat's legal moves in words.
    fn describe(&self, _seat: usize, its_move: &Self::Move) -> String {
        in_words(serde_json::to_value(its_move).unwrap_or_default())
    }
}

fn in_words(value: Value) -> String {
    match value {
        Value::String(words) => words,
        other => other.to_string(),
    }
}

/// How a game presents itself.
#[derive(Clone, Debug)]
pub struct AboutGame(pub(super) Description);

impl AboutGame {
    /// A game for two with nothing hidden. The name is kebab-case, such as `connect-four`.
    pub fn new(name: &str) -> Self {
        Self(Description {
            protocol: PROTOCOL,
            name: name.to_owned(),
            title: String::new(),
            summary: String::new(),
            seats: [2, 2],
            has_secrets: false,
            settings: Vec::new(),
        })
    }

    /// What the window calls it, if not its name in words.
    pub fn title(mut self, title: &str) -> Self {
        title.clone_into(&mut self.0.title);
        self
    }

    /// What the game is, in a sentence or two.
    pub fn description(mut self, description: &str) -> Self {
        description.clone_into(&mut self.0.summary);
        self
    }

    /// How many may play, from 1 to 16.
    pub fn seats(mut self, seats: RangeInclusive<usize>) -> Self {
        self.0.seats = [*seats.start(), *seats.end()];
        self
    }

    /// Says that something is hidden from a seat. Agents then cannot play the rules forward, which
    /// would show it to them.
    pub fn with_secrets(mut self) -> Self {
        self.0.has_secrets = true;
        self
    }

    /// Declares a setting, which users change with `--set` or in the window.
    pub fn setting(mut self, setting: Param) -> Self {
        self.0.settings.push(setting.0.into());
        self
    }
}
