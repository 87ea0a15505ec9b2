//! Replay files, whole and damaged.

use agon_builtin::catalog;
use agon_engine::replay_file;

use crate::support::plugins::rogue;
use crate::support::{Home, without_cpu_time};

#[test]
fn a_replay_verifies_with_its_plugin_gone() {
    let home = Home::new();
    let library = home.write("plugins/agent.so", rogue("MISDEED=aborts"));
    let played =
        home.json("match dilemma rogue learner --set noise=0.1 --replay out/match.agon --log");
    std::fs::remove_file(library).unwrap();

    let mut verified = home.json("replay out/match.agon --verify --log");
    assert_eq!(verified.as_object_mut().unwrap().remove("verified"), Some(true.into()));
    assert_eq!(verified, played);
}

#[test]
fn recording_debug_output_does_not_change_the_match() {
    let home = Home::new();
    let line = "match dilemma learner random --seed 5";
    let recorded = home.json(&format!("{line} --replay match.agon"));
    assert_eq!(without_cpu_time(home.json(line)), without_cpu_time(recorded));
}

#[test]
fn a_forged_result_fails_verification() {
    let home = Home::new();
    home.json("match dilemma cooperator defector --replay match.agon");
    let mut replay = replay_file::open(catalog(), &home.path("match.agon")).unwrap();
    replay.outcome.seats[0].score = 3.0;
    replay_file::save(&home.path("match.agon"), &replay).unwrap();
    home.run("replay match.agon --verify")
        .assert_fails(1, &["match.agon", "not what its actions give"]);
}

#[test]
fn any_cut_or_changed_byte_is_refused_or_harmless() {
    let home = Home::new();
    home.json("match dilemma joss random --set games=1 --replay match.agon");
    let bytes = std::fs::read(home.path("match.agon")).unwrap();
    let whole = replay_file::decode(catalog(), &bytes).unwrap();
    for at in 0..bytes.len() {
        assert!(replay_file::decode(catalog(), &bytes[..at]).is_err(), "cut at {at}");
        let mut changed = bytes.clone();
        changed[at] ^= 0x40;
        assert!(
            replay_file::decode(catalog(), &changed).ok().is_none_or(|replay| replay == whole),
            "changed at {at}"
        );
    }
}

#[test]
fn files_from_a_newer_agon_are_named_as_such_and_left_untouched() {
    let home = Home::new();
    home.json("match dilemma joss random --replay match.agon");
    home.json("tournament dilemma joss random");
    // The replay's version follows its magic, and SQLite keeps the user version at byte 60.
    for (file, at, line) in [
        ("match.agon", 8, "replay match.agon --verify"),
        ("agon.db", 63, "tournament dilemma joss random"),
    ] {
        let mut bytes = std::fs::read(home.path(file)).unwrap();
        bytes[at] = 99;
        home.write(file, &bytes);
        home.run(line).assert_fails(1, &[file, "newer Agon"]);
        assert_eq!(std::fs::read(home.path(file)).unwrap(), bytes);
    }
}

#[test]
fn verifying_and_branching_give_up_at_their_time_limit() {
    let home = Home::new();
    home.json("match dilemma joss joss --replay long.agon");
    for command in ["replay long.agon --verify", "branch long.agon --turn 9"] {
        home.run(&format!("{command} --seconds 0"))
            .assert_fails(1, &["limit of 0 s, at turn 1 of"]);
        home.json(command);
    }
}
