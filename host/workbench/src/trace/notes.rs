//! Reads the records in agents' notes, which hold their debug output.

use agon_abi::record;
use agon_referee::{Note, Replay};
use serde::de::DeserializeOwned;

/// Of one call to an agent. Several are read in each frame.
const MOST_RECORDS: usize = 10_000;

/// The ABI records that a note holds, each with its kind.
pub fn records(note: &Note) -> impl Iterator<Item = (u32, &[u8])> {
    let mut list = &note.shown[..];
    std::iter::from_fn(move || record::take(&mut list)).take(MOST_RECORDS)
}

/// A note's readable records of one kind.
pub fn decoded<T: DeserializeOwned>(note: &Note, wanted: u32) -> impl Iterator<Item = T> {
    let of_kind = records(note).filter(move |(kind, _)| *kind == wanted);
    of_kind.filter_map(|(_, data)| record::decode(data))
}

/// The notes that hold some kind of record, in order.
#[derive(Default)]
pub struct NoteIndex(Vec<usize>);

impl NoteIndex {
    pub fn push(&mut self, note: usize) {
        if self.0.last() != Some(&note) {
            self.0.push(note);
        }
    }

    /// The last of them up to `turn`.
    pub fn latest<'a>(&self, replay: &'a Replay, turn: u32) -> Option<&'a Note> {
        let so_far = self.0.partition_point(|&index| replay.notes[index].turn <= turn);
        self.0[..so_far].last().map(|&index| &replay.notes[index])
    }
}
