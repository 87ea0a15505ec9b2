//! `stats`: what each player attempted.

use agon_games::comprpg::Battle;
use agon_games::comprpg::text::{Written, WrittenKind};
use serde::Serialize;

use crate::comprpg::history::History;

pub const HEADINGS: [&str; 8] = [
    "attacks",
    "defends",
    "items",
    "swaps",
    "attempted damage",
    "attempted protection",
    "electricity used",
    "turns taken",
];

/// One row for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub players: [Tally; 2],
}

/// The sums are wide enough for any numbers that a history can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub attacks: i128,
    pub defends: i128,
    pub items: i128,
    pub swaps: i128,
    /// Once for an attack, however many its targets.
    pub attempted_damage: i128,
    pub attempted_protection: i128,
    pub electricity_used: i128,
    pub turns_taken: i128,
}

impl Stats {
    pub fn of(history: &History) -> Self {
        let mut stats = Self::default();
        stats.add(history, 0);
        stats
    }

    /// Adds a game whose first turn belongs in the row `first`.
    pub fn add(&mut self, history: &History, first: usize) {
        for (entry, turn) in history.iter().enumerate() {
            let tally = &mut self.players[(first + entry) % 2];
            tally.turns_taken += 1;
            turn.iter().for_each(|action| tally.count(action));
        }
    }

    pub fn csv(&self) -> String {
        let rows = self.players.iter().enumerate().map(|(player, tally)| {
            format!("{player},{}\n", tally.figures().map(|figure| figure.to_string()).join(","))
        });
        format!("player,{}\n{}", HEADINGS.join(","), rows.collect::<String>())
    }
}

impl Tally {
    /// In the order of [`HEADINGS`].
    pub fn figures(&self) -> [i128; 8] {
        [
            self.attacks,
            self.defends,
            self.items,
            self.swaps,
            self.attempted_damage,
            self.attempted_protection,
            self.electricity_used,
            self.turns_taken,
        ]
    }

    fn count(&mut self, action: &Written) {
        match action.kind {
            WrittenKind::Attack { damage, cost, .. } => {
                self.attacks += 1;
                self.attempted_damage += i128::from(damage);
                self.electricity_used += i128::from(cost);
            }
            WrittenKind::Defend { protection, cost } => {
                self.defends += 1;
                self.attempted_protection += i128::from(protection);
                self.electricity_used += i128::from(cost);
            }
            WrittenKind::Item => self.items += 1,
            WrittenKind::Swap => self.swaps += 1,
        }
    }
}

/// A game's history as a save file would have it.
pub fn history_of(battle: &Battle) -> History {
    let turns = battle.history.iter();
    turns.map(|deeds| deeds.iter().map(|deed| Written::from(&deed.order)).collect()).collect()
}
