//! A round robin of matches that seat more than two.

use agon_games::Random;

use super::state::{Schedule, rotated};
use crate::Change;

const SWAPS_A_SEAT: usize = 20;
const MOST_SWAPS: usize = 100_000;

impl Schedule<'_> {
    /// Runs that were added afterwards are dealt apart, and a late entrant has tables of its own.
    /// So neither changes a match that was played.
    pub(super) fn deal_melees(&mut self) {
        let spec = self.spec;
        let (field, late): (Vec<usize>, Vec<usize>) =
            spec.in_fixed_order().into_iter().partition(|&entrant| entrant < spec.first_field());
        let (count, repeat) = (field.len(), spec.config.repeat as usize);
        let size = spec.config.seats.min(count);
        if size == count {
            for run in 0..repeat {
                self.play(rotated(&field, run), (run / size) as u64, Some(run as u32));
            }
        } else {
            let more = spec.changes().filter_map(|change| match change {
                Change::MoreRuns(runs) => Some(*runs as usize),
                _ => None,
            });
            let mut batches: Vec<usize> = more.collect();
            batches.insert(0, repeat.saturating_sub(batches.iter().sum()));
            let tables: Vec<_> = batches
                .iter()
                .flat_map(|&runs| deal(count, size, runs, &mut self.random))
                .collect();
            for (index, table) in tables.into_iter().enumerate() {
                let seats = table.into_iter().map(|place| field[place]).collect();
                self.play(seats, index as u64, Some((index * size / count) as u32));
            }
        }
        if !late.is_empty() {
            self.seat_late_entrants(&late, field, size);
        }
    }

    /// Each meets the same tables, which go round the rest of the field.
    fn seat_late_entrants(&mut self, late: &[usize], mut field: Vec<usize>, size: usize) {
        // No match is played on this child of the seed.
        self.spec.seed.child(u64::MAX - 1).for_rules().shuffle(&mut field);
        for run in 0..self.spec.config.repeat {
            let start = run as usize * (size - 1);
            let opponents = (start..start + size - 1).map(|at| field[at % field.len()]);
            for &entrant in late {
                let table: Vec<usize> = [entrant].into_iter().chain(opponents.clone()).collect();
                self.play(rotated(&table, run as usize), 1 << 32 | u64::from(run), Some(run));
            }
        }
    }
}

/// Fills equal tables until all have played equally often, and at least `runs` times. Each seat
/// goes to one of those who have played least: whoever has met the table least.
fn deal(count: usize, size: usize, runs: usize, random: &mut Random) -> Vec<Vec<usize>> {
    let each = (runs.max(1)..).find(|each| (each * count).is_multiple_of(size)).unwrap_or(runs);
    let mut order: Vec<usize> = (0..count).collect();
    let (mut plays, mut met) = (vec![0; count], vec![0_u64; count * count]);
    let mut sat = vec![0_u32; count * size];
    let mut tables = Vec::new();
    for _ in 0..each * count / size {
        random.shuffle(&mut order);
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
    even_out(&mut tables, &mut met, count, random);
    tables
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
