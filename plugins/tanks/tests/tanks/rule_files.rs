//! The facts and actions of the rule-driven tank.

use agon_sdk::tanks::{Commands, Event, Observation, Point, Scan, Status};
use agon_sdk::testing::{Tested, Trial};
use agon_tanks_agents::{Chaser, Circler, RuleTank};

use crate::measure::{sample, share};

fn tank(rules: &str) -> Tested<RuleTank<Circler>> {
    Trial::new().agent_with(&[("rules", rules)])
}

/// Plays turns from 0, in the middle of the field and facing up.
fn play(rules: &str, turns: &[&[Event]]) -> Vec<Commands> {
    let me = Status { at: Point::new(400.0, 300.0), energy: 100.0, ..Status::default() };
    let mut tank = tank(rules);
    let seen = (0..).zip(turns).map(|(turn, events)| Observation {
        turn,
        me,
        events: events.to_vec(),
        ..Observation::default()
    });
    seen.map(|seen| tank.act(&seen)).collect()
}

/// In which turns a fact holds, as `x` and `.`.
fn history(fact: &str, more_rules: &str, turns: &[&[Event]]) -> String {
    let commands = play(&format!("Z: IF FACT {fact} THEN CALL SHOT {more_rules}"), turns);
    commands.iter().map(|it| if it.fire.is_some() { 'x' } else { '.' }).collect()
}

fn scan(other: u8, bearing: f64) -> Event {
    Event::Scanned(Scan { other, bearing, distance: 200.0, energy: 100.0, ..Scan::default() })
}

#[test]
fn the_target_facts_follow_one_tank_until_it_dies() {
    let death = [Event::RobotDeath { other: 1 }, scan(2, 0.0)];
    let turns: &[&[Event]] = &[&[], &[scan(1, 0.0)], &[scan(2, 0.0)], &death, &[scan(2, 0.0)]];
    assert_eq!(history("TARGET_FOUND", "", turns), ".xx.x");
    assert_eq!(history("TARGET_UPDATED", "", turns), ".x..x");
    assert_eq!(history("TARGET_DEAD", "", turns), "...x.");
}

#[test]
fn a_sentry_is_never_the_target() {
    let sentry = Event::Scanned(Scan { sentry: true, ..Scan::default() });
    assert_eq!(history("TARGET_FOUND", "", &[&[], &[sentry]]), "..");
}

#[test]
fn focus_is_cleared_when_the_target_moves_out_of_line() {
    let turns: &[&[Event]] = &[&[scan(1, 0.0)], &[scan(1, -90.0)], &[scan(1, 45.0)]];
    assert_eq!(history("GUN_FOCUS", "", turns), "x..");
    assert_eq!(history("TANK_FOCUS", "", turns), ".x.");
}

#[test]
fn unsetting_the_fact_forgets_the_target() {
    let forget = "A: IF FACT HIT_WALL THEN UNSET TARGET_FOUND";
    let turns: &[&[Event]] = &[&[scan(1, 0.0)], &[Event::HitWall { bearing: 0.0 }], &[]];
    assert_eq!(history("TARGET_FOUND", forget, turns), "x..");
}

#[test]
fn circler_reverses_on_a_bump() {
    let (beside, wall) = (scan(1, -90.0), Event::HitWall { bearing: 0.0 });
    let commands = play("built-in", &[&[beside], &[wall, beside], &[beside]]);
    let directions: Vec<_> = commands.iter().map(|it| it.ahead.map(f64::signum)).collect();
    assert_eq!(directions, [Some(1.0), Some(-1.0), Some(-1.0)]);
}

#[test]
fn a_misspelt_fact_is_logged_and_the_bundled_files_log_nothing() {
    let warning =
        "line 1, column 12: nothing ever sets the fact `GUN_FOCSU`; did you mean `GUN_FOCUS`?";
    assert_eq!(tank("A: IF FACT GUN_FOCSU THEN CALL SHOT").log(), [warning]);
    assert!(tank("built-in").log().is_empty());
    assert!(Trial::new().agent::<RuleTank<Chaser>>().log().is_empty());
}

#[test]
fn both_bundled_rule_files_beat_a_tank_that_fights_back() {
    for entrant in [Trial::seat::<RuleTank<Circler>>, Trial::seat::<RuleTank<Chaser>>] {
        let found = share(entrant, sample("fire"), 10, 1);
        assert!(found > 60.0, "{found:.1}%");
    }
}
