//! The Swiss system: each round pairs entrants on like points who have not met.

use std::collections::BTreeMap;

use super::pairing::{self, Player};
use super::series;
use super::state::Schedule;
use crate::{Side, TournamentSpec};

/// From version 2, a larger field is paired by score groups.
const LARGEST_EXACT_FIELD: usize = 64;

pub(super) fn rounds(spec: &TournamentSpec) -> u32 {
    spec.config.rounds.unwrap_or_else(|| spec.ranked().count().next_power_of_two().ilog2())
}

impl Schedule<'_> {
    pub(super) fn swiss(&mut self) {
        let (rounds, count) = (rounds(self.spec), self.spec.entrants.len());
        let mut opponents: Vec<Vec<Side>> = vec![Vec::new(); count];
        for round in 0..rounds {
            let field = self.seeds.iter().copied().filter(|&entrant| !self.is_out(entrant));
            let mut field: Vec<Side> = field.map(Side::Entrant).collect();
            if !self.is_settled() {
                let legs = (rounds - round) as usize * self.spec.config.legs() as usize;
                self.draw.later += field.len() / 2 * legs * series::matches_in_a_leg(self.spec);
                break;
            }
            if field.len() < 2 {
                break;
            }
            field.resize(field.len().next_multiple_of(2), Side::Bye);
            let pairs =
                self.pairs_as_played(&field).unwrap_or_else(|| self.pair(&field, &opponents));
            let ties = self.play_ties(&pairs, false);
            for (tie, side) in ties.iter().flat_map(|tie| [(tie, 0), (tie, 1)]) {
                if let Side::Entrant(entrant) = tie.sides[side] {
                    self.draw.progress[entrant].points += tie.points(side);
                    opponents[entrant].push(tie.sides[1 - side]);
                }
            }
            let cards = ties.iter().map(|tie| tie.card([None; 2])).collect();
            self.add_stage(format!("Round {}", round + 1), false, cards);
        }
        for (entrant, met) in opponents.iter().enumerate() {
            // A bye counts as an opponent with the entrant's own points.
            let own = if self.spec.is_version_1() { Side::Bye } else { Side::Entrant(entrant) };
            let counted = met.iter().map(|&side| if side == Side::Bye { own } else { side });
            let halves: i64 = counted.map(|side| self.half_points(side)).sum();
            self.draw.progress[entrant].opponents = halves as f64 / 2.0;
        }
    }

    fn half_points(&self, side: Side) -> i64 {
        side.entrant().map_or(0, |entrant| (2.0 * self.draw.progress[entrant].points) as i64)
    }

    /// The next round's pairs, read from its results if every tie has one. Ties are numbered in
    /// order, so each one's two sides are the next two entrants to appear.
    fn pairs_as_played(&self, field: &[Side]) -> Option<Vec<[Side; 2]>> {
        let mut is_waiting = vec![false; self.spec.entrants.len()];
        for entrant in field.iter().filter_map(|side| side.entrant()) {
            is_waiting[entrant] = true;
        }
        let later = self.results.iter().skip_while(|result| result.fixture.number <= self.numbered);
        let of_round = later.take_while(|result| result.fixture.run == Some(self.round));
        let mut order = Vec::new();
        for &entrant in of_round.flat_map(|result| &result.fixture.entrants) {
            if is_waiting.get_mut(entrant).is_some_and(std::mem::take) {
                order.push(entrant);
            }
        }
        let has_bye = field.last() == Some(&Side::Bye);
        if order.len() + 2 * usize::from(has_bye) != field.len() {
            return None;
        }
        let in_seed_order = |&(mut pair): &[usize; 2]| {
            pair.sort_by_key(|&entrant| self.seed_of[entrant]);
            pair.map(Side::Entrant)
        };
        let mut pairs: Vec<_> = order.as_chunks().0.iter().map(in_seed_order).collect();
        let rested = is_waiting.iter().position(|&waits| waits);
        pairs.extend(rested.map(|entrant| [Side::Entrant(entrant), Side::Bye]));
        Some(pairs)
    }

    fn pair(&self, field: &[Side], opponents: &[Vec<Side>]) -> Vec<[Side; 2]> {
        let places: BTreeMap<_, usize> = field.iter().map(|side| side.entrant()).zip(0..).collect();
        let player = |&side: &Side| {
            let met = side.entrant().map_or(&[][..], |entrant| &opponents[entrant]);
            Player {
                half_points: self.half_points(side),
                met: met.iter().filter_map(|other| places.get(&other.entrant()).copied()).collect(),
                is_bye: side == Side::Bye,
            }
        };
        let players: Vec<Player> = field.iter().map(player).collect();
        // While half the field is still unmet, a pairing with no rematch exists (Dirac's
        // theorem). A longer Swiss could corner itself, so it keeps to a round robin's rounds.
        let is_whole = self.seeds.iter().all(|&entrant| !self.is_out(entrant));
        let pairs = if is_whole && rounds(self.spec) as usize > field.len() / 2 {
            pairing::cheapest_of_a_round_robin(&players)
        } else if field.len() <= LARGEST_EXACT_FIELD || self.spec.is_version_1() {
            pairing::cheapest(&players)
        } else {
            pairing::by_score_groups(&players)
        };
        let mut pairs: Vec<_> = pairs.into_iter().map(|pair| pair.map(|at| field[at])).collect();
        let total = |pair: &[Side; 2]| self.half_points(pair[0]) + self.half_points(pair[1]);
        pairs.sort_by_key(|pair| (pair[1] == Side::Bye, -total(pair)));
        pairs
    }
}
