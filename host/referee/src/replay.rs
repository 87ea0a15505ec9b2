//! The record of a match, finished or still growing.

use agon_base::text;
use serde::Serialize;

use crate::{CpuTime, MatchSpec, Outcome, SeatOutcome, Tape, Transcript};

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub spec: MatchSpec,
    pub tape: Tape,
    /// Debug output in order of turn. Empty unless the match was recorded with it.
    pub notes: Vec<Note>,
    pub outcome: Outcome,
    /// By seat. It is not known for a person, for seats that shared a process, or in a replay of
    /// the first release.
    pub cpu: Vec<Option<CpuTime>>,
    pub transcript: Transcript,
}

/// What one call to an agent showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    pub turn: u32,
    pub seat: u8,
    pub think_micros: u32,
    pub log: Box<str>,
    /// Watch values, drawings and the like, as a list of ABI records.
    pub shown: Box<[u8]>,
}

impl Note {
    /// The most that a replay holds.
    pub const MOST: usize = 1_250_000;

    /// Reads an encoded list. Its length is checked before anything is built.
    pub fn read_list(bytes: &[u8]) -> Result<Vec<Self>, String> {
        let damaged = |_| "is damaged".to_owned();
        let (count, mut rest): (usize, _) = postcard::take_from_bytes(bytes).map_err(damaged)?;
        if count > Self::MOST {
            return Err(format!("is over the limit of {}", text::count(Self::MOST as u64, "call")));
        }
        let mut notes = Vec::with_capacity(count);
        for _ in 0..count {
            let fields: (_, _, _, &str, &[u8]);
            (fields, rest) = postcard::take_from_bytes(rest).map_err(damaged)?;
            let (turn, seat, think_micros, log, shown) = fields;
            notes.push(Self { turn, seat, think_micros, log: log.into(), shown: shown.into() });
        }
        if rest.is_empty() { Ok(notes) } else { Err("has data after its end".to_owned()) }
    }
}

impl Replay {
    /// A match that has not begun.
    pub fn new(spec: MatchSpec) -> Self {
        let seats = vec![SeatOutcome::default(); spec.seats.len()];
        let outcome = Outcome { seats, ..Outcome::default() };
        let cpu = vec![None; spec.seats.len()];
        Self {
            spec,
            tape: Tape::default(),
            notes: Vec::new(),
            outcome,
            cpu,
            transcript: Transcript::default(),
        }
    }

    /// A copy of all but the agents' debug output, which can be most of a replay.
    pub fn without_notes(&self) -> Self {
        Self {
            spec: self.spec.clone(),
            tape: self.tape.clone(),
            notes: Vec::new(),
            outcome: self.outcome.clone(),
            cpu: self.cpu.clone(),
            transcript: self.transcript.clone(),
        }
    }

    /// Copies what a later state of the same match has added.
    pub fn catch_up(&mut self, later: &Self) {
        self.tape.catch_up(&later.tape);
        self.transcript.catch_up(&later.transcript);
        self.notes.extend_from_slice(&later.notes[self.notes.len()..]);
        self.outcome.clone_from(&later.outcome);
        self.cpu.clone_from(&later.cpu);
    }

    /// All seats' notes for one turn.
    pub fn notes_at(&self, turn: u32) -> &[Note] {
        let from = self.notes.partition_point(|note| note.turn < turn);
        let len = self.notes[from..].partition_point(|note| note.turn == turn);
        &self.notes[from..from + len]
    }

    /// One seat's log as lines, each with the turn in which it was written.
    pub fn log_of(&self, seat: usize) -> impl Iterator<Item = (u32, &str)> {
        let notes = self.notes.iter().filter(move |note| usize::from(note.seat) == seat);
        notes.flat_map(|note| note.log.lines().map(|line| (note.turn, line)))
    }
}
