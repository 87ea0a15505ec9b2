//! The messages that cross the table, other than a game's own.
//!
//! Readers ignore bytes after the fields they know, so a field may be appended to [`Start`] or
//! [`AgentInfo`]. Nothing else about a message may change.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The kinds of record that a plugin emits.
pub mod kind {
    /// The game's action.
    pub const ACTION: u32 = 1;
    /// One line for the log, as UTF-8.
    pub const LOG: u32 = 2;
    /// A [`Watch`](super::Watch).
    pub const WATCH: u32 = 3;
    /// A [`Drawing`](super::Drawing).
    pub const DRAW: u32 = 4;
    /// A caught panic's message, as UTF-8. The agent is not called again.
    pub const PANIC: u32 = 5;
    /// Why the agent cannot start, as UTF-8.
    pub const REFUSAL: u32 = 6;
    /// An [`AgentInfo`](super::AgentInfo).
    pub const AGENT: u32 = 7;
    /// A [`Diagram`](super::Diagram).
    pub const DIAGRAM: u32 = 8;
    /// A [`CurrentState`](super::CurrentState).
    pub const STATE: u32 = 9;
    /// A [`RuleBook`](super::RuleBook).
    pub const RULE_BOOK: u32 = 10;
    /// A [`RulePass`](super::RulePass).
    pub const RULE_PASS: u32 = 11;
    /// A [`Question`](super::Question), as it lies in memory.
    pub const QUESTION: u32 = 12;
    /// A game's description, as JSON. A plugin that emits it is a game, and has no agents.
    pub const GAME: u32 = 13;
}

/// Asks the rules something. Before `emit` returns, the host sets `reply_len`, and writes the reply if
/// there is room for it. A host that does not know this kind of record does neither.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Question {
    pub request: *const u8,
    pub len: usize,
    pub reply: *mut u8,
    pub room: usize,
    pub reply_len: *mut usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentInfo {
    pub name: String,
    pub game: String,
    pub role: String,
    /// The version of the game's messages that the agent was built for.
    pub protocol: u32,
    pub author: String,
    pub description: String,
    pub params: Vec<ParamInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParamInfo {
    pub name: String,
    pub help: String,
    pub default: String,
    pub kind: ParamKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ParamKind {
    Text,
    Flag,
    Integer { min: i64, max: i64 },
    Number { min: f64, max: f64 },
    Choice(Vec<String>),
}

/// What an agent is told once, before the match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub seed: [u8; 32],
    /// Whether anybody keeps the log, watch values and drawings.
    pub recording: bool,
    pub params: Vec<(String, String)>,
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub name: String,
    pub value: String,
}

/// A debug drawing, shown for one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// Red, green, blue and opacity.
    pub color: [u8; 4],
    pub shape: Shape,
}

/// A shape in the game's own coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Line { from: [f32; 2], to: [f32; 2] },
    Circle { center: [f32; 2], radius: f32 },
    Rect { min: [f32; 2], max: [f32; 2] },
    Text { at: [f32; 2], text: String },
}

/// The structure of a state machine. It is sent once, and holds until another has its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub machine: String,
    /// The first is the initial state. A parent comes before its sub-states.
    pub states: Vec<DiagramState>,
    pub transitions: Vec<DiagramTransition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiagramState {
    pub name: String,
    pub color: [u8; 4],
    pub parent: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiagramTransition {
    /// `None` is any state.
    pub from: Option<u32>,
    /// `None` is the previous state.
    pub to: Option<u32>,
    pub label: String,
}

/// Where a state machine is in this turn. A scene can show it without the [`Diagram`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurrentState {
    pub machine: String,
    /// The innermost active state, as an index into the diagram's.
    pub state: u32,
    pub name: String,
    pub color: [u8; 4],
    pub previous: Option<u32>,
    /// The declared transition that led here.
    pub via: Option<u32>,
    /// How many updates it has spent here.
    pub age: u32,
}

/// The rules of a rule system, in the order of a pass. It is sent again when it changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleBook {
    /// Every fact's name. Conditions and passes refer to facts by their index here.
    pub facts: Vec<String>,
    pub rules: Vec<BookRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookRule {
    pub name: String,
    /// Each is a fact, and whether it must hold or must not.
    pub conditions: Vec<(u32, bool)>,
    pub action: String,
}

/// One pass over the rules of the latest [`RuleBook`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulePass {
    /// The facts that held when the pass began, and when it ended.
    pub before: Vec<u32>,
    pub after: Vec<u32>,
    /// For each rule, the index of its first unmet condition, or `None` if it fired.
    pub unmet: Vec<Option<u32>>,
}

pub fn encode<T: Serialize + ?Sized>(message: &T) -> Vec<u8> {
    let mut out = Vec::new();
    encode_into(message, &mut out);
    out
}

pub fn encode_into<T: Serialize + ?Sized>(message: &T, out: &mut Vec<u8>) {
    *out = postcard::to_extend(message, std::mem::take(out))
        .expect("messages hold only types that postcard encodes");
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Encodes as a slice of bytes does, but with one copy where serde would take them one at a time.
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// Appends a record to a list of records: its kind, then its bytes with their length.
pub fn append(list: &mut Vec<u8>, kind: u32, data: &[u8]) {
    encode_into(&(kind, Bytes(data)), list);
}

/// Takes the first record off a list. `None` means that the list is empty or damaged.
pub fn take<'a>(list: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    let (record, rest) = postcard::take_from_bytes(list).ok()?;
    *list = rest;
    Some(record)
}

/// The readable records of one kind in a list.
pub fn all_of<T: DeserializeOwned>(wanted: u32, mut list: &[u8]) -> impl Iterator<Item = T> {
    let records = std::iter::from_fn(move || take(&mut list));
    records.filter(move |(kind, _)| *kind == wanted).filter_map(|(_, data)| decode(data))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_in_order_and_a_cut_one_is_left() {
        let mut list = Vec::new();
        append(&mut list, kind::ACTION, &[1]);
        append(&mut list, 300, &[7; 200]);
        append(&mut list, kind::LOG, b"cut short");
        let mut rest = &list[..list.len() - 1];
        assert_eq!(take(&mut rest), Some((kind::ACTION, &[1][..])));
        assert_eq!(take(&mut rest), Some((300, &[7; 200][..])));
        assert_eq!(take(&mut rest), None);
        assert!(!rest.is_empty());
    }

    #[test]
    fn a_field_appended_by_a_later_host_is_ignored() {
        let start = Start::default();
        assert_eq!(decode(&encode(&(&start, "later"))), Some(start));
    }
}
