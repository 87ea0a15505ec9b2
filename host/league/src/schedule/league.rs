//! The formats whose schedule is known in advance: round robin and gauntlet.

use agon_games::{GameInfo, Random};

use super::state::{Schedule, rotated};
use crate::TournamentSpec;

const SWAPS_A_SEAT: usize = 20;
const MOST_SWAPS: usize = 100_000;

pub(super) fn most_matches(info: &GameInfo, spec: &TournamentSpec) -> u64 {
    let config = &spec.config;
    let in_a_run = match config.format {
        crate::Format::Gauntlet if config.seats > 2 => sides(spec).0.len(),
        crate::Format::Gauntlet => challenges(info, spec).len() * seatings(info, spec),
        _ if config.seats > 2 => spec.entrants.len().div_ceil(config.seats),
        _ => pairs(info, spec).len() * seatings(info, spec),
    };
    in_a_run as u64 * u64::from(config.repeat)
}

fn seatings(info: &GameInfo, spec: &TournamentSpec) -> usize {
    1 + usize::from(spec.config.both_seats && info.roles.len() == 1)
}

fn can_meet(info: &GameInfo, spec: &TournamentSpec, [first, second]: [usize; 2]) -> bool {
    info.roles.len() == 1 || spec.role_of(first) != spec.role_of(second)
}

fn pairs(info: &GameInfo, spec: &TournamentSpec) -> Vec<[usize; 2]> {
    let (count, gap) = (spec.entrants.len(), usize::from(!spec.config.self_play));
    let all = (0..count).flat_map(|first| (first + gap..count).map(move |second| [first, second]));
    all.filter(|&pair| can_meet(info, spec, pair)).collect()
}

/// A gauntlet's challengers and opponents. With no panel, the first entrant takes on the rest.
fn sides(spec: &TournamentSpec) -> (Vec<usize>, Vec<usize>) {
    let all = 0..spec.entrants.len();
    let has_panel = all.clone().any(|entrant| !spec.is_ranked(entrant));
    all.partition(|&entrant| if has_panel { spec.is_ranked(entrant) } else { entrant == 0 })
}

fn challenges(info: &GameInfo, spec: &TournamentSpec) -> Vec<[usize; 2]> {
    let (challengers, opponents) = sides(spec);
    let all = opponents.iter().flat_map(|&other| challengers.iter().map(move |&it| [it, other]));
    all.filter(|&pair| can_meet(info, spec, pair)).collect()
}

impl Schedule<'_> {
    pub(super) fn round_robin(&mut self) {
        if self.spec.config.seats > 2 {
            return self.deal_melees();
        }
        // Each entrant sits first in half of its matches.
        let pairs = pairs(self.info, self.spec).into_iter().zip(0..);
        let pairs = pairs.map(|([a, b], at)| (if (a + b) % 2 == 0 { [b, a] } else { [a, b] }, at));
        self.play_runs(pairs.collect());
    }

    pub(super) fn gauntlet(&mut self) {
        let config = &self.spec.config;
        if config.seats == 2 {
            // Every challenger meets an opponent in the same seat and on the same seed.
            let pairs = challenges(self.info, self.spec).into_iter();
            let pairs = pairs.map(|[a, b]| (if b % 2 == 0 { [b, a] } else { [a, b] }, b as u64));
            return self.play_runs(pairs.collect());
        }
        let (challengers, mut opponents) = sides(self.spec);
        for run in 0..config.repeat {
            self.random.shuffle(&mut opponents);
            let drawn = &opponents[..opponents.len().min(config.seats - 1)];
            for &challenger in &challengers {
                let seats = rotated(&[&[challenger], drawn].concat(), run as usize);
                self.play(seats, run.into(), Some(run));
            }
        }
    }

    /// Plays each pair `repeat` times over. A pair's next match swaps its seats on the same seed.
    fn play_runs(&mut self, pairs: Vec<([usize; 2], u64)>) {
        let seatings = seatings(self.info, self.spec) as u64;
        let mut order: Vec<_> =
            pairs.iter().flat_map(|pair| (0..seatings).map(move |half| (pair, half))).collect();
        for run in 0..self.spec.config.repeat {
            if self.spec.config.shuffle {
                self.random.shuffle(&mut order);
            }
            for &(&(pair, key), half) in &order {
                let leg = u64::from(run) * seatings + half;
                let (seats, seed) = match pair {
                    // Every pair of a run meets on the same map.
                    _ if self.info.roles.len() > 1 => (self.by_role(pair), leg),
                    [first, second] if first == second => (pair.to_vec(), key << 32 | leg),
                    _ => (rotated(&pair, leg as usize), key << 32 | (leg / 2)),
                };
                self.play(seats, seed, Some(run));
            }
        }
    }

    /// Fills equal tables until all have played equally often, and at least `repeat` times. Each
    /// seat goes to one of those who have played least: whoever has met the table least.
    fn deal_melees(&mut self) {
        let (count, repeat) = (self.spec.entrants.len(), self.spec.config.repeat as usize);
        let size = self.spec.config.seats.min(count);
        let mut order: Vec<usize> = (0..count).collect();
        if size == count {
            for run in 0..repeat {
                self.play(rotated(&order, run), (run / size) as u64, Some(run as u32));
            }
            return;
        }
        let each = (repeat..).find(|each| (each * count).is_multiple_of(size)).unwrap_or(repeat);
        let (mut plays, mut met) = (vec![0; count], vec![0_u64; count * count]);
        let mut sat = vec![0_u32; count * size];
        let mut tables = Vec::new();
        for _ in 0..each * count / size {
            self.random.shuffle(&mut order);
            let (mut table, mut familiar) = (Vec::new(), vec![0; count]);
            for seat in 0..size {
                let free = order.iter().copied().filter(|it| !table.contains(it));
                let key = |&it: &usize| (plays[it], familiar[it], sat[it * size + seat]);
                let Some(next) = free.min_by_key(key) else { break };
                plays[next] += 1;
                sat[next * size + seat] += 1;
                // Squares make one more meeting dearest for the pairs that have met most.
                (0..count).for_each(|it| familiar[it] += met[next * count + it].pow(2));
                for &other in &table {
                    met[next * count + other] += 1;
                    met[other * count + next] += 1;
                }
                table.push(next);
            }
            tables.push(table);
        }
        even_out(&mut tables, &mut met, count, &mut self.random);
        for (index, table) in tables.into_iter().enumerate() {
            self.play(table, index as u64, Some((index * size / count) as u32));
        }
    }
}

/// Swaps the holders of one seat at two tables, wherever that makes the meetings no less even.
fn even_out(tables: &mut [Vec<usize>], met: &mut [u64], count: usize, random: &mut Random) {
    let size = tables[0].len();
    for _ in 0..(SWAPS_A_SEAT * size * tables.len()).min(MOST_SWAPS) {
        let [one, other, seat] = [tables.len(), tables.len(), size].map(|len| random.below(len));
        let (first, second) = (tables[one][seat], tables[other][seat]);
        if tables[one].contains(&second) || tables[other].contains(&first) {
            continue;
        }
        // Each one who stays, with the entrant that it loses and the one that it gains.
        let mut changes = Vec::new();
        for (here, there, leaves, comes) in
            [(one, other, first, second), (other, one, second, first)]
        {
            let stay =
                tables[here].iter().filter(|&&it| it != leaves && !tables[there].contains(&it));
            changes.extend(stay.map(|&it| (it, leaves, comes)));
        }
        let before: u64 = changes.iter().map(|&(it, leaves, _)| met[it * count + leaves]).sum();
        let after: u64 = changes.iter().map(|&(it, _, comes)| met[it * count + comes] + 1).sum();
        if after <= before {
            for (it, leaves, comes) in changes {
                met[it * count + leaves] -= 1;
                met[leaves * count + it] -= 1;
                met[it * count + comes] += 1;
                met[comes * count + it] += 1;
            }
            (tables[one][seat], tables[other][seat]) = (second, first);
        }
    }
}
