//! Plays each bundled hero against each bundled guardian, and fails if the game is out of balance.
//!
//! `cargo bench -p agon-pyramid-agents -- [FIRST_SEED]`

use agon_pyramid_agents::{Explorer, Ghouls, Mummies, Runner, Zombies};
use agon_sdk::Agent;
use agon_sdk::testing::Trial;

const MAPS: u32 = 200;

struct Record {
    escapes: f64,
    score: f64,
}

fn record<H: Agent, G: Agent>(pairing: &str, first_seed: u128) -> Record {
    let play = |map| Trial::new().seed(first_seed + u128::from(map)).seat::<H>().seat::<G>().play();
    let scores: Vec<f64> = (0..MAPS).map(|map| play(map).scores[0]).collect();
    let escapes = scores.iter().filter(|&&score| score > 0.0).count() as f64 / f64::from(MAPS);
    let score = scores.iter().sum::<f64>() / f64::from(MAPS);
    println!("{pairing:<24} escapes {:5.1}%, scores {score:.3}", 100.0 * escapes);
    Record { escapes, score }
}

fn records<H: Agent>(hero: &str, first_seed: u128) -> [Record; 3] {
    [
        record::<H, Zombies>(&format!("{hero} against zombie"), first_seed),
        record::<H, Mummies>(&format!("{hero} against mummy"), first_seed),
        record::<H, Ghouls>(&format!("{hero} against ghoul"), first_seed),
    ]
}

fn main() {
    let first_seed = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1_000_000);
    let explorer = records::<Explorer>("explorer", first_seed);
    let runner = records::<Runner>("runner", first_seed);

    let [zombie, mummy, ghoul] = &explorer;
    assert!((0.3..=0.7).contains(&mummy.escapes), "explorer must escape mummy in 30 to 70%");
    assert!(zombie.escapes > mummy.escapes, "zombie must be easier than mummy");
    assert!(ghoul.escapes < mummy.escapes, "ghoul must be harder than mummy");
    for (explorer, runner) in explorer.iter().zip(&runner) {
        assert!(explorer.score > runner.score, "explorer must outscore runner");
    }
}
