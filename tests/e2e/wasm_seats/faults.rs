//! Each kind of misbehaviour is its own seat's, and leaves nothing behind.

use agon_engine::Confinement;
use agon_referee::FaultKind;

use super::rogue::Rogue;
use super::rogue::deeds::*;
use super::support::{Arena, TAKES, scores};
use crate::support::plugins::rogue as native_rogue;
use crate::support::python_with;

const LIMITS: &str = "decision-seconds=0.005 memory-mib=16 log-kib=1";

pub const MISDEEDS: [(&str, FaultKind, &str); 18] = [
    (PANICS, FaultKind::Panic, "it panicked: oops"),
    (ABORTS, FaultKind::Crash, "it aborted"),
    (
        "(call $print (i32.const 1024) (i32.const 5)) unreachable",
        FaultKind::Crash,
        "it aborted, after printing: oops",
    ),
    (EXITS, FaultKind::Crash, "it exited with status 7"),
    (STRAYS, FaultKind::Crash, "it used an invalid memory address"),
    (DIVIDES_BY_ZERO, FaultKind::Crash, "it divided an integer by zero"),
    (RECURSES, FaultKind::Crash, "it overflowed its stack"),
    ("(i32.store (i32.const -16) (i32.const 1))", FaultKind::Crash, "it overflowed its stack"),
    (EMITS_FROM_NOWHERE, FaultKind::Crash, "it gave Agon an invalid memory address"),
    ("(call $print (i32.const 0) (i32.const -1))", FaultKind::Crash, "gave Agon an invalid"),
    (SPINS, FaultKind::Timeout, "more than 5ms of CPU time"),
    ("(loop (drop (call $now)) (br 0))", FaultKind::Timeout, "more than 5ms of CPU time"),
    (SLEEPS, FaultKind::Timeout, "it was blocked"),
    (HOGS, FaultKind::Memory, "more than 16 MiB"),
    ("(drop (memory.grow (i32.const -1))) unreachable", FaultKind::Memory, "more than 16 MiB"),
    (USES_A_SOCKET, FaultKind::Forbidden, "network socket"),
    (REPLIES_TOO_MUCH, FaultKind::Illegal, "over the 64 KiB limit"),
    (REFUSES, FaultKind::Load, "oops"),
];

fn check_each_misdeed(arena: &Arena, misdeeds: &[(&str, FaultKind, &str)]) {
    let sound = arena.enter(Rogue::always("sound", TAKES));
    let before = arena.play([&sound, &sound], LIMITS).outcome;
    for (number, &(deed, kind, words)) in misdeeds.iter().enumerate() {
        let (rogue, place) = (arena.enter(Rogue { deed, ..Rogue::default() }), number % 2);
        let mut seats = [&sound; 2];
        seats[place] = &rogue;
        let outcome = arena.play(seats, LIMITS).outcome;
        let is_as_said = outcome.seats[place].fault.as_ref().is_some_and(|fault| {
            (fault.kind, fault.turn) == (kind, 3) && fault.message.contains(words)
        });
        assert!(is_as_said && outcome.seats[1 - place].fault.is_none(), "{deed}: {outcome:?}");
        assert_eq!(arena.play([&sound, &sound], LIMITS).outcome, before, "after {deed}");
    }
}

#[test]
fn each_misdeed_is_the_right_fault_for_the_right_seat() {
    check_each_misdeed(&Arena::new(), &MISDEEDS);
}

#[test]
fn a_module_is_held_to_the_same_limits_without_confinement() {
    let some = [MISDEEDS[0], MISDEEDS[4], MISDEEDS[6], MISDEEDS[10], MISDEEDS[13]];
    check_each_misdeed(&Arena::under(Confinement::Unconfined), &some);
}

#[test]
fn a_fault_while_an_agent_is_built_comes_before_the_first_turn() {
    let arena = Arena::new();
    let sound = arena.enter(Rogue::default());
    for (deed, kind) in [(REFUSES, FaultKind::Load), (SPINS, FaultKind::Timeout)] {
        let rogue = arena.enter(Rogue { deed, during: (0, 0), ..Rogue::default() });
        let outcome = arena.play([&sound, &rogue], "load-seconds=0.005").outcome;
        let faults = Vec::from_iter(
            outcome
                .seats
                .iter()
                .map(|seat| seat.fault.as_ref().map(|fault| (fault.kind, fault.turn))),
        );
        assert_eq!(faults, [None, Some((kind, 0))]);
    }
}

#[test]
fn what_a_seat_survives_is_a_warning() {
    let arena = Arena::new();
    let sound = arena.enter(Rogue::default());
    let shows_too_much = "(call $emit (i32.const 3) (i32.const 0) (i32.const 262140))";
    for (deed, warning) in [
        (OPENS_A_FILE, "tried to use the file /home/marks.csv, which was refused"),
        (FLOODS, "printed more than 1 KiB; the rest is dropped"),
        (shows_too_much, "showed more than 256 KiB in one call; the rest is dropped"),
    ] {
        let rogue = arena.enter(Rogue { deed, ..Rogue::default() });
        let replay = arena.play([&rogue, &sound], LIMITS);
        let warnings =
            Vec::from_iter(replay.outcome.seats[0].warnings.iter().map(|it| &it.message));
        assert_eq!(warnings, [warning]);
        assert_eq!(scores(&replay), [2.0, 2.0]);
        assert!(replay.notes.iter().map(|note| note.log.len()).sum::<usize>() < 1200);
    }
}

#[test]
fn each_seat_has_fresh_memory_and_a_limit_of_its_own() {
    // It takes 12 of its 16 MiB, aborts if it finds a mark at either end, and leaves one there.
    let deed = "(if (i32.lt_s (memory.grow (i32.const 188)) (i32.const 0)) (then unreachable))
        (if (i32.or (i32.load (i32.const 500)) (i32.load (i32.const 0xbffff0))) (then unreachable))
        (i32.store (i32.const 500) (i32.const 1))
        (i32.store (i32.const 0xbffff0) (i32.const 1))";
    let arena = Arena::new();
    let marker = arena.enter(Rogue { deed, ..Rogue::default() });
    for _ in 0..3 {
        assert_eq!(scores(&arena.play([&marker, &marker], LIMITS)), [2.0, 2.0]);
    }
}

#[test]
fn a_module_meets_bundled_native_and_python_seats() {
    let arena = Arena::new();
    let mut others = vec![
        arena.enter_named("dilemma", "cooperator"),
        arena.enter_file("dilemma", "native.so", &native_rogue("")),
    ];
    if python_with("").is_some() {
        let source = "def move(mine, theirs, my_score, their_score):\n  return 'c'\n";
        others.push(arena.enter_file("dilemma", "script/bot.py", source.as_bytes()));
    }
    let taker = arena.enter(Rogue::always("taker", TAKES));
    let panicker = arena.enter(Rogue { deed: PANICS, ..Rogue::default() });
    for other in &others {
        assert_eq!(scores(&arena.play([&taker, other], "")), [3.0, 0.0]);
        let seats = arena.play([other, &panicker], "").outcome.seats;
        assert!(seats[0].fault.is_none() && seats[1].fault.is_some(), "{seats:?}");
    }
    let crasher = arena.enter_file("dilemma", "crasher.so", &native_rogue("MISDEED=segfaults"));
    let seats = arena.play([&taker, &crasher], "").outcome.seats;
    assert!(seats[0].fault.is_none() && seats[1].fault.is_some(), "{seats:?}");
}

#[test]
fn a_bundled_agent_plays_alike_however_long_its_worker_has_lived() {
    let arena = Arena::new();
    let module = arena.enter(Rogue::always("taker", TAKES));
    for name in ["random", "learner", "joss", "coalition@role=follower"] {
        let bundled = arena.enter_named("dilemma", name);
        for seed in 0..3 {
            arena.play_both_ways(&arena.prepare("dilemma", [&bundled, &module], "games=2", seed));
        }
    }
}
