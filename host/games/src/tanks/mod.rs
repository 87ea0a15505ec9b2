//! The tank game's tools: Robocode's battle files, and one round between scripted tanks, traced turn
//! by turn.

mod battle_file;
mod script;
mod trace;

use agon_games::tanks::Battle;
use agon_games::{Random, Seed};
use serde_json::Value;

pub use battle_file::{BattleFile, SeatedBattle};
pub use script::Script;

/// Yields each turn as JSON as it is played, since a long round's trace can run to gigabytes.
pub struct Simulation {
    script: Script,
    battle: Battle,
    dice: Random,
    most_turns: u32,
}

impl Simulation {
    pub fn new(script: Script, seed: Seed, most_turns: u32) -> Self {
        Self { battle: script.battle(), script, dice: seed.for_rules(), most_turns }
    }

    pub fn is_over(&self) -> bool {
        self.battle.turn >= self.most_turns || self.battle.is_round_over
    }

    /// The scores, or null if the round has not ended.
    pub fn result(&self) -> Value {
        trace::result(&self.battle)
    }
}

impl Iterator for Simulation {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        if self.is_over() {
            return None;
        }
        self.battle.step(&self.script.commands_for(self.battle.turn + 1), &mut self.dice);
        Some(trace::turn(&self.battle))
    }
}
