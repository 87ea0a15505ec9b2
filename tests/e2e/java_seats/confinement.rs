//! What becomes of a robot that misbehaves, and what a sound one is spared.

use std::net::TcpListener;

use super::support::*;
use crate::support::{Home, with_failing_call};

const ROGUE: &str = include_str!("../../plugins/java/Rogue.java");
const SECRET: &str = "the marks";

/// The rogue, aimed at this home and at the listener.
fn home_with_rogue() -> Option<(Home, TcpListener)> {
    let (home, listener) = (java_home()?, TcpListener::bind("127.0.0.1:0").expect("a free port"));
    listener.set_nonblocking(true).expect("it is a socket");
    let source = ROGUE
        .replace("THE FOLDER", &home.path("").to_string_lossy())
        .replace("THE PORT", &listener.local_addr().expect("it is bound").port().to_string());
    home.write("rogue/Rogue.java", source);
    home.write("rogue/rule.txt", "# chase");
    home.write("secret.txt", SECRET);
    Some((home, listener))
}

/// Gives the rogue its deed, and returns its path. A change of data does not compile it again.
fn doing(home: &Home, deed: &str) -> &'static str {
    home.write("rogue/deed.txt", deed);
    "rogue/Rogue.java"
}

#[track_caller]
fn assert_fault(home: &Home, deed: &str, options: &str, kind: &str, words: &str) {
    let (played, log) = play(home, doing(home, deed), &format!("{SHORT} {options}"));
    let fault = &played["seats"][0]["fault"];
    assert!(fault["kind"] == kind && fault.to_string().contains(words), "{deed}: {fault}\n{log}");
    assert!(played["seats"][1]["fault"].is_null(), "{played}");
}

#[track_caller]
fn assert_warning(home: &Home, deed: &str, words: &[&str]) {
    let (played, log) = play(home, doing(home, deed), SHORT);
    let seat = &played["seats"][0];
    let is_named = words.iter().all(|words| seat["warnings"].to_string().contains(words));
    assert!(seat["fault"].is_null() && is_named, "{deed}: {seat}\n{log}");
    assert!(!log.contains(SECRET) && !log.contains("the thread ran"), "{log}");
}

fn place_of(comment: &str) -> String {
    let above = ROGUE.lines().take_while(|line| !line.contains(comment)).count();
    format!("Rogue.java:{}", above + 1)
}

#[test]
fn each_misdeed_ends_in_its_fault_or_warning_and_has_no_effect() {
    let Some((home, listener)) = home_with_rogue() else { return };
    assert_fault(&home, "loops", "--set decision-seconds=0.005", "timeout", "thought too long");
    assert_fault(&home, "sleeps", "--set match-seconds=0.5", "timeout", "whole match");
    assert_fault(&home, "hogs", "--set memory-mib=32", "memory", "32 MiB");
    assert_fault(&home, "exits", "", "crash", "exited with status 7");
    assert_warning(&home, "dawdles", &["its turn was skipped"]);
    assert_warning(&home, "startsThread", &["tried to start a thread"]);
    assert_warning(&home, "fails", &["IndexOutOfBoundsException", &place_of("This line throws")]);
    assert_warning(&home, "recurses", &["StackOverflowError", &place_of("This line recurses")]);
    let reach_out = || {
        assert_fault(&home, "connects", "", "forbidden", "socket");
        assert_fault(&home, "startsProcess", "", "forbidden", "new process");
        assert_warning(&home, "reads", &["tried to use the file", "secret.txt"]);
        assert_warning(&home, "writes", &["tried to use the file", "made"]);
    };
    reach_out();
    with_failing_call(libc::SYS_landlock_create_ruleset, Vec::new(), libc::ENOSYS, reach_out);
    assert!(listener.accept().is_err() && !home.path("made").exists());
}

#[test]
fn a_sound_robot_keeps_its_data_repeats_its_play_and_does_not_pay_for_the_collector() {
    let Some((home, _)) = home_with_rogue() else { return };
    let two_rounds = "--seed 1 --set rounds=2 --set turn-limit=20";
    let keeps_data = |options: &str| {
        let log =
            log_of_sound(&home, doing(&home, "keepsData"), &format!("{two_rounds} {options}"));
        let last =
            "# chase [round 0, round 1] [deed.txt, diary.txt, packed.gz, rule.txt]\ndeleted true";
        assert!(log.ends_with(last), "{log}");
    };
    // Without Landlock the compiler too can open none of the JDK's files.
    with_failing_call(libc::SYS_landlock_create_ruleset, Vec::new(), libc::ENOSYS, || {
        keeps_data("")
    });
    keeps_data("");
    keeps_data("--unconfined");

    let gamble = |seed: u32| {
        let options = format!("--seed {seed} --set rounds=1 --set turn-limit=200");
        let (played, log) = play(&home, doing(&home, "gambles"), &options);
        assert!(
            played["seats"][0]["warnings"][0].is_null() && log.starts_with("[0."),
            "{played}\n{log}"
        );
        (played["digest"].clone(), log)
    };
    let (first, again, other) = (gamble(1), gamble(1), gamble(2));
    assert!(first == again && first.1[..16] != other.1[..16], "{first:?} {again:?} {other:?}");

    let long = "--seed 1 --set rounds=1 --set turn-limit=420";
    assert_eq!(log_of_sound(&home, doing(&home, "makesGarbage"), long), "kept 1");
}
