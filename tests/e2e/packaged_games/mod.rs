//! Games that come as packages, and their agents.

mod agents;
mod courses;
mod failures;
mod openspiel;
mod playing;
mod records;
mod window;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use serde_json::Value;

use crate::support::plugins::cargo_build;
use crate::support::{Home, python_with, repository};

pub const CONNECT_FOUR: &str = include_str!("../../../plugins/examples/games/connect_four.py");
pub const HIGH_CARD: &str = include_str!("../../plugins/games/high_card.py");
const DICE: &str = include_str!("../../plugins/games/dice.py");

/// A home with these Python games in its plugin folder. `None` means that there is no Python.
pub fn home_with(games: &[&str]) -> Option<Home> {
    python_with("")?;
    let home = Home::new();
    for (number, source) in games.iter().enumerate() {
        home.write(&format!("plugins/game{number}.py"), source);
    }
    Some(home)
}

/// A Python agent whose `act` has these lines.
fn agent(name: &str, game: &str, act: &str) -> String {
    format!(
        "import time\nimport agon\nclass Bot(agon.game.Player):\n    name = '{name}'\n    game = '{game}'\n    \
         def act(self, state):\n        {}\n",
        act.replace('\n', "\n        ")
    )
}

/// One of `plugins/examples/games`, built as a library.
pub fn library(example: &str) -> Vec<u8> {
    let package = format!("--package=agon-{example}");
    let product = format!("plugin/{DLL_PREFIX}agon_{}{DLL_SUFFIX}", example.replace('-', "_"));
    cargo_build(&repository(""), &["--profile=plugin", &package], &product)
}

fn of_seats(played: &Value, key: &str) -> Vec<Value> {
    played["seats"].as_array().expect("it has seats").iter().map(|seat| seat[key].clone()).collect()
}

#[track_caller]
fn assert_no_fault(played: &Value) {
    assert!(of_seats(played, "fault").iter().all(Value::is_null), "{played}");
}
