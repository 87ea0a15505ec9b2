//! The first loser: the entrant that fell in the fewest rounds, and not through a fault.

use std::sync::Arc;

use agon_games::Survival;

use super::state::{Played, Schedule};
use crate::{Card, MatchResult, Row, Side};

impl Schedule<'_> {
    pub(super) fn find_first_loser(&mut self) {
        let falls = self.survivals(&self.draw.played);
        let Some(soonest) = falls.iter().filter_map(|(_, it)| it.fell_in).min() else { return };
        let mut tied: Vec<_> =
            falls.into_iter().filter(|it| it.1.fell_in == Some(soonest)).collect();
        tied.sort_by_key(|&(entrant, it)| (entrant, it.stats));
        tied.dedup_by_key(|(entrant, _)| *entrant);
        if tied.len() > 1 {
            return self.play_off(tied);
        }
        self.draw.first_loser = Some(tied[0].0);
    }

    /// Another game among the tied. Whoever falls soonest in it is the first loser; then whoever
    /// has the lowest stats; then the lowest seed.
    fn play_off(&mut self, tied: Vec<(usize, Survival)>) {
        let (before, (_, seed)) = (self.draw.played.len(), self.next_round());
        let tables = tied.len().div_ceil(*self.info.seats.end());
        let mut cards = Vec::new();
        for table in 0..tables {
            let seats: Vec<usize> =
                tied.iter().skip(table).step_by(tables).map(|it| it.0).collect();
            let row = |&entrant: &usize| {
                let side = Side::Entrant(entrant);
                Row { side, points: 0.0, goes_on: false, fault: None, from: None }
            };
            let mut card = Card { rows: seats.iter().map(row).collect(), ..Card::default() };
            match self.play(seats, seed, None) {
                Played::Done(result) => card.matches.push(result.fixture.number),
                Played::Pending => card.live = true,
                Played::Void => {}
            }
            cards.push(card);
        }
        if self.is_settled() {
            let again = self.survivals(&self.draw.played[before..]);
            // If all of them failed in the play-off, their first games decide.
            let last = if again.is_empty() { tied } else { again };
            let worst = last.into_iter().min_by_key(|&(entrant, it)| {
                (it.fell_in.unwrap_or(u32::MAX), it.stats, std::cmp::Reverse(self.seed_of(entrant)))
            });
            self.draw.first_loser = worst.map(|(entrant, _)| entrant);
        }
        for row in cards.iter_mut().flat_map(|card| &mut card.rows) {
            row.goes_on = row.side.entrant() == self.draw.first_loser;
            row.points = f64::from(row.goes_on) * f64::from(self.spec.config.first_loser);
        }
        self.add_stage("Play-off for first loser".to_owned(), false, cards);
    }

    fn survivals(&self, results: &[Arc<MatchResult>]) -> Vec<(usize, Survival)> {
        let seats = results.iter().flat_map(|result| result.seats().zip(&result.survival));
        let eligible = seats.filter(|((entrant, seat), _)| {
            let is_contender = self.spec.entrants[*entrant].part == crate::Part::Contender;
            is_contender && seat.fault.is_none() && !self.is_out(*entrant)
        });
        eligible.map(|((entrant, _), &survival)| (entrant, survival)).collect()
    }
}
