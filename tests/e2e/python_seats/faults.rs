//! Agents that fail. Each gets the right fault, and the other seat plays on.

use agon_engine::Confinement;
use agon_referee::FaultKind::{self, *};

use super::support::*;

/// The rogue's settings, the match's, and the fault with its turn and words.
type Case = (&'static str, &'static str, FaultKind, u32, &'static str);

const QUICK: [Case; 11] = [
    ("deed='raises'", "", Panic, 3, "IndexError: list index out of range"),
    ("deed='raises', when='init'", "", Panic, 0, "IndexError"),
    ("deed='recurses'", "", Panic, 3, "RecursionError"),
    ("deed='calls_exit'", "", Panic, 3, "exit()"),
    ("deed='exits'", "decision-seconds=0 match-seconds=0", Crash, 3, "exited with status 3"),
    ("deed='aborts'", "", Crash, 3, "aborted"),
    ("deed='segfaults'", "", Crash, 3, "invalid memory address"),
    ("deed='kills_itself'", "", Crash, 3, "killed itself"),
    ("deed='hogs'", "memory-mib=32", Memory, 3, "more than 32 MiB"),
    ("deed='replies_too_much'", "", Illegal, 3, "64 KiB"),
    ("deed='spins'", "decision-seconds=0.1", Timeout, 3, "100ms of CPU time"),
];

const SLOW: [Case; 5] = [
    ("deed='spins', when='init'", "load-seconds=0.2", Timeout, 0, "200ms of CPU time"),
    ("deed='thinks', when='import', seconds=0.4", "load-seconds=0.2", Timeout, 0, "200ms"),
    ("deed='blocks'", "decision-seconds=0.1", Timeout, 3, "blocked"),
    ("deed='stops_itself'", "decision-seconds=0.1", Timeout, 3, "blocked"),
    ("deed='thinks', seconds=0.2, first=1", "match-seconds=0.5", Timeout, 3, "whole match"),
];

fn check(arena: &Arena, cases: &[Case]) {
    for &(deed, settings, kind, turn, words) in cases {
        assert_fault(&arena.play(&rogue(deed), settings), kind, turn, words);
    }
}

#[test]
fn each_way_to_fail_has_its_fault() {
    with_and_without_landlock(|| check(&Arena::new(), &QUICK));
}

#[test]
fn each_time_limit_holds() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        check(&arena, &SLOW);
        let napper = rogue("deed='naps', seconds=0.2, first=1, last=99");
        let fault = arena.play(&napper, "match-seconds=0.3").outcome.seats.remove(0).fault;
        assert!(fault.is_some_and(|fault| fault.message.contains("whole match")));
    });
}

#[test]
fn faults_are_the_same_unconfined() {
    if has_python() {
        check(&Arena::under(Confinement::Unconfined), &QUICK);
    }
}

#[test]
fn the_traceback_has_the_students_own_lines_only() {
    with_and_without_landlock(|| {
        let replay = Arena::new().play(&bot("print('hello')", "1 // 0"), "");
        assert_fault(&replay, Panic, 1, "bot.py, line 6: ZeroDivisionError");
        let log = log_of(&replay);
        assert!(log.starts_with("hello\nTraceback") && log.contains("return (1 // 0)"), "{log}");
        assert!(!log.contains("agon/") && replay.outcome.seats[0].warnings.is_empty(), "{log}");
    });
}

#[test]
fn floods_are_capped_and_a_slow_loader_misses_no_turn() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let flooded = arena.play(&rogue("deed='floods', first=1, last=99"), "");
        assert_warnings(&flooded, &["printed more than 1024 KiB"]);
        assert!((1 << 20..(1 << 20) + 100).contains(&log_of(&flooded).len()));
        assert_warnings(&arena.play(&rogue("deed='shows_too_much'"), ""), &["showed more than"]);
        for when in ["import", "init"] {
            let slow = rogue(&format!("deed='thinks', seconds=0.3, when='{when}'"));
            assert_warnings(&arena.play(&slow, "decision-seconds=0.1 match-seconds=0.2"), &[]);
        }
    });
}

#[test]
fn the_interpreter_and_numpy_are_not_charged_to_the_agent() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let top = "import numpy, time\ntime.sleep(0.05)";
        let modest = bot(top, "Play.GIVE if numpy.ones(1000).all() else None");
        assert_warnings(&arena.play(&modest, "memory-mib=16 load-seconds=0.05"), &[]);
        let greedy = arena.play(&bot("import numpy", "numpy.ones(1 << 26)"), "");
        assert_fault(&greedy, Memory, 1, "more than 256 MiB");
    });
}
