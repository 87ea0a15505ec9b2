//! The one interface behind which every game sits.
//!
//! A match is a series of turns. In each, the referee shows an observation to every seat that
//! [must act](Game::must_act), applies all their answers in one [`step`](Game::step), and then
//! delivers [notices](Game::notice). Simultaneous moves, alternating turns, a setup phase and
//! several games in a match differ only in who must act. Messages cross as bytes, so that seats of
//! unlike roles can have unlike types.

use std::any::Any;
use std::ops::{Range, RangeInclusive};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::card::{Figure, RoundLog, SeatFigures};
use crate::{Field, Random, Values, wire};

/// The state of one match. Cloning should be cheap: the viewer keeps copies to scrub between.
pub trait Game: Any + Send + CloneGame {
    fn info() -> GameInfo
    where
        Self: Sized;

    /// The state before the first turn, or why the settings do not fit together. Each setting has
    /// already been checked against its own field.
    fn start(table: &Table, dice: Random) -> Result<Self, String>
    where
        Self: Sized;

    /// Answers one of the [questions](crate::questions) with which an agent looks ahead.
    fn answer(question: &str, _given: &[u8]) -> crate::questions::Answer
    where
        Self: Sized,
    {
        crate::questions::unknown(question)
    }

    /// The rules speak every version of the messages from this one to [`GameInfo::protocol`], and
    /// show each seat its [occupant's](Occupant::protocol).
    fn oldest_protocol() -> u32
    where
        Self: Sized,
    {
        Self::info().protocol
    }

    /// The most seats that may form one [team](Occupant::team). It is 0 in a game without teams.
    fn largest_team() -> usize
    where
        Self: Sized,
    {
        0
    }

    /// The [parameters](Occupant::params) that can change a result, each as a key and a value. A
    /// replay keeps them even where it hides the rest.
    fn decisive_parameters() -> &'static [(&'static str, &'static str)]
    where
        Self: Sized,
    {
        &[]
    }

    /// Every match must get here, whatever the seats do.
    fn is_over(&self) -> bool;

    /// Whether the coming turn needs this seat's action.
    fn must_act(&self, seat: usize) -> bool;

    /// Writes what a seat that must act may know.
    fn observe(&self, seat: usize, out: &mut Vec<u8>);

    /// Writes an observation that needs no answer, if the last turn left one for this seat, such
    /// as the end of a game.
    fn notice(&self, _seat: usize, _out: &mut Vec<u8>) {}

    /// Plays one turn, with a move for each seat. No bytes may make it panic.
    fn step(&mut self, moves: &[Move], events: &mut Events);

    /// The seat has failed, and is [absent](Move::Absent) from now on. This comes between turns,
    /// once for a seat, and may come after the last turn.
    fn retire(&mut self, seat: usize);

    /// The seat's score so far. Higher is better.
    fn score(&self, seat: usize) -> f64;

    /// The seat's column of the result card. Its parts sum to its score, whatever has failed.
    fn figures(&self, seat: usize) -> SeatFigures {
        let score = Figure::amount("score", self.score(seat), "This game does not split its score");
        SeatFigures { parts: vec![score], rates: Vec::new() }
    }

    /// A team's column of the result card. Its parts sum to its members' scores.
    fn team_figures(&self, seats: Range<usize>) -> SeatFigures {
        let score = seats.map(|seat| self.score(seat)).sum();
        let score = Figure::amount("score", score, "This game does not split a team's score");
        SeatFigures { parts: vec![score], rates: Vec::new() }
    }

    /// How each round went, in a game whose match has several.
    fn round_log(&self) -> Option<&RoundLog> {
        None
    }

    /// What the clock in an observation reads, in a game where it differs from the turn of the
    /// match. It is the coming turn's observation if `asked`, and otherwise the last turn's notice.
    fn clock_as_seen(&self, _asked: bool) -> Option<String> {
        None
    }

    /// How long the seat lasted, in a game that puts seats out. A prize for the first loser needs it.
    fn survival(&self, _seat: usize) -> Option<Survival> {
        None
    }

    /// Every final score lies in this range.
    fn score_bounds(&self) -> RangeInclusive<f64>;

    /// Writes a random valid action for a seat that must act. The conformance suite plays these.
    fn random_action(&self, seat: usize, random: &mut Random, out: &mut Vec<u8>);

    /// The last turn in a line of plain words, for screen readers and golden playthroughs.
    fn narrate(&self) -> String;

    /// A seat's action in words, for a game whose narration does not show what was chosen.
    fn describe_action(&self, _seat: usize, _action: Move) -> Option<String> {
        None
    }

    /// How the digest is to see each answer, if some have held what cannot change a result, such as
    /// a colour.
    fn answers_in_digest(&self) -> Option<Rewrite> {
        None
    }
}

/// Appends a message in another form. No bytes may make it panic.
pub type Rewrite = fn(&[u8], &mut Vec<u8>);

/// How long a seat lasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Survival {
    /// The round in which it fell, if it did.
    pub fell_in: Option<u32>,
    /// What separates seats that fell together. Higher is better.
    pub stats: i32,
}

/// Lets a `Box<dyn Game>` be cloned. Deriving `Clone` provides it.
pub trait CloneGame {
    fn clone_game(&self) -> Box<dyn Game>;
}

impl<G: Game + Clone> CloneGame for G {
    fn clone_game(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

/// The facts about a game that the host needs.
#[derive(Clone, Debug)]
pub struct GameInfo {
    /// The name on the command line and in files.
    pub name: &'static str,
    pub title: &'static str,
    /// What the game calls one turn: "round", "tick".
    pub turn_name: &'static str,
    /// Changes whenever the same actions would give another result.
    pub rules_version: u32,
    /// The version of the observations and actions.
    pub protocol: u32,
    /// How many seats the user fills, counting a team as one. House seats come on top.
    pub seats: RangeInclusive<usize>,
    /// The role of each seat in order. The last one serves all further seats.
    pub roles: &'static [&'static str],
    pub settings: Vec<Field>,
    /// Default CPU time for one decision.
    pub decision_seconds: f64,
    /// Default CPU time for all of a seat's match.
    pub match_seconds: f64,
    /// This many late decisions in a row are a timeout. Those before it are skipped turns.
    pub late_limit: u32,
    /// No valid action is longer than this, so longer ones are recorded as empty.
    pub longest_action: usize,
    /// The bundled agents that join under the given settings, after the user's seats.
    pub house_agents: fn(&Values) -> Vec<&'static str>,
    pub data_agent: Option<DataAgent>,
}

impl GameInfo {
    pub fn role_of(&self, seat: usize) -> &'static str {
        self.roles[seat.min(self.roles.len() - 1)]
    }

    /// The settings without those that hold hidden information.
    pub fn told_to_agents(&self, settings: &Values) -> Vec<(String, String)> {
        let told = self.settings.iter().filter(|field| field.is_told_to_agents());
        told.map(|field| (field.key.clone(), settings.get(&field.key))).collect()
    }
}

/// A kind of text file that is an agent: a bundled agent plays with the text as a parameter.
#[derive(Clone, Copy, Debug)]
pub struct DataAgent {
    /// `NAME.extension` is the agent `NAME`.
    pub extension: &'static str,
    /// So is `NAME/file_name`.
    pub file_name: &'static str,
    pub agent: &'static str,
    pub parameter: &'static str,
}

/// Who plays, and under which settings.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    pub settings: &'a Values,
    /// All seats, the house's included.
    pub seats: usize,
    /// How many of the last seats are the house's.
    pub house_seats: usize,
    /// By seat. With none, every seat is a nameless person's.
    pub occupants: &'a [Occupant<'a>],
}

impl<'a> Table<'a> {
    /// Of people who play alone.
    pub fn new(settings: &'a Values, seats: usize, house_seats: usize) -> Self {
        Self { settings, seats, house_seats, occupants: &[] }
    }
}

/// Who is in a seat. It has nothing that the seat is called in results, such as a student's name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occupant<'a> {
    /// The name that the agent declares.
    pub name: &'a str,
    /// The version of the messages that the agent speaks. A person has none, and gets the oldest.
    pub protocol: Option<u32>,
    pub params: Option<&'a Values>,
    /// The first seat of its team, whose seats are all in a row.
    pub team: Option<usize>,
}

impl Occupant<'_> {
    /// The parameter in which an agent may give a longer name than its own, such as `pkg.Name 1.2`.
    pub const FULL_NAME_PARAMETER: &'static str = "full-name";
    /// The flag that a game has if it tells agents their opponents' names. A class sets it.
    pub const HIDE_NAMES_SETTING: &'static str = "hide-names";
}

/// What a seat did in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<'a> {
    /// It was not asked, or it has failed.
    Absent,
    /// It answered too late, and the answer was dropped.
    Late,
    /// Its answer, which may be anything.
    Answer(&'a [u8]),
}

impl Move<'_> {
    /// The action, if the seat answered with one.
    pub fn action<A: DeserializeOwned>(self) -> Option<A> {
        match self {
            Self::Answer(bytes) => wire::decode(bytes),
            Self::Absent | Self::Late => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A moment worth a mark on the timeline.
    Mark { seat: Option<usize>, label: &'static str },
    /// Something wrong that the seat survived, as a sentence for its author.
    Warning { seat: usize, message: String },
}

/// What a turn reports besides its new state.
#[derive(Debug, Default)]
pub struct Events {
    events: Vec<Event>,
    pub(crate) abridged: Vec<(usize, Vec<u8>)>,
}

impl Events {
    pub fn mark(&mut self, seat: Option<usize>, label: &'static str) {
        self.events.push(Event::Mark { seat, label });
    }

    pub fn warn(&mut self, seat: usize, message: impl Into<String>) {
        self.events.push(Event::Warning { seat, message: message.into() });
    }

    /// Has the replay keep a shorter answer than the seat gave. It must lead to the same result.
    pub fn abridge(&mut self, seat: usize, answer: Vec<u8>) {
        self.abridged.push((seat, answer));
    }

    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Event> {
        self.abridged.clear();
        self.events.drain(..)
    }
}

/// One kind of seat in one game, and the types that an agent in it deals in.
pub trait Role: 'static {
    #[doc(hidden)]
    type Game: Game;
    type Settings;
    type Observation: Serialize + DeserializeOwned;
    type Action: Serialize + DeserializeOwned;

    const NAME: &'static str;

    #[doc(hidden)]
    fn settings(values: &Values) -> Self::Settings;

    /// The version of the game's messages that these types are.
    #[doc(hidden)]
    fn protocol() -> u32 {
        Self::Game::info().protocol
    }
}
