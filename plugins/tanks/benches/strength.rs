//! How strong the bundled tanks are, on a fresh seed or the one given. It fails if one falls short.

#[path = "../tests/tanks/measure.rs"]
mod measure;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use agon_sdk::testing::Trial;
use agon_tanks_agents::{Champion, Strategist};
use measure::{ROBOCODE_SHARES, SAMPLES, Seater, melee_wins, sample, share};

fn main() -> ExitCode {
    let given = std::env::args().find_map(|argument| argument.parse().ok());
    let seed = given.unwrap_or_else(|| RandomState::new().hash_one(0).into());
    println!("seed {seed}");
    let mut all_met = true;
    let mut report = |is_met: bool, line: String| {
        println!("{} {line}", if is_met { "ok   " } else { "SHORT" });
        all_met &= is_met;
    };

    for (first, second, expected) in ROBOCODE_SHARES {
        let found = share(sample(first), sample(second), 1000, seed);
        let line =
            format!("{first} takes {found:.1}% against {second}; in Robocode {expected:.1}%");
        report((found - expected).abs() <= 4.0, line);
    }
    let champion: Seater = Trial::seat::<Champion>;
    for (name, entrant) in
        [("strategist", Trial::seat::<Strategist> as Seater), ("champion", champion)]
    {
        let (wins, rival, rival_wins) = melee_wins(entrant, 100, seed);
        let line = format!("{name} wins {wins:.0}% of its melees, and {rival} {rival_wins:.0}%");
        report(wins > rival_wins, line);
    }
    for (name, opponent) in SAMPLES {
        let found = share(champion, opponent, 100, seed);
        report(found >= 80.0, format!("champion takes {found:.1}% against {name}"));
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
