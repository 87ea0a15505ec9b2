//! A grid over one or two parameters, and then closer looks around its best point.

use agon_base::Result;
use agon_games::Values;

use super::session::{Purpose, Session};
use super::space::{Dimension, Range};
use super::trials::{Batch, Candidate, best_of};

/// Values of each parameter, in a sweep of one and in a sweep of two.
const USUAL_STEPS: [usize; 2] = [11, 7];
/// Each halves the step, so these reach every whole number in a range of 160.
const CLOSER_LOOKS: usize = 4;
/// An interval takes two seeds.
const FEWEST_SEEDS: usize = 2;

/// Returns the best values found within about this many trials.
pub(super) fn sweep(session: &mut Session, trials: usize, steps: Option<usize>) -> Result<Values> {
    let dimensions = session.state.dimensions.clone();
    let steps = steps.unwrap_or(USUAL_STEPS[dimensions.len() - 1]);
    session.state.grid = dimensions.iter().map(|dimension| dimension.grid(steps)).collect();
    let mut grid = vec![Values::default()];
    for (dimension, values) in dimensions.iter().zip(&session.state.grid) {
        let extended = grid.iter().flat_map(|point| {
            values.iter().map(|value| with_value(point, dimension, value.clone()))
        });
        grid = extended.collect();
    }
    let with_gaps: Vec<_> = dimensions.iter().filter(|each| has_gaps(each, steps)).collect();
    let most_candidates = 1 + grid.len() + CLOSER_LOOKS * 2 * with_gaps.len();
    let seeds = (trials / most_candidates).max(FEWEST_SEEDS);
    session.plan(most_candidates * seeds);

    // The defaults go first, so that every candidate's play is set against theirs.
    let parent_seed = session.seed_for(Purpose::Choosing);
    session.state.candidates = grid.iter().cloned().map(Candidate::new).collect();
    grid.insert(0, session.state.defaults.values.clone());
    session.score(Batch { candidates: &grid, parent_seed, seeds }, |state, index, trial| {
        match index.checked_sub(1) {
            Some(point) => state.candidates[point].add(trial),
            None => state.defaults.add(trial),
        }
    })?;

    let best = |session: &Session| {
        best_of(&session.state.defaults, &session.state.candidates).values.clone()
    };
    let mut reach = 1.0 / (steps - 1) as f64;
    for _ in 0..CLOSER_LOOKS {
        reach /= 2.0;
        for dimension in &with_gaps {
            let mut nearby = neighbours(&best(session), dimension, reach);
            nearby.retain(|values| {
                session.state.candidates.iter().all(|tried| tried.values != *values)
            });
            let batch = Batch { candidates: &nearby, parent_seed, seeds };
            let scored = session.score(batch, |_, _, _| {})?;
            session.state.candidates.extend(scored);
        }
    }
    Ok(best(session))
}

/// Whether a grid of this many steps leaves out some of its values.
fn has_gaps(dimension: &Dimension, steps: usize) -> bool {
    match dimension.range {
        Range::Numbers { low, high, whole } => !whole || high - low >= steps as f64,
        Range::Listed { .. } => false,
    }
}

fn neighbours(centre: &Values, dimension: &Dimension, reach: f64) -> Vec<Values> {
    let Some(position) = dimension.position_of(&centre.0[&dimension.key]) else {
        return Vec::new();
    };
    let sides = [position - reach, position + reach].map(|side| dimension.value_at(side));
    let points = sides.into_iter().map(|value| with_value(centre, dimension, value));
    points.filter(|point| point != centre).collect()
}

fn with_value(point: &Values, dimension: &Dimension, value: String) -> Values {
    let mut changed = point.clone();
    changed.set(&dimension.key, value);
    changed
}
