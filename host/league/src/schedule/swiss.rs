//! The Swiss system: each round pairs entrants on like points who have not met.

use super::series;
use super::state::Schedule;
use crate::{Side, TournamentSpec};

/// Each of these outweighs any sum of the costs below it.
const SECOND_BYE: i64 = 1 << 54;
const REMATCH: i64 = 1 << 44;
const HALF_POINT_APART: i64 = 1 << 14;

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
            let is_whole = field.len() == self.seeds.len();
            field.resize(field.len().next_multiple_of(2), Side::Bye);
            let costs = self.pairing_costs(&field, &opponents);
            // While half the field is still unmet, a pairing with no rematch exists (Dirac's
            // theorem). A longer Swiss could corner itself, so it keeps to a round robin's rounds.
            let pairs = if is_whole && rounds as usize > field.len() / 2 {
                cheapest_circle_round(&costs, field.len())
            } else {
                cheapest_pairing(&costs, field.len())
            };
            let mut pairs: Vec<_> = pairs.into_iter().map(|it| it.map(|at| field[at])).collect();
            let total = |pair: &[Side; 2]| self.half_points(pair[0]) + self.half_points(pair[1]);
            pairs.sort_by_key(|pair| (pair[1] == Side::Bye, -total(pair)));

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
            let halves: i64 = met.iter().map(|&side| self.half_points(side)).sum();
            self.draw.progress[entrant].opponents = halves as f64 / 2.0;
        }
    }

    fn half_points(&self, side: Side) -> i64 {
        side.entrant().map_or(0, |entrant| (2.0 * self.draw.progress[entrant].points) as i64)
    }

    /// The upper triangle of a square matrix. A bye is last in the field and has no points, so it
    /// goes to someone with few.
    fn pairing_costs(&self, field: &[Side], opponents: &[Vec<Side>]) -> Vec<i64> {
        let size = field.len();
        let mut costs = vec![0; size * size];
        for (high, &first) in field.iter().enumerate() {
            let met = first.entrant().map_or(&[][..], |entrant| &opponents[entrant]);
            for (low, &second) in field.iter().enumerate().skip(high + 1) {
                let meetings = met.iter().filter(|&&side| side == second).count().min(255) as i64;
                let apart = (self.half_points(first) - self.half_points(second)).abs().min(1000);
                // Other things equal, the top half of the seeds meets the bottom half.
                let (again, seeding) = match second {
                    Side::Bye => (SECOND_BYE, low - high),
                    _ => (REMATCH, (low - high).abs_diff(size / 2)),
                };
                costs[high * size + low] =
                    meetings * again + apart * apart * HALF_POINT_APART + seeding as i64;
            }
        }
        costs
    }
}

fn cheapest_pairing(costs: &[i64], size: usize) -> Vec<[usize; 2]> {
    let costs: Vec<i128> = costs.iter().map(|&cost| cost.into()).collect();
    let mates = integer_blossom::min_weight_perfect_matching(&costs, size).into_iter().enumerate();
    mates.filter(|(one, mate)| one < mate).map(|(one, mate)| [one, mate]).collect()
}

/// The cheapest of the `size - 1` rounds that the circle method makes.
fn cheapest_circle_round(costs: &[i64], size: usize) -> Vec<[usize; 2]> {
    let last = size - 1;
    let round = |pivot: usize| {
        let across =
            (1..size / 2).map(|step| ((pivot + step) % last, (pivot + last - step) % last));
        across.chain([(pivot, last)]).map(|(a, b)| [a.min(b), a.max(b)]).collect::<Vec<_>>()
    };
    let cost = |pairs: &Vec<[usize; 2]>| -> i128 {
        pairs.iter().map(|[high, low]| i128::from(costs[high * size + low])).sum()
    };
    (0..last).map(round).min_by_key(cost).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use agon_games::Seed;

    use super::*;

    fn brute_force(costs: &[i64], size: usize, free: &[usize]) -> i64 {
        let Some((first, rest)) = free.split_first() else { return 0 };
        let with = |mate: &usize| {
            let others: Vec<usize> = rest.iter().copied().filter(|it| it != mate).collect();
            costs[first * size + mate] + brute_force(costs, size, &others)
        };
        rest.iter().map(with).min().unwrap()
    }

    #[test]
    fn the_matching_is_as_cheap_as_brute_force_finds() {
        let mut random = Seed(1).for_rules();
        for size in [2, 4, 6, 8, 10].repeat(40) {
            let scales = [0, 1, HALF_POINT_APART, REMATCH, SECOND_BYE];
            let mut cost = |_| scales[random.below(5)] * random.below(4) as i64;
            let costs: Vec<i64> = (0..size * size).map(&mut cost).collect();
            let pairs = cheapest_pairing(&costs, size);
            assert_eq!(pairs.len(), size / 2);
            let total: i64 = pairs.iter().map(|[high, low]| costs[high * size + low]).sum();
            assert_eq!(total, brute_force(&costs, size, &Vec::from_iter(0..size)));
        }
    }
}
