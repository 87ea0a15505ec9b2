//! Measures of strength, which the tests take briefly and the benchmark at length.

use agon_games::Seed;
use agon_games::tanks::Tanks;
use agon_sdk::tanks::script::Scripted;
use agon_sdk::testing::Trial;
use agon_tanks_agents::*;

pub type Seater = fn(Trial) -> Trial;

pub const SAMPLES: [(&str, Seater); 10] = [
    ("sitting-duck", Trial::seat::<Scripted<SittingDuck>>),
    ("walls", Trial::seat::<Scripted<Walls>>),
    ("spin-bot", Trial::seat::<Scripted<SpinBot>>),
    ("crazy", Trial::seat::<Scripted<Crazy>>),
    ("tracker", Trial::seat::<Scripted<Tracker>>),
    ("ram-fire", Trial::seat::<Scripted<RamFire>>),
    ("corners", Trial::seat::<Scripted<Corners>>),
    ("fire", Trial::seat::<Scripted<Fire>>),
    ("track-fire", Trial::seat::<Scripted<TrackFire>>),
    ("border-guard", Trial::seat::<BorderGuard>),
];

/// The first's percentage of the score: the mean of two 200-round battles in Robocode 1.9.3.9.
pub const ROBOCODE_SHARES: [(&str, &str, f64); 6] = [
    ("walls", "spin-bot", 93.9),
    ("spin-bot", "crazy", 79.0),
    ("tracker", "ram-fire", 59.55),
    ("track-fire", "fire", 85.8),
    ("corners", "crazy", 53.25),
    ("walls", "tracker", 95.45),
];

pub fn sample(name: &str) -> Seater {
    SAMPLES.iter().find(|(known, _)| *known == name).expect("it is a sample").1
}

/// The first tank's percentage of the score in a duel.
pub fn share(first: Seater, second: Seater, rounds: u32, seed: u128) -> f64 {
    let scores = second(first(Trial::new().seed(seed).set("rounds", rounds))).play().scores;
    100.0 * scores[0] / (scores[0] + scores[1])
}

/// Plays one-round melees against five samples drawn at random. Returns the percentage of its own
/// rounds that the entrant won, and the sample that won the most of its own, with that percentage.
pub fn melee_wins(entrant: Seater, rounds: u64, seed: u128) -> (f64, &'static str, f64) {
    let (mut played, mut won, mut entrant_won) = ([0.0; 10], [0.0f64; 10], 0.0);
    for round in 0..rounds {
        let seed = Seed(seed).child(round);
        let mut drawn: Vec<usize> = (0..SAMPLES.len()).collect();
        seed.child(0).for_rules().shuffle(&mut drawn);
        let mut trial = entrant(Trial::new().seed(seed.0).set("rounds", 1));
        for &index in &drawn[..5] {
            trial = SAMPLES[index].1(trial);
            played[index] += 1.0;
        }
        let mut winner = None;
        trial.play_watching(|game| {
            winner = game.downcast_ref::<Tanks>().and_then(|game| game.shown().winner());
        });
        match winner {
            Some(0) => entrant_won += 1.0,
            Some(seat) => won[drawn[seat - 1]] += 1.0,
            None => {}
        }
    }
    let rates = (0..SAMPLES.len()).map(|at| (SAMPLES[at].0, 100.0 * won[at] / played[at]));
    let best = rates.filter(|it| it.1.is_finite()).max_by(|a, b| a.1.total_cmp(&b.1));
    let (name, rate) = best.expect("some sample has played");
    (100.0 * entrant_won / rounds as f64, name, rate)
}
