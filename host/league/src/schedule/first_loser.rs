//! The first loser: the entrant that fell in the fewest rounds, and not through a fault.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use agon_games::Survival;

use super::state::{Played, Schedule};
use crate::{Card, MatchResult, Row, Side, Stage};

impl Schedule<'_> {
    pub(super) fn find_first_loser(&mut self) {
        let mut falls = self.survivals(&self.draw.played);
        falls.retain(|(_, survival)| survival.fell_in.is_some());
        falls.sort_by_key(|fall| self.badness(fall));
        let mut seen = BTreeSet::new();
        falls.retain(|&(entrant, _)| seen.insert(entrant));

        let level = falls.iter().take_while(|fall| fall.1.fell_in == falls[0].1.fell_in);
        let mut tied: Vec<_> = level.copied().collect();
        if tied.len() > 1 {
            let order = self.spec.in_fixed_order();
            tied.sort_by_cached_key(|fall| order.iter().position(|&entrant| entrant == fall.0));
            self.play_off(tied);
        }
        if self.is_settled() {
            self.draw.first_losers.extend(falls.iter().map(|&(entrant, _)| entrant));
        }
        if self.spec.is_version_1() {
            self.draw.first_losers.truncate(1);
        }
    }

    /// The least is the first loser.
    fn badness(&self, &(entrant, survival): &(usize, Survival)) -> impl Ord + use<> {
        (survival.fell_in.unwrap_or(u32::MAX), survival.stats, Reverse(self.seed_of[entrant]))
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
            let mut last = if again.is_empty() { tied } else { again };
            last.sort_by_key(|fall| self.badness(fall));
            self.draw.first_losers.extend(last.iter().map(|&(entrant, _)| entrant));
        }
        for row in cards.iter_mut().flat_map(|card| &mut card.rows) {
            row.goes_on = row.side.entrant() == self.draw.first_losers.first().copied();
            row.points = f64::from(row.goes_on) * f64::from(self.spec.config.first_loser);
        }
        self.add_stage(Stage::FIRST_LOSER.to_owned(), false, cards);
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
