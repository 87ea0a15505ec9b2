//! A library's process, on a system that does not confine it.

use agon_engine::roster::Watcher;
use agon_referee::{Briefing, Report};

use super::*;
use crate::support::eventually;
use crate::support::plugins::rogue;

#[test]
fn a_library_is_rebuilt_and_reloads_while_a_worker_has_it_open() {
    let home = Home::new();
    let file = home.write(&library("plugins/own"), rogue("PLAY=0"));
    let engine = engine_without_kernel(&home);
    engine.give_consent().unwrap();
    let watcher = Watcher::start(&engine, std::sync::Arc::new(|| {}));
    let match_of_version = |version| {
        let has_it = |roster: &Roster| roster.files.iter().any(|file| file.version == version);
        let roster = eventually("the version", || watcher.roster().filter(|own| has_it(own)));
        ten_rounds(&roster, "rogue")
    };
    let (first, never) = (match_of_version(1), Cancel::never());
    let mut seat = first.seats(&engine, None, &never).unwrap().remove(0).unwrap();
    let briefing = Briefing { seed: [0; 32], settings: Vec::new(), recording: false };
    seat.begin(briefing, &mut Report::default()).unwrap();

    std::fs::write(file, rogue("PLAY=1")).unwrap();
    let scores =
        [&first, &match_of_version(2)].map(|own| play(&engine, own).unwrap().seats[0].score);
    assert_eq!(scores, [2.0, 1.2]);
}

/// Windows refuses to delete a library for as long as any process has it loaded.
#[cfg(windows)]
#[test]
fn no_worker_outlives_a_host_that_is_killed() {
    let home = Home::new();
    home.write(&library("own"), rogue("MISDEED=leaves_a_mark_and_spins"));
    std::fs::create_dir(home.path("temp")).unwrap();
    let line = "match dilemma own.dll joss --set decision-seconds=0 --set match-seconds=0";
    let mut host = std::process::Command::new(crate::support::BINARY);
    host.args(line.split(' ')).current_dir(home.path("")).env("AGON_HOME", home.path(""));
    let mut host = host.env("TMP", home.path("temp")).spawn().unwrap();
    eventually("the agent to spin", || home.path("temp/mark").exists().then_some(()));
    assert!(std::fs::remove_dir_all(home.path("temp")).is_err());

    host.kill().unwrap();
    host.wait().unwrap();
    eventually("its workers to end", || std::fs::remove_dir_all(home.path("temp")).ok());
}
