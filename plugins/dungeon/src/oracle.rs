//! `oracle`: the SDK's search with our best heuristic, whose weights are its parameters.

use agon_sdk::dungeon::{Player, ROUNDS, State, Stats, TunableHeuristic};
use agon_sdk::{About, Param, Setup};

/// Being out is worse than any state in which it lives.
const OUT: f64 = -1000.0;

pub struct Oracle {
    health: f64,
    base: f64,
    strength: f64,
    intelligence: f64,
    wounds: f64,
    lead: f64,
    placing: f64,
}

impl TunableHeuristic for Oracle {
    fn about() -> About {
        let weight = |key, default, most, help| Param::number(key, default, 0.0..=most, help);
        About::new("oracle")
            .author("Agon")
            .description(
                "Searches for the best odds: invests early, guards its health, and hurts the strong",
            )
            .param(weight("health", 13.0, 30.0, "The worth of its own health"))
            .param(weight("base", 8.0, 30.0, "The worth of a level of its base"))
            .param(weight("strength", 20.0, 60.0, "The worth of strength, while there is time"))
            .param(weight("intelligence", 11.0, 30.0, "The same for intelligence"))
            .param(weight("wounds", 0.78, 3.0, "The worth of a point of a rival's health"))
            .param(weight("lead", 1.6, 10.0, "The worth of being the healthiest"))
            .param(weight("placing", 0.0, 30.0, "The worth of outranking a rival near the end"))
    }

    fn new(setup: &Setup<Player>) -> Self {
        Self {
            health: setup.param("health"),
            base: setup.param("base"),
            strength: setup.param("strength"),
            intelligence: setup.param("intelligence"),
            wounds: setup.param("wounds"),
            lead: setup.param("lead"),
            placing: setup.param("placing"),
        }
    }

    fn benefit(&self, state: &State) -> f64 {
        let mine = state.mine();
        if !mine.is_alive() {
            return OUT;
        }
        let time_left = f64::from(ROUNDS - state.round) / f64::from(ROUNDS);
        let threats: f64 = state.rivals().map(|(_, rival)| self.threat(&rival, &mine)).sum();
        let lead = match state.rivals().map(|(_, rival)| rival.health).max() {
            Some(best) => squash(f64::from(mine.health - best) / 2.0),
            None => 3.0,
        };
        self.safety(&mine) + time_left * self.prospects(&mine) - threats + self.lead * lead
            - self.placing * places_at_risk(state)
    }
}

impl Oracle {
    /// The last points of health are worth the most.
    fn safety(&self, mine: &Stats) -> f64 {
        let health = f64::from(mine.health);
        self.health * health.sqrt() + 0.2 * health + self.base * f64::from(mine.base)
    }

    /// What pays only over the rounds to come.
    fn prospects(&self, mine: &Stats) -> f64 {
        let [strength, intelligence, base] =
            [mine.strength, mine.intelligence, mine.base].map(f64::from);
        self.strength * strength.sqrt() + self.intelligence * intelligence + 2.0 * base
    }

    /// A rival's health counts for more, the better it rolls.
    fn threat(&self, rival: &Stats, mine: &Stats) -> f64 {
        let mean_roll =
            |stats: &Stats| f64::from(stats.strength) / 2.0 + f64::from(stats.intelligence / 3);
        let edge = squash((mean_roll(rival) - mean_roll(mine)) / 4.0);
        0.3 + f64::from(rival.health) * self.wounds * (1.0 + 0.46 * edge)
    }
}

/// How many rivals look like ending above it. A gap in health says more, the nearer the end is.
fn places_at_risk(state: &State) -> f64 {
    let mine = state.mine();
    let doubt = 0.5 + f64::from(ROUNDS - state.round) / 2.0;
    let risk = |rival: Stats| {
        let tie_break = squash(f64::from(rival.tie_break() - mine.tie_break()) / 2.0);
        let gap = f64::from(rival.health - mine.health) + tie_break / 2.0;
        (1.0 + squash(gap / doubt)) / 2.0
    };
    state.rivals().map(|(_, rival)| risk(rival)).sum()
}

/// From -1 to 1.
fn squash(value: f64) -> f64 {
    value / (1.0 + value.abs())
}
