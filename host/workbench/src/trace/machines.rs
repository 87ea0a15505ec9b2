//! One state machine over a match: where it was in each turn, and for how long in all.

use agon_abi::record::{self, CurrentState, kind};
use agon_base::text;
use agon_referee::{Note, Replay};
use serde::Serialize;

use super::notes::{NoteIndex, records};
use crate::diagram::Graph;

const MOST_NAME_BYTES: usize = 256;
const MOST_STATES: usize = 256;
/// A seat that is out reports nothing. One that waits for the others' turns is silent for less.
const LONGEST_WAIT: u32 = 32;

pub struct MachineHistory {
    /// Fit to show.
    pub name: String,
    /// As the agent wrote it.
    key: String,
    diagrams: NoteIndex,
    reports: NoteIndex,
    /// In order of first appearance.
    states: Vec<VisitedState>,
    stays: Vec<StoredStay>,
}

struct VisitedState {
    /// In the diagram.
    index: u32,
    name: String,
    color: [u8; 4],
    turns: u64,
    entries: u64,
}

struct StoredStay {
    first_turn: u32,
    last_turn: u32,
    state: u32,
}

/// An unbroken stretch of turns in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stay<'a> {
    pub name: &'a str,
    pub color: [u8; 4],
    pub first_turn: u32,
    pub last_turn: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimeInState {
    pub name: String,
    /// How many states contain it. A state's figures include those of its sub-states.
    pub depth: usize,
    /// The turns that the machine ended in it.
    pub turns: u64,
    /// Of the turns in which the machine ran, from 0 to 1.
    pub share: f64,
    /// How often the machine came to it. A parent has no count.
    pub entries: Option<u64>,
    #[serde(skip)]
    pub color: [u8; 4],
}

/// A diagram's record and a state's both begin with the machine's name.
pub(super) fn machine_named_in(record: &[u8]) -> Option<&str> {
    record::decode(record).map(|name: &str| &name[..name.floor_char_boundary(MOST_NAME_BYTES)])
}

impl MachineHistory {
    pub(super) fn new(key: &str) -> Self {
        Self {
            name: text::one_line(key, 64),
            key: key.to_owned(),
            diagrams: NoteIndex::default(),
            reports: NoteIndex::default(),
            states: Vec::new(),
            stays: Vec::new(),
        }
    }

    pub(super) fn is_named(&self, key: &str) -> bool {
        self.key == key
    }

    pub(super) fn take_in(&mut self, note: usize, turn: u32, kind: u32, record: &[u8]) {
        if kind == kind::DIAGRAM {
            return self.diagrams.push(note);
        }
        self.reports.push(note);
        if let Some(state) = record::decode(record).and_then(|now| self.number_of(&now)) {
            self.count(turn, state);
        }
    }

    fn number_of(&mut self, now: &CurrentState) -> Option<u32> {
        let (index, name) = (now.state, text::one_line(&now.name, 64));
        let known = self.states.iter().position(|state| state.index == index && state.name == name);
        let number = known.unwrap_or(self.states.len());
        if known.is_none() && number < MOST_STATES {
            self.states.push(VisitedState { index, name, color: now.color, turns: 0, entries: 0 });
        }
        (number < self.states.len()).then_some(number as u32)
    }

    fn count(&mut self, turn: u32, state: u32) {
        let last = self.stays.last();
        let is_entry = last.is_none_or(|last| last.state != state);
        // Of several updates in one turn, the last has the turn.
        if let Some(last) = last.filter(|last| last.last_turn == turn) {
            self.states[last.state as usize].turns -= 1;
        }
        self.states[state as usize].turns += 1;
        self.states[state as usize].entries += u64::from(is_entry);

        let recent = |last: &&mut StoredStay| turn.saturating_sub(last.last_turn) <= LONGEST_WAIT;
        match self.stays.last_mut().filter(recent) {
            Some(last) if !is_entry => last.last_turn = turn,
            Some(last) if last.first_turn == turn => last.state = state,
            last => {
                if let Some(last) = last {
                    last.last_turn = turn.saturating_sub(1);
                }
                self.stays.push(StoredStay { first_turn: turn, last_turn: turn, state });
            }
        }
    }

    /// `None` where the machine was not running.
    pub fn stay_at(&self, turn: u32) -> Option<Stay<'_>> {
        let begun = self.stays.partition_point(|stay| stay.first_turn <= turn);
        let stay = self.stays[..begun].last().filter(|stay| turn <= stay.last_turn)?;
        let VisitedState { name, color, .. } = &self.states[stay.state as usize];
        Some(Stay { name, color: *color, first_turn: stay.first_turn, last_turn: stay.last_turn })
    }

    /// The last report up to `turn`.
    pub fn state_at(&self, replay: &Replay, turn: u32) -> Option<CurrentState> {
        record::decode(self.record_in(self.reports.latest(replay, turn)?, kind::STATE)?)
    }

    /// The last diagram up to `turn`, for [`Graph::read`].
    pub fn diagram_at<'a>(&self, replay: &'a Replay, turn: u32) -> Option<&'a [u8]> {
        self.record_in(self.diagrams.latest(replay, turn)?, kind::DIAGRAM)
    }

    fn record_in<'a>(&self, note: &'a Note, wanted: u32) -> Option<&'a [u8]> {
        let own = records(note)
            .filter(|&(kind, data)| kind == wanted && machine_named_in(data) == Some(&self.key));
        own.last().map(|(_, data)| data)
    }

    /// Each state of the last diagram, those never reached included, and then any that it lacks.
    pub fn time_in_states(&self, replay: &Replay) -> Vec<TimeInState> {
        let total: u64 = self.states.iter().map(|state| state.turns).sum();
        let row = |name: &str, color, depth, turns: u64, entries| TimeInState {
            name: name.to_owned(),
            depth,
            turns,
            share: turns as f64 / total.max(1) as f64,
            entries,
            color,
        };
        let graph = self.diagram_at(replay, u32::MAX).and_then(|record| Graph::read(record).ok());
        let node_of = |state: &VisitedState| {
            let node = graph.as_ref()?.nodes.get(state.index as usize)?;
            (node.name == state.name && node.color.is_some()).then_some(state.index as usize)
        };

        let mut rows = Vec::new();
        if let Some(graph) = &graph {
            let mut declared: Vec<usize> = (0..graph.nodes.len()).collect();
            declared.sort_by_cached_key(|&node| outermost_first(graph, node));
            for index in declared {
                let node = &graph.nodes[index];
                let Some(color) = node.color else { continue };
                let is_within = |state: &&VisitedState| {
                    node_of(state).is_some_and(|inner| graph.contains(index, inner))
                };
                let within = || self.states.iter().filter(is_within);
                let turns = within().map(|state| state.turns).sum();
                let entries = within().map(|state| state.entries).sum::<u64>();
                let (depth, is_parent) = (graph.lineage(index).count() - 1, graph.is_group(index));
                rows.push(row(&node.name, color, depth, turns, (!is_parent).then_some(entries)));
            }
        }
        for state in self.states.iter().filter(|state| node_of(state).is_none()) {
            rows.push(row(&state.name, state.color, 0, state.turns, Some(state.entries)));
        }
        rows
    }
}

fn outermost_first(graph: &Graph, node: usize) -> Vec<usize> {
    let mut lineage: Vec<usize> = graph.lineage(node).collect();
    lineage.reverse();
    lineage
}
