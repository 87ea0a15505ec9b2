//! Agents that follow a fixed style, with no search.

use std::marker::PhantomData;

use agon_sdk::dungeon::{Action, MAX_BASE, MAX_HEALTH, Observation, Player, State, Stats};
use agon_sdk::{About, Agent, Context, Random, Setup};

pub trait Style: 'static {
    const NAME: &str;
    const RULE: &str;

    fn choose(state: &State, random: &mut Random) -> Action;
}

pub struct Styled<S>(PhantomData<S>);

impl<S: Style> Agent for Styled<S> {
    type Role = Player;

    fn about() -> About {
        About::new(S::NAME).author("Agon").description(S::RULE)
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self(PhantomData)
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        S::choose(&seen.state, context.random())
    }
}

pub struct Erratic;

impl Style for Erratic {
    const NAME: &str = "random";
    const RULE: &str = "Takes any valid action";

    fn choose(state: &State, random: &mut Random) -> Action {
        random.pick(&state.actions()).copied().unwrap_or(Action::Rest)
    }
}

pub struct Brawler;

impl Style for Brawler {
    const NAME: &str = "brawler";
    const RULE: &str = "Always attacks the rival with the least health";

    fn choose(state: &State, random: &mut Random) -> Action {
        attack_least(state, random, |rival| rival.health)
    }
}

pub struct Turtle;

impl Style for Turtle {
    const NAME: &str = "turtle";
    const RULE: &str = "Builds its base, then rests when hurt and trains when not; never attacks";

    fn choose(state: &State, _: &mut Random) -> Action {
        match state.mine() {
            mine if mine.base < MAX_BASE => Action::Build,
            mine if mine.health < MAX_HEALTH => Action::Rest,
            _ => Action::Train,
        }
    }
}

pub struct Scholar;

impl Style for Scholar {
    const NAME: &str = "scholar";
    const RULE: &str = "Attacks itself early to learn, recovers, then fights the weakest";

    fn choose(state: &State, random: &mut Random) -> Action {
        let mine = state.mine();
        let outmatched = state.rivals().all(|(_, rival)| might(&rival) >= might(&mine));
        if state.round <= 10 && mine.intelligence < 3 && mine.health > 12 {
            Action::Attack(state.me)
        } else if mine.health <= 12 {
            Action::Rest
        } else if outmatched {
            Action::Train
        } else {
            attack_least(state, random, might)
        }
    }
}

/// Twice a player's mean roll in defence, less a constant.
fn might(stats: &Stats) -> i32 {
    stats.strength + 2 * (stats.intelligence / 3 + stats.base)
}

fn attack_least(state: &State, random: &mut Random, measure: impl Fn(&Stats) -> i32) -> Action {
    let mut rivals: Vec<_> = state.rivals().collect();
    random.shuffle(&mut rivals);
    let target = rivals.into_iter().min_by_key(|(_, rival)| measure(rival));
    target.map_or(Action::Rest, |(id, _)| Action::Attack(id))
}
