//! Seeds and the random source. Stored replays depend on every value that these produce.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_chacha::{ChaCha8Rng, ChaCha20Rng};
use serde::{Deserialize, Serialize};

/// The seed of a match or a tournament. It is stored as text, since JSON has no 128-bit numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u128);

impl Seed {
    /// The source of the rules' dice.
    pub fn for_rules(self) -> Random {
        Random::from_key(self.key(0, 0))
    }

    /// A seat's own key, from which neither this seed nor the dice can be worked out.
    pub fn for_seat(self, seat: usize) -> [u8; 32] {
        self.key(1, seat as u64)
    }

    /// The key of all the chance in one turn of a packaged game. The opening is turn 0.
    pub fn for_turn(self, turn: u32) -> [u8; 32] {
        self.key(3, turn.into())
    }

    /// An independent seed, such as that of one match of a tournament.
    pub fn child(self, index: u64) -> Self {
        let key = self.key(2, index);
        Self(u128::from_le_bytes(std::array::from_fn(|at| key[at])))
    }

    /// A keyed hash: the first bytes of ChaCha20 under the seed, purpose and index.
    fn key(self, purpose: u64, index: u64) -> [u8; 32] {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&self.0.to_le_bytes());
        key[16..24].copy_from_slice(&purpose.to_le_bytes());
        key[24..].copy_from_slice(&index.to_le_bytes());
        ChaCha20Rng::from_seed(key).fill_bytes(&mut key);
        key
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().parse();
        number.map(Self).map_err(|_| "a seed is a whole number from 0 to 2^128 - 1".to_owned())
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A seeded random source that gives the same values on every machine.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The source that these bytes decide. An agent has its own in its context.
    pub fn from_key(key: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A new source, so that one consumer's draws do not shift another's.
    pub fn split(&mut self) -> Self {
        Self(ChaCha8Rng::from_rng(&mut self.0))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// An index below `len`, or 0 if `len` is 0.
    #[inline]
    pub fn below(&mut self, len: usize) -> usize {
        self.below_wide(len as u64) as usize
    }

    /// The span of a range need not fit in the `usize` of a 32-bit machine.
    fn below_wide(&mut self, span: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(span)) >> 64) as u64
    }

    /// A whole number in the range, both ends included.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
        (low + self.below_wide((high - low + 1).max(0) as u64) as i64) as i32
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_widest_range_is_covered() {
        let mut random = Seed(1).for_rules();
        let top_bits: BTreeSet<_> =
            (0..200).map(|_| random.range(i32::MIN..=i32::MAX) >> 29).collect();
        assert_eq!(top_bits.len(), 8);
    }

    #[test]
    fn a_range_reaches_both_ends_and_nothing_else() {
        let mut random = Seed(1).for_rules();
        let seen: BTreeSet<i32> = (0..500).map(|_| random.range(-2..=2)).collect();
        assert_eq!(seen, BTreeSet::from([-2, -1, 0, 1, 2]));
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut random = Seed(2).for_rules();
        let orders: BTreeSet<_> = (0..200)
            .map(|_| {
                let mut items = [1, 2, 3];
                random.shuffle(&mut items);
                items
            })
            .collect();
        assert_eq!(orders.len(), 6);
    }

    #[test]
    fn seats_rules_and_children_draw_apart() {
        let seed = Seed(7);
        let sources = [
            seed.for_rules(),
            Random::from_key(seed.for_seat(0)),
            Random::from_key(seed.for_seat(1)),
            seed.child(0).for_rules(),
        ];
        let firsts: BTreeSet<u64> = sources.map(|mut random| random.bits()).into();
        assert_eq!(firsts.len(), 4);
    }
}
