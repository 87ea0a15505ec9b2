//! Fuzzing of every reader. Each test mutates sound inputs, and goes on to play what is accepted.
//!
//! `AGON_FUZZ_SCALE=50` tries 50 times as many inputs, and `AGON_FUZZ_SEED=7` tries other ones.
//! `--nocapture` shows how many were accepted.

mod actions;
mod classes;
mod java;
mod manifests;
mod modules;
mod mutator;
mod packaged_games;
mod playing;
mod python;
mod replays;
mod teams;
mod texts;
mod tuning;
mod workbench;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use agon_games::Seed;

use mutator::Mutator;

/// A mutator that breaks nearly every input, or nearly none, tests little.
const LEAST_SHARE: f64 = 0.03;

fn from_environment(name: &str) -> u64 {
    std::env::var(name).map_or(1, |text| text.parse().expect("a whole number"))
}

/// Gives `cases` inputs from `make` to `read`, which must not panic. Its error is a refusal.
fn fuzz<Input: Debug>(
    name: &str,
    cases: u64,
    mut make: impl FnMut(&mut Mutator) -> Input,
    mut read: impl FnMut(&Input) -> Result<(), String>,
) {
    let seed = Seed(from_environment("AGON_FUZZ_SEED").into());
    let cases = cases * from_environment("AGON_FUZZ_SCALE");
    let (mut accepted, mut last_cause) = (0, String::new());
    for case in 0..cases {
        let input = make(&mut Mutator::new(seed.child(case)));
        match catch_unwind(AssertUnwindSafe(|| read(&input))) {
            Ok(Ok(())) => accepted += 1,
            Ok(Err(cause)) => last_cause = cause,
            Err(_) => {
                panic!("{name}: case {case} of seed {seed} failed: {:.4000}", format!("{input:?}"))
            }
        }
    }
    let counts = format!("{name}: {accepted} accepted, {} refused", cases - accepted);
    println!("{counts}");
    let rarer = accepted.min(cases - accepted);
    assert!(rarer as f64 >= LEAST_SHARE * cases as f64, "{counts}; the last: {last_cause}");
}
