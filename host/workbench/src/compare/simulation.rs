//! Runs the sequential test on simulated agents of known strength, to measure its error rates.

use agon_games::{Random, Seed};

use super::{Evidence, USUAL_MOST_SEEDS, Verdict};

/// How the simulated seeds come out.
#[derive(Clone, Copy, Debug)]
pub struct Rivalry {
    /// A's chance to win a match that is played differently.
    pub chance: f64,
    /// Matches on one seed. Two can leave it level.
    pub matches: u32,
    /// The chance that both play a seed identically.
    pub alike: f64,
}

/// The shares of all runs.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub better: f64,
    pub worse: f64,
    /// The final interval held the true share.
    pub covered: f64,
    pub median_seeds: u32,
}

impl Rivalry {
    pub fn true_share(&self) -> f64 {
        self.alike / 2.0 + (1.0 - self.alike) * self.chance
    }

    pub fn simulate(&self, runs: usize) -> Rates {
        let mut random = Seed(1).for_rules();
        let mut ends: Vec<Evidence> = (0..runs).map(|_| self.run(&mut random)).collect();
        ends.sort_by_key(Evidence::seeds);
        let rate = |holds: &dyn Fn(&Evidence) -> bool| {
            ends.iter().filter(|end| holds(end)).count() as f64 / runs as f64
        };
        Rates {
            better: rate(&|end| end.verdict() == Some(Verdict::Better)),
            worse: rate(&|end| end.verdict() == Some(Verdict::Worse)),
            covered: rate(&|end| {
                let [low, high] = end.interval();
                (low..=high).contains(&self.true_share())
            }),
            median_seeds: ends[runs / 2].seeds(),
        }
    }

    fn run(&self, random: &mut Random) -> Evidence {
        let mut evidence = Evidence::default();
        while evidence.verdict().is_none() && evidence.seeds() < USUAL_MOST_SEEDS {
            let alike = random.chance(self.alike);
            let margins =
                (0..self.matches).map(|_| if random.chance(self.chance) { 1 } else { -1 });
            evidence.add(if alike { 0 } else { margins.sum::<i32>() }.cmp(&0));
            evidence.identical += u32::from(alike);
        }
        evidence
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNS: usize = 300;

    #[test]
    fn equal_agents_are_told_apart_in_at_most_one_run_in_twenty() {
        for (matches, alike) in [(1, 0.0), (2, 0.0), (1, 0.8)] {
            let rates = Rivalry { chance: 0.5, matches, alike }.simulate(RUNS);
            assert!(rates.better + rates.worse <= 0.05, "{rates:?}");
            assert!(rates.covered >= 0.95, "{rates:?}");
        }
    }

    #[test]
    fn an_edge_of_55_to_45_is_found_in_nine_runs_in_ten() {
        for (chance, matches, alike) in [(0.55, 1, 0.0), (0.55, 2, 0.0), (1.0, 1, 0.9)] {
            let rates = Rivalry { chance, matches, alike }.simulate(RUNS);
            assert!(rates.better >= 0.9, "{rates:?}");
        }
        let rates = Rivalry { chance: 0.45, matches: 2, alike: 0.0 }.simulate(RUNS);
        assert!(rates.worse >= 0.9, "{rates:?}");
    }

    #[test]
    fn a_rout_and_identical_play_take_few_seeds() {
        let rout = Rivalry { chance: 1.0, matches: 1, alike: 0.0 }.simulate(1);
        assert_eq!((rout.better, rout.median_seeds), (1.0, 8));
        let twins = Rivalry { chance: 0.5, matches: 1, alike: 1.0 }.run(&mut Seed(1).for_rules());
        assert_eq!((twins.verdict(), twins.seeds()), (Some(Verdict::Identical), 30));
    }

    #[test]
    fn no_seeds_give_the_widest_interval() {
        let none = Evidence::default();
        assert_eq!((none.share(), none.interval(), none.verdict()), (0.5, [0.0, 1.0], None));
    }
}
