//! Population dynamics, with a round robin's cross-table as the payoffs.

use agon_base::{Error, Result};
use agon_games::{Random, Seed};

use crate::{Format, ResultsTable};

pub const MOST_GENERATIONS: u32 = 10_000;
pub const MOST_POPULATION: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Payoffs {
    pub names: Vec<String>,
    /// Each kind's mean score against each kind, its own included.
    pub matrix: Vec<Vec<f64>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Process {
    /// An infinite population, in which each kind grows in proportion to its payoff.
    Replicator,
    /// A finite one. At each step one member, chosen by payoff, replaces one chosen at random. A
    /// generation is as many steps as there are members.
    Moran { population: u32, seed: Seed },
}

/// Whether a tournament's cross-table can serve as payoffs once it is finished.
pub fn applies_to(table: &ResultsTable) -> bool {
    table.spec.config.format == Format::RoundRobin
        && table.rules.info.seats == (2..=2)
        && table.rules.info.roles.len() == 1
}

impl Payoffs {
    /// Ten of each kind.
    pub fn usual_population(&self) -> u32 {
        (10 * self.names.len() as u32).min(MOST_POPULATION)
    }

    /// Each kind's share of the population in each generation, from an even start.
    pub fn evolve(&self, process: Process, generations: u32) -> Result<Vec<Vec<f64>>> {
        // A payoff is a rate of birth, so none may be negative.
        let floor = self.matrix.iter().flatten().copied().fold(0.0, f64::min);
        let fitness: Vec<Vec<f64>> =
            self.matrix.iter().map(|row| row.iter().map(|it| it - floor).collect()).collect();
        let (kinds, generations) = (fitness.len(), generations as usize);
        match process {
            Process::Replicator => {
                let even = vec![1.0 / kinds as f64; kinds];
                let all = std::iter::successors(Some(even), |now| Some(replicate(&fitness, now)));
                Ok(all.take(generations + 1).collect())
            }
            Process::Moran { population, .. } if (population as usize) < kinds.max(2) => {
                let why =
                    format!("the population must be at least {}, for one of each", kinds.max(2));
                Err(Error::Invalid(why))
            }
            Process::Moran { population, seed } => {
                Ok(moran(&fitness, population as usize, generations, &mut seed.for_rules()))
            }
        }
    }
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn replicate(fitness: &[Vec<f64>], shares: &[f64]) -> Vec<f64> {
    let born: Vec<f64> =
        fitness.iter().zip(shares).map(|(row, it)| it * dot(row, shares)).collect();
    let total: f64 = born.iter().sum();
    if total > 0.0 { born.iter().map(|it| it / total).collect() } else { shares.to_vec() }
}

/// It stops early once one kind is left.
fn moran(
    fitness: &[Vec<f64>],
    size: usize,
    generations: usize,
    random: &mut Random,
) -> Vec<Vec<f64>> {
    let mut kinds: Vec<usize> = (0..fitness.len()).collect();
    random.shuffle(&mut kinds);
    let mut members: Vec<usize> = kinds.iter().copied().cycle().take(size).collect();
    let mut counts = vec![0.0; kinds.len()];
    members.iter().for_each(|&kind| counts[kind] += 1.0);
    let mut history = Vec::new();
    loop {
        history.push(counts.iter().map(|count| count / size as f64).collect());
        kinds.retain(|&kind| counts[kind] > 0.0);
        if history.len() > generations || kinds.len() == 1 {
            return history;
        }
        // What one member earns from all the others, which leaves out itself.
        let mut earned: Vec<f64> =
            kinds.iter().map(|&kind| dot(&fitness[kind], &counts) - fitness[kind][kind]).collect();
        for _ in 0..size {
            let weights = || kinds.iter().zip(&earned).map(|(&kind, it)| (kind, counts[kind] * it));
            let mut left = random.unit() * weights().map(|(_, weight)| weight).sum::<f64>();
            let chosen = weights().find(|(_, weight)| {
                left -= weight;
                left < 0.0 && *weight > 0.0
            });
            let born = chosen.map_or_else(|| members[random.below(size)], |(kind, _)| kind);
            let died = std::mem::replace(&mut members[random.below(size)], born);
            counts[born] += 1.0;
            counts[died] -= 1.0;
            for (&kind, earned) in kinds.iter().zip(&mut earned) {
                *earned += fitness[kind][born] - fitness[kind][died];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn payoffs(matrix: [[f64; 2]; 2]) -> Payoffs {
        Payoffs { names: vec!["a".into(), "b".into()], matrix: matrix.map(Vec::from).to_vec() }
    }

    #[test]
    fn hawks_and_doves_settle_at_the_known_mix() {
        // A prize of 2 and a cost of 6: a third are hawks.
        let history = payoffs([[-2.0, 2.0], [0.0, 1.0]]).evolve(Process::Replicator, 300).unwrap();
        assert_eq!((history.len(), history[0][0]), (301, 0.5));
        assert!((history[300][0] - 1.0 / 3.0).abs() < 1e-9);
    }

    #[test]
    fn the_moran_process_fixes_as_often_as_theory_says() {
        // With twice the fitness and 3 of 6 members: (1 - 2^-3) / (1 - 2^-6) = 8/9.
        let payoffs = payoffs([[2.0, 2.0], [1.0, 1.0]]);
        let fixes = |&seed: &u128| {
            let history = payoffs.evolve(Process::Moran { population: 6, seed: Seed(seed) }, 999);
            history.unwrap().last().unwrap()[0] == 1.0
        };
        let share = (0..3000).filter(fixes).count() as f64 / 3000.0;
        assert!((share - 8.0 / 9.0).abs() < 0.02, "{share}");
    }

    #[test]
    fn payoffs_of_nothing_give_no_nan() {
        for process in [Process::Replicator, Process::Moran { population: 4, seed: Seed(1) }] {
            let history = payoffs([[0.0; 2]; 2]).evolve(process, 20).unwrap();
            assert!(history.iter().all(|shares| shares[0] + shares[1] == 1.0));
        }
    }
}
