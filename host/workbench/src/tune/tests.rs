//! The whole procedure on simulated agents, whose true scores are known.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use agon_base::Result;
use agon_games::{Field, Seed, Values};

use super::session::Session;
use super::trials::{Batch, Trial, TrialSource};
use super::*;

/// Scores by a formula, plus luck that is different for each candidate on each seed.
struct Simulated<F> {
    true_score: F,
    luck: f64,
    /// The seeds of each batch.
    seeds: Vec<BTreeSet<u128>>,
}

impl<F: Fn(&Values) -> f64> TrialSource for Simulated<F> {
    fn play(&mut self, batch: Batch, take: &mut dyn FnMut(Trial) -> ControlFlow<()>) -> Result<()> {
        let mut seeds = BTreeSet::new();
        for index in 0..batch.trials() {
            let (values, seed) = batch.trial(index);
            seeds.insert(seed.0);
            let mut hasher = DefaultHasher::new();
            (&values.0, seed.0).hash(&mut hasher);
            let luck = self.luck * (hasher.finish() as f64 / u64::MAX as f64 - 0.5);
            let score = (self.true_score)(values) + luck;
            if take(Trial { score, play: score.to_string(), ..Trial::default() }).is_break() {
                break;
            }
        }
        self.seeds.push(seeds);
        Ok(())
    }
}

fn simulated<F: Fn(&Values) -> f64>(luck: f64, true_score: F) -> Simulated<F> {
    Simulated { true_score, luck, seeds: Vec::new() }
}

fn tune(fields: &[Field], source: &mut dyn TrialSource, budget: u32, seed: u128) -> TuningState {
    let dimensions = fields.iter().map(|field| Dimension::read(field, "").expect("it has a range"));
    let state =
        TuningState { seed: Seed(seed), dimensions: dimensions.collect(), ..Default::default() };
    let mut ignore = |_: &TuningState| {};
    let mut session = Session::new(state, 1, source, &mut ignore);
    let plan = TuningPlan { budget, ..TuningPlan::default() };
    plan.carry_out(&mut session).expect("a formula does not fail");
    session.state
}

fn numbers(count: usize) -> Vec<Field> {
    (0..count).map(|index| Field::number(&format!("x{index}"), 0.5, 0.0..=1.0, "")).collect()
}

const PEAK: [f64; 5] = [0.83, 0.12, 0.7, 0.25, 0.95];

/// How far each number is from the peak.
fn misses(values: &Values) -> Vec<f64> {
    let numbers = values.iter().filter_map(|(_, value)| value.parse::<f64>().ok());
    numbers.zip(PEAK).map(|(number, peak)| (number - peak).abs()).collect()
}

#[test]
fn a_sweep_finds_a_peak_between_the_points_of_its_grid() {
    let field = [Field::integer("n", 3, 0..=100, "")];
    for peak in 0..=100 {
        let mut source = simulated(0.0, |values| -(values.get::<f64>("n") - f64::from(peak)).abs());
        let found = tune(&field, &mut source, 1, 1).winner.unwrap();
        assert_eq!(found.get::<i32>("n"), peak);
    }
}

#[test]
fn sweeps_and_searches_find_a_known_peak_through_noise() {
    // The luck of one trial spans more than all that any one parameter can gain.
    for (count, budget) in [(1, 2000), (2, 4000), (5, 6000)] {
        for seed in 0..10 {
            let mut source = simulated(0.5, |values| -misses(values).iter().sum::<f64>());
            let state = tune(&numbers(count), &mut source, budget, seed);
            let misses = misses(state.winner.as_ref().unwrap());
            assert!(misses.iter().all(|miss| *miss < 0.1), "{count}, {seed}: {misses:?}");
            assert_eq!(state.verdict, Some(TuningVerdict::Better));
            assert!(state.planned_matches <= budget.into());
        }
    }
}

#[test]
fn a_search_also_chooses_among_words_and_flags() {
    let fields = [
        Field::choice("mood", &["calm", "sly", "wild", "meek"], ""),
        Field::flag("loud", false, ""),
        Field::integer("n", 1, 1..=5, ""),
    ];
    let wanted = [("loud", "true"), ("mood", "wild"), ("n", "4")];
    for seed in 0..10 {
        let mut source = simulated(2.0, |values| {
            values.iter().filter(|pair| wanted.contains(pair)).count() as f64
        });
        let winner = tune(&fields, &mut source, 1500, seed).winner.unwrap();
        assert_eq!(winner.iter().collect::<Vec<_>>(), wanted, "{seed}");
    }
}

#[test]
fn where_the_parameters_do_nothing_a_gain_is_claimed_in_well_under_one_run_in_twenty() {
    const RUNS: u128 = 200;
    for count in [1, 3] {
        let ends: Vec<_> = (0..RUNS)
            .map(|seed| tune(&numbers(count), &mut simulated(1.0, |_| 0.0), 100, seed))
            .collect();
        let tempted = ends.iter().filter(|end| !end.changes().0.is_empty()).count();
        let claims = ends.iter().filter(|end| end.verdict == Some(TuningVerdict::Better)).count();
        println!("{count} parameters: {tempted} lucky winners and {claims} claims in {RUNS} runs");
        assert!(tempted as u128 > RUNS / 2, "{tempted}");
        assert!(claims as u128 * 100 <= RUNS * 3, "{claims}");
    }
}

#[test]
fn the_confirmation_plays_no_seed_that_chose_the_winner() {
    for count in [1, 3] {
        let mut source = simulated(0.1, |values| -misses(values).iter().sum::<f64>());
        assert!(tune(&numbers(count), &mut source, 500, 1).confirmation.evidence.seeds() >= 8);
        let (confirming, choosing) = source.seeds.split_last().unwrap();
        assert!(choosing.iter().all(|seeds| seeds.is_disjoint(confirming)));
    }
}

#[test]
fn defaults_that_are_best_and_values_that_change_nothing_are_told_apart() {
    let mut at_peak = simulated(0.0, |values| -(values.get::<f64>("x0") - 0.5).abs());
    assert_eq!(tune(&numbers(1), &mut at_peak, 1, 1).verdict, Some(TuningVerdict::DefaultsBest));
    for count in [1, 2, 3] {
        let state = tune(&numbers(count), &mut simulated(0.0, |_| 1.0), 1, 1);
        assert_eq!(state.verdict, Some(TuningVerdict::Identical));
    }
}

#[test]
fn an_interval_is_students() {
    let mut candidate = Candidate::default();
    for score in [1.0, 2.0, 3.0, 4.0, 5.0] {
        candidate.add(&Trial { score, ..Trial::default() });
    }
    let [low, high] = candidate.interval().unwrap();
    let reach = 2.776 * 0.5_f64.sqrt();
    assert!((low - (3.0 - reach)).abs() < 0.02 && (high - (3.0 + reach)).abs() < 0.02);
}
