//! What a packaged game said in a match. With it, a replay plays back without the game.

use std::any::Any;

use agon_games::package::{MOST_TURNS, Moment, PackagedGame};
use agon_games::{Game, wire};

use crate::Invalid;

/// A [`Moment`] for the opening and for each turn, kept encoded so that it takes no more memory than
/// its file. It is empty for a built-in game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    bytes: Vec<u8>,
    /// Where each moment ends.
    ends: Vec<usize>,
}

impl Transcript {
    pub(super) const LONGEST_MOMENT: usize = 4 << 20;

    /// Reads what [`as_bytes`](Self::as_bytes) gave: each moment, after its length.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, String> {
        let (mut ends, mut rest) = (Vec::new(), &bytes[..]);
        while !rest.is_empty() {
            let moment: &[u8];
            (moment, rest) = postcard::take_from_bytes(rest).map_err(|_| "is damaged")?;
            if moment.len() > Self::LONGEST_MOMENT || ends.len() > MOST_TURNS as usize {
                return Err("is longer than a game's can be".to_owned());
            }
            ends.push(bytes.len() - rest.len());
        }
        Ok(Self { bytes, ends })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The match after `turn`. `None` is one that has not come yet, or damage.
    pub fn moment(&self, turn: u32) -> Option<Moment> {
        let end = *self.ends.get(turn as usize)?;
        let start = turn.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        wire::decode(postcard::from_bytes(&self.bytes[start..end]).ok()?)
    }

    /// Whether it holds views and frames, which a tournament's matches are stored without.
    pub fn has_text(&self) -> bool {
        self.moment(0).is_some_and(|opening| !opening.frames.is_empty())
    }

    /// The first turn after which two transcripts differ.
    pub fn first_difference(&self, other: &Self) -> Option<u32> {
        let turns = 0..self.ends.len().max(other.ends.len()) as u32;
        (self != other)
            .then(|| turns.into_iter().find(|&at| self.moment(at) != other.moment(at)))?
    }

    pub(super) fn push(&mut self, encoded: &[u8]) {
        wire::write(&encoded.len(), &mut self.bytes);
        self.bytes.extend_from_slice(encoded);
        self.ends.push(self.bytes.len());
    }

    pub(crate) fn catch_up(&mut self, longer: &Self) {
        self.bytes.extend_from_slice(&longer.bytes[self.bytes.len()..]);
        self.ends.extend_from_slice(&longer.ends[self.ends.len()..]);
    }

    /// Brings a packaged game up to date, and leaves any other alone. A match that has not begun
    /// has nothing to feed it yet.
    pub(crate) fn feed(&self, game: &mut dyn Game) -> Result<(), Invalid> {
        if self.is_empty() {
            return Ok(());
        }
        let game = (game as &mut dyn Any).downcast_mut::<PackagedGame>();
        let Some(game) = game.filter(|game| game.is_behind()) else { return Ok(()) };
        let turn = game.turns_played();
        let fed = self.moment(turn).and_then(|moment| game.feed(moment).ok());
        fed.ok_or_else(|| Invalid(format!("its record of the game is damaged at turn {turn}")))
    }
}
