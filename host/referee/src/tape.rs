//! Every action of a match, as one compact stream.

use agon_games::{Move, Rewrite, wire};
use serde::{Deserialize, Serialize};

/// A turn is one move for each seat. Retirements stand between turns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape(Vec<u8>);

/// This is a stored format: variants may only be appended.
#[derive(Serialize, Deserialize)]
enum Stored<'a> {
    Absent,
    Late,
    Answer(&'a [u8]),
    Retire(usize),
}

pub(crate) enum Entry<'a> {
    Move(Move<'a>),
    Retire(usize),
}

impl Tape {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        let stored = match entry {
            Entry::Move(Move::Absent) => Stored::Absent,
            Entry::Move(Move::Late) => Stored::Late,
            Entry::Move(Move::Answer(bytes)) => Stored::Answer(bytes),
            Entry::Retire(seat) => Stored::Retire(seat),
        };
        wire::write(&stored, &mut self.0);
    }

    /// The entry at `offset`, which is moved past it. `None` is the end, or damage.
    pub(crate) fn read(&self, offset: &mut usize) -> Option<Entry<'_>> {
        let (stored, rest) = postcard::take_from_bytes(self.0.get(*offset..)?).ok()?;
        *offset = self.0.len() - rest.len();
        Some(match stored {
            Stored::Absent => Entry::Move(Move::Absent),
            Stored::Late => Entry::Move(Move::Late),
            Stored::Answer(bytes) => Entry::Move(Move::Answer(bytes)),
            Stored::Retire(seat) => Entry::Retire(seat),
        })
    }

    /// Like [`read`](Self::read), for an entry that the rules will see. The referee records no
    /// answer longer than the game's longest action, and the rules count on that.
    pub(crate) fn read_within(
        &self,
        longest_action: usize,
        offset: &mut usize,
    ) -> Option<Entry<'_>> {
        self.read(offset).filter(|entry| match entry {
            Entry::Move(Move::Answer(bytes)) => bytes.len() <= longest_action,
            _ => true,
        })
    }

    /// A copy with each answer rewritten.
    pub(crate) fn with_answers(&self, rewrite: Rewrite) -> Self {
        let (mut copy, mut offset) = (Self(Vec::with_capacity(self.0.len())), 0);
        let mut rewritten = Vec::new();
        while let Some(entry) = self.read(&mut offset) {
            if let Entry::Move(Move::Answer(answer)) = entry {
                rewritten.clear();
                rewrite(answer, &mut rewritten);
                copy.push(Entry::Move(Move::Answer(&rewritten)));
            } else {
                copy.push(entry);
            }
        }
        copy
    }

    pub(crate) fn catch_up(&mut self, longer: &Self) {
        self.0.extend_from_slice(&longer.0[self.0.len()..]);
    }
}
