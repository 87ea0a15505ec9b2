//! The noisy cross-entropy method.
//!
//! Each generation draws candidates from a distribution, plays them all on the same new seeds, and
//! moves the distribution towards the best quarter. Only ranks count, and the moves are averages,
//! so one lucky score misleads it little. A floor under the spread, which sinks as the search goes
//! on, keeps it from settling early.

use agon_base::Result;
use agon_games::{Random, Values};

use super::session::{Purpose, Session};
use super::space::{Dimension, Range};
use super::trials::{Batch, Candidate, best_of};

const GENERATIONS: std::ops::RangeInclusive<usize> = 3..=30;
/// A small budget goes to fewer generations, until each has fewer seeds than this.
const WANTED_SEEDS: usize = 2;
/// One part in this many of the budget decides between the finalists.
const PLAYOFF_PART: usize = 8;
/// The defaults, the last centre, and the two best of the last generation.
const FINALISTS: usize = 4;

/// So few whole numbers often stand for unlike modes, and a neighbour's score says nothing.
const MOST_UNORDERED: f64 = 8.0;

/// In a range from 0 to 1.
const FIRST_SPREAD: f64 = 0.3;
const FIRST_FLOOR: f64 = 0.12;
/// How far one generation moves the centre, and the spread or the odds.
const CENTRE_RATE: f64 = 0.7;
const SPREAD_RATE: f64 = 0.3;

/// What the search believes about one parameter.
enum Belief {
    /// A bell curve over positions from 0 to 1.
    Number { centre: f64, spread: f64 },
    /// A chance for each listed value.
    Listed(Vec<f64>),
}

/// Returns the best values found within about this many trials.
pub(super) fn search(session: &mut Session, trials: usize) -> Result<Values> {
    let dimensions = session.state.dimensions.clone();
    let defaults = session.state.defaults.values.clone();
    let population = (12 + 2 * dimensions.len()).min(48);
    let playoff_seeds = (trials / PLAYOFF_PART / FINALISTS).max(WANTED_SEEDS);
    let seeds_in_all = trials.saturating_sub(playoff_seeds * FINALISTS) / population;
    let generations = (seeds_in_all / WANTED_SEEDS).clamp(*GENERATIONS.start(), *GENERATIONS.end());
    let seeds = (seeds_in_all / generations).max(1);
    session.plan(generations * population * seeds + playoff_seeds * FINALISTS);

    let mut random = session.seed_for(Purpose::Sampling).for_rules();
    let mut beliefs: Vec<_> = dimensions.iter().map(Belief::at_first).collect();
    let mut elite: Vec<Values> = Vec::new();
    for generation in 0..generations {
        // The first two are for the plot. The last generation's best defends its place.
        let centre = values_of(&dimensions, &beliefs, Belief::likeliest);
        let mut candidates = vec![defaults.clone(), centre.clone()];
        candidates.extend(elite.first().cloned());
        candidates.resize_with(population, || {
            values_of(&dimensions, &beliefs, |belief| belief.draw(&mut random))
        });
        session.state.candidates.push(Candidate::new(centre));
        let parent_seed = session.seed_for(Purpose::Choosing).child(generation as u64);
        let batch = Batch { candidates: &candidates, parent_seed, seeds };
        let mut scored = session.score(batch, |state, index, trial| match index {
            0 => state.defaults.add(trial),
            1 => state.candidates[generation].add(trial),
            _ => {}
        })?;

        scored.remove(0);
        scored.sort_by(Candidate::best_first);
        elite = scored.into_iter().take(population / 4).map(|best| best.values).collect();
        let floor = FIRST_FLOOR * (1.0 - generation as f64 / generations as f64);
        for (dimension, belief) in dimensions.iter().zip(&mut beliefs) {
            let values = elite.iter().map(|values| &values.0[&dimension.key]);
            let positions: Vec<_> =
                values.filter_map(|value| dimension.position_of(value)).collect();
            belief.learn(&positions, floor);
        }
    }

    let mut finalists = vec![defaults, values_of(&dimensions, &beliefs, Belief::likeliest)];
    finalists.extend(elite.into_iter().take(FINALISTS - 2));
    let parent_seed = session.seed_for(Purpose::Playoff);
    let batch = Batch { candidates: &finalists, parent_seed, seeds: playoff_seeds };
    let scored = session.score(batch, |_, _, _| {})?;
    Ok(best_of(&scored[0], &scored[1..]).values.clone())
}

fn values_of(
    dimensions: &[Dimension],
    beliefs: &[Belief],
    mut position: impl FnMut(&Belief) -> f64,
) -> Values {
    let pairs = dimensions.iter().zip(beliefs);
    let values = pairs
        .map(|(dimension, belief)| (dimension.key.clone(), dimension.value_at(position(belief))));
    Values(values.collect())
}

impl Belief {
    /// It leans to the default, where that is in the range.
    fn at_first(dimension: &Dimension) -> Self {
        let default = dimension.position_of(&dimension.default);
        let count = match dimension.range {
            Range::Listed { ref values } => values.len(),
            Range::Numbers { low, high, whole: true } if high - low < MOST_UNORDERED => {
                (high - low) as usize + 1
            }
            Range::Numbers { .. } => {
                return Self::Number { centre: default.unwrap_or(0.5), spread: FIRST_SPREAD };
            }
        };
        let mut even = Self::Listed(vec![1.0 / count as f64; count]);
        if let Some(position) = default {
            even.learn(&[position], 0.0);
        }
        even
    }

    fn likeliest(&self) -> f64 {
        match self {
            Self::Number { centre, .. } => *centre,
            Self::Listed(chances) => {
                let indices = 0..chances.len();
                let best = indices.max_by(|&left, &right| chances[left].total_cmp(&chances[right]));
                best.unwrap_or(0) as f64 / (chances.len() - 1) as f64
            }
        }
    }

    fn draw(&self, random: &mut Random) -> f64 {
        match self {
            Self::Number { centre, spread } => {
                // Twelve uniform draws are close to normal, and the same on every machine.
                let normal = (0..12).map(|_| random.unit()).sum::<f64>() - 6.0;
                centre + spread * normal
            }
            Self::Listed(chances) => {
                let mut left = random.unit() * chances.iter().sum::<f64>();
                let index = chances.iter().position(|chance| {
                    left -= chance;
                    left < 0.0
                });
                index.unwrap_or(0) as f64 / (chances.len() - 1) as f64
            }
        }
    }

    fn learn(&mut self, elite: &[f64], floor: f64) {
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            elite.iter().map(|&position| measure(position)).sum::<f64>() / elite.len() as f64
        };
        let towards = |from: f64, to: f64, rate: f64| from + rate * (to - from);
        match self {
            Self::Number { centre, spread } => {
                // Measured from the old centre, the spread stays wide while the centre is on the move.
                let variance = mean_of(&|position| (position - *centre) * (position - *centre));
                *spread = towards(*spread * *spread, variance, SPREAD_RATE).sqrt().max(floor);
                *centre = towards(*centre, mean_of(&|position| position), CENTRE_RATE);
            }
            Self::Listed(chances) => {
                let count = chances.len() as f64;
                for (index, chance) in chances.iter_mut().enumerate() {
                    let is_this =
                        |position: f64| (position * (count - 1.0)).round() as usize == index;
                    let share = mean_of(&|position| f64::from(u8::from(is_this(position))));
                    *chance = towards(*chance, share, SPREAD_RATE).max(floor / count);
                }
            }
        }
    }
}
