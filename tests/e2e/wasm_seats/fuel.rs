//! Time is fuel, so a timeout and a clock are the same on every machine.

use std::time::Duration;

use agon_referee::{FaultKind, Outcome};

use super::rogue::Rogue;
use super::support::{Arena, scores};

/// Its nth decision takes n times 0.2 ms, and a little more.
const THINKS_EVER_LONGER: &str =
    "(call $think (i32.mul (global.get $decisions) (i32.const 100000)))";

fn fault_of(outcome: &Outcome) -> Option<(FaultKind, u32)> {
    outcome.seats[0].fault.as_ref().map(|fault| (fault.kind, fault.turn))
}

#[test]
fn a_timeout_has_one_digest_on_an_idle_machine_and_on_an_overloaded_one() {
    let arena = Arena::new();
    let slow = Rogue::always("slow", THINKS_EVER_LONGER);
    let dilemma = [arena.enter(slow), arena.enter(Rogue::default())];
    let tank = |rogue| arena.enter(Rogue { game: "tanks", role: "driver", ..rogue });
    let tanks = [tank(slow), tank(Rogue::default())];
    let matches = [
        arena.prepare("dilemma", dilemma.each_ref(), "decision-seconds=0.0041", 1),
        arena.prepare("dilemma", dilemma.each_ref(), "match-seconds=0.0401", 1),
        // A tank misses turns before it is out, and those are in the digest too.
        arena.prepare("tanks", tanks.each_ref(), "decision-seconds=0.0011 rounds=1", 1),
    ];
    let play_all = || matches.each_ref().map(|prepared| arena.play_both_ways(prepared).outcome);
    let idle = play_all();
    // These follow from the prices alone. If they change, so must the runtime's version.
    assert_eq!(fault_of(&idle[0]), Some((FaultKind::Timeout, 21)));
    assert_eq!(fault_of(&idle[1]), Some((FaultKind::Timeout, 20)));
    assert_eq!(fault_of(&idle[2]).map(|(kind, _)| kind), Some(FaultKind::Timeout));
    let is_skip = |warning: &&agon_referee::Warning| warning.message.contains("skipped");
    assert_eq!(idle[2].seats[0].warnings.iter().find(is_skip).map(|skip| skip.turn), Some(6));

    let core = agon_sandbox::allowed_cores().first().copied();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                for (prepared, idle) in matches.iter().zip(&idle) {
                    let (recording, never) = (agon_referee::Recording::Actions, Default::default());
                    let crowded = prepared.play_on(core, &arena.engine, recording, &never);
                    assert_eq!(crowded.unwrap().outcome, *idle);
                }
            });
        }
    });
}

#[test]
fn the_clock_shows_fuel_and_sleep() {
    // It aborts unless 2 ms of thought and half a second of sleep take just that long.
    let deed = "(i64.store (i32.const 600) (call $now))
        (call $think (i32.const 1000000))
        (call $sleep (i64.const 500_000_000))
        (if (i64.ne (i64.const 502_000)
                    (i64.div_u (i64.sub (call $now) (i64.load (i32.const 600))) (i64.const 1000)))
          (then unreachable))";
    let arena = Arena::new();
    let seats = [arena.enter(Rogue::always("timer", deed)), arena.enter(Rogue::default())];
    let replay = arena.play(seats.each_ref(), "");
    assert_eq!(scores(&replay), [2.0, 2.0]);
    let cpu = replay.cpu[0].unwrap();
    assert_eq!(cpu.slowest_decision(), Duration::from_millis(2));
    assert_eq!(cpu.total().as_millis(), 20);

    let outcome = arena.play(seats.each_ref(), "match-seconds=2.2").outcome;
    assert_eq!(fault_of(&outcome), Some((FaultKind::Timeout, 5)));
}

#[test]
fn host_calls_are_charged() {
    // Its own instructions come to under a microsecond.
    let deed = "(drop (call $random (i32.const 65536) (i32.const 150000)))";
    let arena = Arena::new();
    let seats = [arena.enter(Rogue { deed, ..Rogue::default() }), arena.enter(Rogue::default())];
    let fault_under = |limit| fault_of(&arena.play(seats.each_ref(), limit).outcome);
    assert_eq!(fault_under("decision-seconds=0.00019"), Some((FaultKind::Timeout, 3)));
    assert_eq!(fault_under("decision-seconds=0.00021"), None);
}

#[test]
fn randomness_follows_the_seats_seed() {
    let deed = "(drop (call $random (i32.const 600) (i32.const 1)))
        (global.set $play (i32.and (i32.load8_u (i32.const 600)) (i32.const 1)))";
    let arena = Arena::new();
    let gambler = arena.enter(Rogue::always("gambler", deed));
    let play = |seed| {
        let settings = "games=1 rounds=60 spread=0";
        arena.play_both_ways(&arena.prepare("dilemma", [&gambler; 2], settings, seed))
    };
    let (first, second) = (play(1), play(2));
    assert_ne!(first.tape, second.tape);
    assert!(scores(&first)[0] != scores(&first)[1] || scores(&second)[0] != scores(&second)[1]);
}
