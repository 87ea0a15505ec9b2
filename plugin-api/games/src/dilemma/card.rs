//! The dilemma's result card.

use super::protocol::{Payoffs, Play};
use crate::card::{Figure, SeatFigures};

const GIVE: usize = Play::Give as usize;
const TAKE: usize = Play::Take as usize;

/// What one seat has played, after noise.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// By its own play, and then the other's.
    rounds: [[u32; 2]; 2],
    /// By the other's play in the round before, and then its own.
    answers: [[u32; 2]; 2],
    flips: u32,
}

impl Tally {
    pub fn add(&mut self, [mine, theirs]: [Play; 2], before: Option<Play>, was_flipped: bool) {
        self.rounds[mine as usize][theirs as usize] += 1;
        if let Some(before) = before {
            self.answers[before as usize][mine as usize] += 1;
        }
        self.flips += u32::from(was_flipped);
    }

    /// `score_after_fault` is what a seat that has failed gets in the place of its earnings.
    pub fn figures(&self, payoffs: Payoffs, score_after_fault: Option<f64>) -> SeatFigures {
        let played: u32 = self.rounds.iter().flatten().sum();
        let part = |key, mine: Play, theirs: Play, help| {
            let rounds = f64::from(self.rounds[mine as usize][theirs as usize]);
            Figure::amount(key, rounds * payoffs.pay(mine, theirs) / f64::from(played.max(1)), help)
        };
        let mut parts = vec![
            part("both_gave", Play::Give, Play::Give, "From the rounds in which both gave"),
            part("took_alone", Play::Take, Play::Give, "From those in which only it took"),
            part("gave_alone", Play::Give, Play::Take, "From those in which only it gave"),
            part("both_took", Play::Take, Play::Take, "From those in which both took"),
        ];
        let earned: f64 = parts.iter().filter_map(|part| part.value).sum();
        let lost = score_after_fault.map_or(0.0, |score| score - earned);
        parts.push(Figure::amount("fault", lost, "What its fault cost it").rare());

        let gives = self.rounds[GIVE].iter().sum();
        let gives_after = |key, before: usize, help| {
            Figure::share(key, self.answers[before][GIVE], self.answers[before].iter().sum(), help)
        };
        let rates = vec![
            Figure::share("cooperation", gives, played, "Rounds in which it gave"),
            gives_after("gave_after_give", GIVE, "How often it gave after the other had given"),
            gives_after("gave_after_take", TAKE, "How often it gave after the other had taken"),
            Figure::share(
                "exploited",
                self.rounds[GIVE][TAKE],
                played,
                "Rounds in which only it gave",
            ),
            Figure::count("flipped_by_noise", self.flips, "Its plays that noise changed").rare(),
        ];
        SeatFigures { parts, rates }
    }
}
