//! The numbers of a save file, which are bounded so that no sum of them overflows.

use crate::comprpg::text::{Flaw, Literal};

/// For a figure that play cannot raise.
pub(super) const LARGEST_NUMBER: u32 = 9999;
/// More than one player's list of orders adds to any figure, and than any attack's own damage.
const MOST_GAIN: u32 = 50;

pub(super) fn number(literal: &Literal, what: &str) -> Result<u32, Flaw> {
    up_to(LARGEST_NUMBER, literal, what)
}

/// An attack deals its own damage on top of a boost.
pub(super) fn damage(literal: &Literal, what: &str) -> Result<u32, Flaw> {
    up_to(LARGEST_NUMBER + MOST_GAIN, literal, what)
}

fn up_to(most: u32, literal: &Literal, what: &str) -> Result<u32, Flaw> {
    let number = u32::try_from(literal.whole(what)?).ok().filter(|&number| number <= most);
    number.ok_or_else(|| literal.mismatch(what, &format!("from 0 to {most}")))
}

/// The figures that play can raise. Their limit grows with the history, so that any game that loads
/// can be played on, saved and loaded again.
#[derive(Default)]
pub(super) struct GrowingFigures(Vec<(Literal, String)>);

impl GrowingFigures {
    /// The figure is of no use until [`check`](Self::check) has passed.
    pub fn read(&mut self, literal: &Literal, what: &str) -> Result<u32, Flaw> {
        self.0.push((literal.clone(), what.to_owned()));
        u32::try_from(literal.whole(what)?).or_else(|_| number(literal, what))
    }

    pub fn check(&self, lists_played: usize) -> Result<(), Flaw> {
        let most = LARGEST_NUMBER + MOST_GAIN * lists_played as u32;
        self.0.iter().try_for_each(|(literal, what)| up_to(most, literal, what).map(drop))
    }
}
