//! `--unconfined`: separate processes over pipes, which is the only way to run agents on a platform
//! with no sandbox.

use rustix::process::Signal;

use crate::faults::{assert_fault, assert_warning, log_of, play};
use crate::processes::start_spinning;
use crate::support::Home;
use crate::support::plugins::{rogue, rust_agents};

#[test]
fn every_game_gives_the_digest_that_the_sandbox_does() {
    let home = Home::new();
    for line in [
        "match dilemma learner joss --set noise=0.05",
        "match dilemma learner joss --isolation match",
        "match tanks chaser walls crazy --set rounds=1 --set turn-limit=300 --set decision-seconds=5",
        "match comprpg aggressor guardian",
        "match pyramid explorer mummy --set decision-seconds=5",
        "match dungeon turtle turtle random",
        "tournament dilemma joss bully random",
    ] {
        let unconfined = home.json(&format!("{line} --seed 5 --unconfined"));
        assert_eq!(
            unconfined["digest"],
            home.json(&format!("{line} --seed 5"))["digest"],
            "{line}"
        );
        assert_eq!(unconfined["isolation"], "seat", "{line}");
    }
}

#[test]
fn a_failing_agent_gets_its_fault() {
    for (misdeed, options, kind, words) in [
        ("aborts", "", "crash", "aborted"),
        ("segfaults", "", "crash", "invalid memory address"),
        ("recurses", "", "crash", "overflowed its stack"),
        ("exits", "--set decision-seconds=0 --set match-seconds=0", "crash", "with status 3"),
        ("spins", "--set decision-seconds=0.2", "timeout", "200ms of CPU time"),
        ("blocks", "--set decision-seconds=0.2", "timeout", "blocked"),
        ("stops_itself", "--set decision-seconds=0.2", "timeout", "blocked"),
        (
            "thinks MILLISECONDS=600 FROM=1 TO=99",
            "--set match-seconds=1.5",
            "timeout",
            "whole match",
        ),
        ("hogs", "--set memory-mib=32", "memory", "more than 32 MiB"),
        ("replies_too_much", "", "illegal", "64 KiB"),
    ] {
        let library = rogue(&format!("MISDEED={misdeed}"));
        assert_fault(&play(&library, "rogue", &format!("--unconfined {options}")), kind, 3, words);
    }
    let panicked = play(rust_agents(), "rascal@deed=panic", "--unconfined");
    assert_fault(&panicked, "panic", 3, "the index is 7");
}

#[test]
fn an_output_flood_is_capped_and_the_moves_count() {
    let seat = play(&rogue("MISDEED=floods FROM=1 TO=99"), "rogue", "--unconfined");
    assert_warning(&seat, "printed more than 1024 KiB");
    assert!((1 << 20..(1 << 20) + 100).contains(&log_of(&seat).len()));
}

#[test]
fn a_request_larger_than_a_pipe_arrives_whole() {
    let motto = "x".repeat(100_000);
    let seat = play(rust_agents(), &format!("rascal@motto={motto}"), "--unconfined");
    assert!(seat["fault"].is_null() && log_of(&seat).contains(&motto[..1000]), "{}", seat["fault"]);
}

#[test]
fn a_spinning_agent_ends_with_its_host() {
    for (signal, status) in [(Signal::INT, Some(1)), (Signal::KILL, None)] {
        let home = Home::new();
        let running = start_spinning(&home, "match dilemma rogue joss --unconfined");
        running.signal(signal);
        assert_eq!(running.finish().status, status);
    }
}
