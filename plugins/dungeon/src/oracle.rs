//! `oracle`: the SDK's search with our best heuristic, whose weights are its parameters.
//!
//! `agon tune` found the defaults, on other seeds than the tests use.

use agon_sdk::dungeon::{Id, MAX_BASE, MAX_HEALTH, Player, ROUNDS, State, Stats, TunableHeuristic};
use agon_sdk::{About, Param, Setup};

/// Being out is worse than any state in which it lives.
const OUT: f64 = -1000.0;

pub struct Oracle {
    health: f64,
    base: f64,
    strength: f64,
    intelligence: f64,
    wounds: f64,
    danger: f64,
    exposure: f64,
    placing: f64,
    caution: f64,
}

impl TunableHeuristic for Oracle {
    fn about() -> About {
        let weight = |key, default, most, help| Param::number(key, default, 0.0..=most, help);
        About::new("oracle")
            .author("Agon")
            .description(
                "Searches for the best odds: stays safe, and then invests in the tie-break",
            )
            .param(weight("health", 3.3, 15.0, "The worth of its health in peace"))
            .param(weight("base", 13.1, 30.0, "The worth of a level of its base"))
            .param(weight("strength", 1.5, 8.0, "The worth of strength, while there is time"))
            .param(weight("intelligence", 2.91, 8.0, "The same for intelligence"))
            .param(weight("wounds", 0.114, 0.5, "The worth of a point of a rival's health"))
            .param(weight("danger", 86.0, 150.0, "How much it fears a rival who attacks"))
            .param(weight("exposure", 0.81, 1.0, "The share of that fear that is of being weakest"))
            .param(weight("placing", 91.0, 300.0, "The worth of outranking a rival at the end"))
            .param(weight("caution", 44.7, 150.0, "How much a threat puts that out of mind"))
    }

    fn new(setup: &Setup<Player>) -> Self {
        Self {
            health: setup.param("health"),
            base: setup.param("base"),
            strength: setup.param("strength"),
            intelligence: setup.param("intelligence"),
            wounds: setup.param("wounds"),
            danger: setup.param("danger"),
            exposure: setup.param("exposure"),
            placing: setup.param("placing"),
            caution: setup.param("caution"),
        }
    }

    fn benefit(&self, state: &State) -> f64 {
        let mine = state.mine();
        if !mine.is_alive() {
            return OUT;
        }
        let rounds_left = f64::from(ROUNDS - state.round);
        let (mut threat, mut their_health) = (0.0, 0.0);
        let mut outranked = (state.players.len() - 1) as f64;
        for (id, rival) in state.rivals() {
            threat += self.threat(state, id, &rival) * squash(rounds_left / 4.0);
            their_health += f64::from(rival.health);
            outranked -= chance_to_outrank(&rival, &mine, rounds_left);
        }
        // Gaining on the tie-break costs health, so it waits for peace.
        let calm = 1.0 / (1.0 + self.caution * threat).powi(2);
        self.own_worth(&mine, rounds_left) + self.placing * outranked * calm
            - self.danger * threat
            - self.wounds * their_health
    }
}

impl Oracle {
    fn own_worth(&self, mine: &Stats, rounds_left: f64) -> f64 {
        let prospects = self.strength * f64::from(mine.strength)
            + self.intelligence * f64::from(mine.intelligence)
            + self.base * f64::from(mine.base);
        // The last points of health are worth the most.
        self.health * f64::from(mine.health).sqrt() + prospects * rounds_left / f64::from(ROUNDS)
    }

    /// How much harm this rival looks like doing.
    fn threat(&self, state: &State, id: Id, rival: &Stats) -> f64 {
        let mine = state.mine();
        // One who has built no base has spent its turns on attacks.
        let restlessness = 1.0 - f64::from(rival.base) / f64::from(MAX_BASE);
        let edge = (mean_roll(rival) - mean_roll(&mine) - f64::from(mine.base)) / 2.0;
        let stamina = f64::from(rival.health - mine.health) / 8.0;
        let others = state.rivals().filter(|&(other, _)| other != id);
        let is_weakest = match others.map(|(_, other)| other.health).min() {
            Some(least) => chance(f64::from(least - mine.health) / 2.0),
            None => 1.0,
        };
        let attention = 1.0 - self.exposure + self.exposure * is_weakest;
        restlessness * attention * softplus(edge + stamina) / f64::from(mine.health).sqrt()
    }
}

fn mean_roll(stats: &Stats) -> f64 {
    f64::from(stats.strength) / 2.0 + f64::from(stats.intelligence) / 3.0
}

/// A gap says more, the nearer the end is.
fn chance_to_outrank(one: &Stats, other: &Stats, rounds_left: f64) -> f64 {
    let gap = outlook(one, rounds_left) - outlook(other, rounds_left);
    chance(gap / (0.5 + rounds_left.sqrt()))
}

/// Its tie-break at the end if it heals and then trains, less a lot for health that stays lost.
fn outlook(stats: &Stats, rounds_left: f64) -> f64 {
    let passed_checks = rounds_left * f64::from(10 + stats.intelligence) / 20.0;
    let rests = f64::from(MAX_HEALTH - stats.health) / f64::from(1 + stats.base / 2);
    // A few checks in hand allow for bad dice.
    let shortfall = softplus(rests * 1.5 - passed_checks) * squash(rests);
    f64::from(stats.tie_break()) + passed_checks - rests - 10.0 * shortfall
}

/// From -1 to 1.
fn squash(value: f64) -> f64 {
    value / (1.0 + value.abs())
}

/// From 0 to 1.
fn chance(lead: f64) -> f64 {
    (1.0 + squash(lead)) / 2.0
}

/// Near 0 for a negative value, and near the value for a positive one.
fn softplus(value: f64) -> f64 {
    (value + (value * value + 1.0).sqrt()) / 2.0
}
