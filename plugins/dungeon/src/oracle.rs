//! `oracle`: the SDK's search with our best heuristic.
//!
//! The weights were fitted by random search on games against the other bundled agents, on other
//! seeds than the tests use.

use agon_sdk::About;
use agon_sdk::dungeon::{Heuristic, ROUNDS, State, Stats};

pub struct Oracle;

impl Heuristic for Oracle {
    fn about() -> About {
        About::new("oracle").author("Agon").description(
            "Searches for the best odds: invests early, guards its health, and hurts the strong",
        )
    }

    fn benefit(state: &State) -> f64 {
        let mine = state.mine();
        if !mine.is_alive() {
            return -200.0;
        }
        let time_left = f64::from(ROUNDS - state.round) / f64::from(ROUNDS);
        let threats: f64 = state.rivals().map(|(_, rival)| threat(&rival, &mine)).sum();
        let lead = match state.rivals().map(|(_, rival)| rival.health).max() {
            Some(best) => squash(f64::from(mine.health - best) / 2.0),
            None => 3.0,
        };
        safety(&mine) + time_left * prospects(&mine) - threats + 1.6 * lead
    }
}

/// The last points of health are worth the most.
fn safety(mine: &Stats) -> f64 {
    let health = f64::from(mine.health);
    13.0 * health.sqrt() + 0.2 * health + 8.0 * f64::from(mine.base)
}

/// What pays only over the rounds to come.
fn prospects(mine: &Stats) -> f64 {
    let [strength, intelligence, base] =
        [mine.strength, mine.intelligence, mine.base].map(f64::from);
    20.0 * strength.sqrt() + 11.0 * intelligence + 2.0 * base
}

/// A rival's health counts for more, the better it rolls.
fn threat(rival: &Stats, mine: &Stats) -> f64 {
    let mean_roll = |it: &Stats| f64::from(it.strength) / 2.0 + f64::from(it.intelligence / 3);
    let edge = squash((mean_roll(rival) - mean_roll(mine)) / 4.0);
    0.3 + f64::from(rival.health) * (0.78 + 0.36 * edge)
}

/// From -1 to 1.
fn squash(value: f64) -> f64 {
    value / (1.0 + value.abs())
}
