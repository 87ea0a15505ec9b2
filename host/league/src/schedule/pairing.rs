//! Pairs one round of a Swiss: like points together, with no rematch and no second bye.

use std::collections::VecDeque;

/// Each of these outweighs any sum of the costs below it.
const SECOND_BYE: i64 = 1 << 54;
const REMATCH: i64 = 1 << 44;
const HALF_POINT_APART: i64 = 1 << 14;

/// A place in the field, which is in order of seeding and has an even size. A bye is the last.
pub(super) struct Player {
    pub half_points: i64,
    /// The places of those that it has met.
    pub met: Vec<usize>,
    pub is_bye: bool,
}

/// The best pairing of all. Its time is cubic in the size of the field.
pub(super) fn cheapest(field: &[Player]) -> Vec<[usize; 2]> {
    cheapest_pairing(&costs(field), field.len())
}

/// The best of a round robin's rounds.
pub(super) fn cheapest_of_a_round_robin(field: &[Player]) -> Vec<[usize; 2]> {
    cheapest_circle_round(&costs(field), field.len())
}

/// Pairs from the top down, in about linear time. Among those on equal points, the top half of the
/// seeds meets the bottom half. There is no rematch while nobody has met half the field.
pub(super) fn by_score_groups(field: &[Player]) -> Vec<[usize; 2]> {
    let has_met = |one: usize, other: usize| field[one].met.contains(&other);
    let mut order: Vec<usize> = (0..field.len()).collect();
    order.sort_by_key(|&place| -field[place].half_points);
    let mut pairs = Vec::new();
    if let Some(bye) = order.pop_if(|last| field[*last].is_bye) {
        let rests = order.iter().rposition(|&place| !has_met(place, bye));
        pairs.push([order.remove(rests.unwrap_or(order.len() - 1)), bye]);
    }
    let byes = pairs.len();

    // An odd group's last floats down, to meet the first of the next.
    let mut waiting = VecDeque::new();
    for group in order.chunk_by(|&a, &b| field[a].half_points == field[b].half_points) {
        let (meets_floater, group) = group.split_at(waiting.len() % 2);
        let half = group.len() / 2;
        waiting.extend(meets_floater);
        waiting.extend((0..half).flat_map(|at| [group[at], group[half + at]]));
        waiting.extend(&group[2 * half..]);
    }
    while let Some(one) = waiting.pop_front() {
        let unmet = waiting.iter().position(|&other| !has_met(one, other));
        let Some(other) = waiting.remove(unmet.unwrap_or(0)) else { break };
        let mut pair = [one, other];
        if unmet.is_none() {
            // The nearest pair that can trade partners with these two does.
            'trade: for earlier in pairs[byes..].iter_mut().rev() {
                for [first, second] in [*earlier, [earlier[1], earlier[0]]] {
                    if !has_met(one, first) && !has_met(other, second) {
                        (*earlier, pair) = ([first, one], [second, other]);
                        break 'trade;
                    }
                }
            }
        }
        pairs.push(pair);
    }
    pairs.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect()
}

/// The upper triangle of a square matrix. A bye has no points, so it goes to someone with few.
fn costs(field: &[Player]) -> Vec<i64> {
    let size = field.len();
    let mut costs = vec![0; size * size];
    for (high, first) in field.iter().enumerate() {
        let mut meetings = vec![0; size];
        for &other in &first.met {
            meetings[other] += 1;
        }
        for (low, second) in field.iter().enumerate().skip(high + 1) {
            let apart = (first.half_points - second.half_points).abs().min(1000);
            // Other things equal, the top half of the seeds meets the bottom half.
            let (again, seeding) = if second.is_bye {
                (SECOND_BYE, low - high)
            } else {
                (REMATCH, (low - high).abs_diff(size / 2))
            };
            costs[high * size + low] =
                meetings[low].min(255) * again + apart * apart * HALF_POINT_APART + seeding as i64;
        }
    }
    costs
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
