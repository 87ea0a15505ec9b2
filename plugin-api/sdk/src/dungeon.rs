//! Dungeon: its messages, the exact odds, and a search that needs only a [`Heuristic`].
//!
//! ```
//! use agon_sdk::dungeon::{Action, State, expectimax};
//!
//! let strength = |state: &State| f64::from(state.mine().strength);
//! let values = expectimax(&State::new(0, 4), 1, strength);
//! assert_eq!(values[1], (Action::Train, 2.5));
//! ```

use std::marker::PhantomData;

pub use agon_games::dungeon::protocol::*;

use crate::{About, Agent, Context, Param, Setup};

/// The search stops short of a depth at which it would judge more states than about this.
const MOST_STATES: f64 = 500_000.0;

/// An agent that only judges states. Export it as [`Search<Yours>`](Search).
pub trait Heuristic: 'static {
    /// The default of the agent's `depth` parameter.
    const DEPTH: u32 = 1;

    /// The agent's name.
    fn about() -> About;

    /// How good this state is for `state.me`, who may be out. Higher is better.
    fn benefit(state: &State) -> f64;
}

/// A [`Heuristic`] that reads parameters, so that `agon tune` can search for their best values.
/// Export it as [`TunableSearch<Yours>`](TunableSearch).
///
/// ```
/// use agon_sdk::dungeon::{Player, State, TunableHeuristic, TunableSearch};
/// use agon_sdk::{About, Param, Setup};
///
/// struct Athlete {
///     muscle: f64,
/// }
///
/// impl TunableHeuristic for Athlete {
///     fn about() -> About {
///         About::new("athlete").param(Param::number("muscle", 1.0, 0.0..=5.0, "Strength's worth"))
///     }
///     fn new(setup: &Setup<Player>) -> Self {
///         Self { muscle: setup.param("muscle") }
///     }
///     fn benefit(&self, state: &State) -> f64 {
///         f64::from(state.mine().health) + self.muscle * f64::from(state.mine().strength)
///     }
/// }
///
/// agon_sdk::export!(TunableSearch<Athlete>);
/// ```
pub trait TunableHeuristic: 'static {
    /// The default of the agent's `depth` parameter.
    const DEPTH: u32 = 1;

    /// The agent's name and parameters.
    fn about() -> About;

    /// Reads the parameters, once for a match.
    fn new(setup: &Setup<Player>) -> Self;

    /// How good this state is for `state.me`, who may be out. Higher is better.
    fn benefit(&self, state: &State) -> f64;
}

/// Plays the action of the highest expected benefit, and shows each action's in the inspector.
pub struct Search<H> {
    depth: u32,
    heuristic: PhantomData<H>,
}

impl<H: Heuristic> Agent for Search<H> {
    type Role = Player;

    fn about() -> About {
        H::about().param(depth_param(H::DEPTH))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { depth: setup.param("depth"), heuristic: PhantomData }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        best_action(&seen.state, self.depth, H::benefit, context)
    }
}

/// The [`Search`] of a [`TunableHeuristic`].
pub struct TunableSearch<H> {
    depth: u32,
    heuristic: H,
}

impl<H: TunableHeuristic> Agent for TunableSearch<H> {
    type Role = Player;

    fn about() -> About {
        H::about().param(depth_param(H::DEPTH))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { depth: setup.param("depth"), heuristic: H::new(setup) }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        best_action(&seen.state, self.depth, |state| self.heuristic.benefit(state), context)
    }
}

fn depth_param(default: u32) -> Param {
    let help = "How many of its own turns the search looks ahead";
    Param::integer("depth", default.into(), 1..=4, help)
}

fn best_action(
    state: &State,
    depth: u32,
    benefit: impl Fn(&State) -> f64,
    context: &mut Context,
) -> Action {
    let values = expectimax(state, depth, benefit);
    let best = values.iter().map(|&(_, value)| value).fold(f64::NEG_INFINITY, f64::max);
    // Ties are drawn, so that the lowest id is not everyone's first target.
    let tied: Vec<_> = values.iter().filter(|(_, value)| *value >= best - 1e-12).collect();
    let chosen = context.random().pick(&tied).map_or(Action::Rest, |(action, _)| *action);
    if context.is_recording() {
        for (action, value) in values {
            let mark = if action == chosen { "best " } else { "" };
            context.watch(&label(action, state.me), format_args!("{mark}{value:.3}"));
        }
    }
    chosen
}

fn label(action: Action, me: Id) -> String {
    match action {
        Action::Rest => "rest".to_owned(),
        Action::Train => "train".to_owned(),
        Action::Build => "build".to_owned(),
        Action::Attack(id) if id == me => "attack self".to_owned(),
        Action::Attack(id) => format!("attack seat {}", id + 1),
    }
}

/// The expected benefit of each valid action, looking `depth` of my own turns ahead.
///
/// It averages over the dice and takes my best action at each later turn. The others stand still,
/// so the threat that they pose is for `benefit` to judge.
pub fn expectimax(
    state: &State,
    depth: u32,
    benefit: impl Fn(&State) -> f64,
) -> Vec<(Action, f64)> {
    let actions = state.actions();
    let branches: usize = actions.iter().map(|&action| state.outcomes(action).len()).sum();
    let affordable = |depth: &u32| (branches as f64).powi(*depth as i32) <= MOST_STATES;
    let depth = (1..=depth).take_while(affordable).last().unwrap_or(1);
    actions.into_iter().map(|action| (action, expected(state, action, depth, &benefit))).collect()
}

fn expected(state: &State, action: Action, depth: u32, benefit: &impl Fn(&State) -> f64) -> f64 {
    let mut next = state.clone();
    let weighted = state.outcomes(action).into_iter().map(|(outcome, chance)| {
        next.players.copy_from_slice(&state.players);
        next.round = state.round;
        next.apply(action, outcome);
        let goes_on = next.round < ROUNDS && next.mine().is_alive() && next.rivals().count() > 0;
        if depth == 1 || !goes_on {
            return chance * benefit(&next);
        }
        next.round += 1;
        let later = next.actions().into_iter().map(|it| expected(&next, it, depth - 1, benefit));
        chance * later.fold(f64::NEG_INFINITY, f64::max)
    });
    weighted.sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Trial;

    struct Architect;

    impl Heuristic for Architect {
        fn about() -> About {
            About::new("architect")
        }

        fn benefit(state: &State) -> f64 {
            f64::from(state.mine().base)
        }
    }

    #[test]
    fn the_search_plays_its_best_action_and_shows_the_value_of_each() {
        let mut agent = Trial::new().agent::<Search<Architect>>();
        let seen = Observation { game: 1, state: State::new(1, 3), recent: Vec::new() };
        assert_eq!(agent.act(&seen), Action::Build);
        assert_eq!(agent.watched("build").unwrap(), "best 0.500");
        for other in ["rest", "train", "attack seat 1", "attack self", "attack seat 3"] {
            assert_eq!(agent.watched(other).unwrap(), "0.000");
        }
    }

    struct Athlete {
        muscle: f64,
    }

    impl TunableHeuristic for Athlete {
        fn about() -> About {
            About::new("athlete").param(Param::number("muscle", 0.5, 0.0..=5.0, ""))
        }

        fn new(setup: &Setup<Player>) -> Self {
            Self { muscle: setup.param("muscle") }
        }

        fn benefit(&self, state: &State) -> f64 {
            f64::from(state.mine().base) + self.muscle * f64::from(state.mine().strength)
        }
    }

    #[test]
    fn a_tunable_heuristic_plays_by_its_parameters() {
        let seen = Observation { game: 1, state: State::new(1, 3), recent: Vec::new() };
        assert_eq!(Trial::new().agent::<TunableSearch<Athlete>>().act(&seen), Action::Build);
        let mut keen = Trial::new().agent_with::<TunableSearch<Athlete>>(&[("muscle", "2")]);
        assert_eq!(keen.act(&seen), Action::Train);
    }

    #[test]
    fn a_deeper_search_sees_that_intelligence_helps_the_next_check() {
        let values = expectimax(&State::new(0, 2), 2, Architect::benefit);
        assert_eq!(values[2], (Action::Build, 1.0));
        let (action, value) = values[3];
        assert_eq!(action, Action::Attack(0));
        assert!((value - (0.5 + 0.05 * 11.0 / 12.0)).abs() < 1e-12, "{value}");
    }

    #[test]
    fn the_search_does_not_look_past_the_last_round() {
        let state = State { round: ROUNDS, ..State::new(0, 2) };
        assert_eq!(expectimax(&state, 3, Architect::benefit)[2], (Action::Build, 0.5));
    }

    #[test]
    fn a_crowded_table_cuts_the_depth() {
        let mut state = State::new(0, 8);
        state.players.fill(Stats { strength: 40, ..Stats::START });
        assert_eq!(expectimax(&state, 4, Architect::benefit)[2], (Action::Build, 1.0));
    }
}
