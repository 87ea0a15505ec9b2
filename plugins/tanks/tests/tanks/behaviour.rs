//! What `chaser` and `strategist` promise, checked against the referee's view of the field.

use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeSet;

use agon_games::tanks::{Battle, Tanks};
use agon_sdk::fsm::State;
use agon_sdk::tanks::{Commands, Driver, Event, HALF_SIZE, Observation};
use agon_sdk::testing::Trial;
use agon_sdk::{About, Agent, Context, Setup};
use agon_tanks_agents::{Chaser, Mode, RuleTank, Strategist};

use crate::measure::sample;

thread_local! {
    static TARGET: Cell<Option<u8>> = const { Cell::new(None) };
    static MODE: Cell<Mode> = const { Cell::new(Mode::Idle) };
}

/// Plays as `A` does, and leaves its target or mode where the test can read it.
struct Spied<A>(A);

impl<A: Agent<Role = Driver>> Agent for Spied<A> {
    type Role = Driver;

    fn about() -> About {
        A::about()
    }

    fn new(setup: &Setup<Driver>, context: &mut Context) -> Self {
        Self(A::new(setup, context))
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        let commands = self.0.act(seen, context);
        let agent: &dyn Any = &self.0;
        TARGET.set(agent.downcast_ref().and_then(RuleTank::<Chaser>::target));
        MODE.set(agent.downcast_ref().map_or(Mode::Idle, Strategist::mode));
        commands
    }
}

/// Seats the samples, and shows the field after each turn in which the first seat is alive.
fn watch(trial: Trial, samples: &[&str], mut after_turn: impl FnMut(&Battle)) {
    let trial = samples.iter().fold(trial, |trial, name| sample(name)(trial));
    let played = trial.play_watching(|game| {
        let battle = game.downcast_ref::<Tanks>().expect("the game is tanks").shown();
        if battle.tanks[0].alive {
            after_turn(battle);
        }
    });
    assert_eq!(played.warnings, []);
}

#[test]
fn chaser_keeps_one_target_until_it_dies_and_then_takes_the_next() {
    let (mut chosen, mut successors, mut rams, mut idle) = (None::<u8>, 0, 0, 0);
    let trial = Trial::new().seat::<Spied<RuleTank<Chaser>>>();
    watch(trial, &["crazy", "sitting-duck", "fire", "spin-bot"], |battle| {
        chosen = chosen.filter(|_| battle.turn > 1);
        idle = if TARGET.get().is_none() { idle + 1 } else { 0 };
        assert!(idle <= 10, "it has gone a whole sweep with no target");
        if let Some(last) = chosen.filter(|&last| TARGET.get() != Some(last)) {
            assert!(!battle.tanks[usize::from(last)].alive, "it left seat {last} alive");
            successors += usize::from(TARGET.get().is_some());
        }
        chosen = TARGET.get().or(chosen);
        let is_ram = |it: &&Event| matches!(it, Event::HitRobot { other, my_fault: true, .. } if chosen == Some(*other));
        rams += battle.tanks[0].events.iter().filter(is_ram).count();
    });
    assert!(successors >= 10 && rams >= 10, "{successors} new targets, {rams} rams");
}

const GUARDED: [&str; 7] =
    ["walls", "tracker", "spin-bot", "corners", "ram-fire", "border-guard", "border-guard"];

fn strategist(sentries: usize, after_turn: impl FnMut(&Battle)) {
    let trial =
        Trial::new().set("rounds", 15).set("sentries", sentries).seat::<Spied<Strategist>>();
    watch(trial, &GUARDED[..5 + sentries], after_turn);
}

#[test]
fn strategist_visits_all_its_states() {
    let mut visited = BTreeSet::new();
    strategist(2, |_| _ = visited.insert(MODE.get()));
    // `Fighting` is active whenever one of its sub-states is.
    let innermost: BTreeSet<_> =
        Mode::chart().states().filter(|&it| it != Mode::Fighting).collect();
    assert_eq!(visited, innermost);
}

#[test]
fn strategist_stays_out_of_the_border_once_it_has_left_it() {
    for sentries in [0, 2] {
        let (mut has_left, mut turns, mut in_border) = (false, 0, 0);
        strategist(sentries, |battle| {
            let is_safe = battle.settings.is_safe(battle.tanks[0].at);
            has_left = is_safe || has_left && battle.turn > 1;
            assert!(has_left || battle.turn < 100, "it lingers in the border");
            turns += u32::from(has_left);
            in_border += u32::from(has_left && !is_safe);
        });
        assert!(turns > 3000 && in_border * 20 < turns, "{in_border} of {turns} turns");
    }
}

#[test]
fn strategist_never_fires_along_a_line_that_meets_a_sentry() {
    let (mut before, mut shots) = (None::<Battle>, 0);
    strategist(2, |battle| {
        let earlier = before.replace(battle.clone()).filter(|_| battle.turn > 1);
        let Some(earlier) = earlier.filter(|it| battle.tanks[0].heat > it.tanks[0].heat) else {
            return;
        };
        shots += 1;
        let me = earlier.tanks[0].status();
        for sentry in earlier.tanks.iter().filter(|tank| tank.sentry && tank.alive) {
            let mut line = (0..1000).map(|length| me.at.step(me.gun_heading, length.into()));
            let gap = |at: agon_sdk::tanks::Point| {
                (at.x - sentry.at.x).abs().max((at.y - sentry.at.y).abs())
            };
            assert!(
                line.all(|at| gap(at) > HALF_SIZE),
                "round {}, turn {}",
                battle.round,
                battle.turn
            );
        }
    });
    assert!(shots > 200, "only {shots} shots");
}
