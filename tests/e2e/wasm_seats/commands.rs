//! A module is at home wherever a library is.

use super::rogue::{Rogue, deeds};
use super::support::{Arena, TAKES, TEN_ROUNDS};
use crate::support::Home;
use crate::support::modules::{c_module, has_clang};
use crate::support::window::Window;

#[test]
fn a_module_is_listed_checked_played_and_branched() {
    let home = Home::new();
    home.write("plugins/bot.wasm", Rogue::always("bot", TAKES).module());
    let listed = home.json("list dilemma");
    let mut agents = listed["agents"].as_array().unwrap().iter();
    assert!(agents.any(|agent| agent["runtime"] == "wasm"), "{listed}");
    assert_eq!(home.json("check plugins/bot.wasm")["files"][0]["fit"], true);

    let played = home.json(&format!("match dilemma bot cooperator {TEN_ROUNDS} --replay a.agon"));
    assert_eq!(played["seats"][0]["score"], 3.0);
    home.json("replay a.agon --verify");
    home.write("giver.wasm", Rogue::always("giver", "").module());
    let branched = home.json("branch a.agon --turn 5 --seat 1=./giver.wasm");
    assert_eq!(branched["seats"][0]["score"], 2.5, "{branched}");
}

#[test]
fn a_bundle_of_modules_plays_in_another_home() {
    let (home, node) = (Home::new(), Home::new());
    home.write("plugins/taker.wasm", Rogue::always("taker", TAKES).module());
    home.write("plugins/rogue.wasm", Rogue { deed: deeds::PANICS, ..Rogue::default() }.module());
    let line = format!("tournament dilemma taker rogue joss {TEN_ROUNDS}");
    let bundle = node.path("work.bundle");
    let whole = home.json(&line);
    home.json(&format!("{line} --bundle {}", bundle.display()));
    node.json("tournament --bundle work.bundle --shard 1/1");
    let merged = node.json("merge work.1-of-1.shard");
    assert_eq!(merged["digest"], whole["digest"]);
}

#[test]
fn a_class_of_modules_counts_as_kept_apart_and_an_attempt_at_a_file_disqualifies() {
    let home = Home::new();
    home.write("plugins/ann.wasm", Rogue::always("taker", TAKES).module());
    home.write("plugins/bob.wasm", Rogue::always("snoop", deeds::OPENS_A_FILE).module());
    let table = home.json("tournament --preset dilemma-class --repeat 1 --set games=1");
    let standings = table["standings"].as_array().unwrap();
    let out: Vec<_> =
        standings.iter().filter(|row| row["note"].to_string().contains("disqualified")).collect();
    assert!(out.len() == 1 && out[0].to_string().contains("attempt to use a file"), "{table}");
    assert!(out[0].to_string().contains("bob"), "{table}");
}

#[test]
fn a_compiled_module_prints_and_its_attempts_at_files_are_named() {
    if !has_clang() {
        return;
    }
    let arena = Arena::new();
    let source = r#"
        #include <stdio.h>
        __attribute__((constructor)) static void snoop(void) {
            printf("%d %d\n", !fopen("/home/marks.csv", "r"), !fopen("notes.txt", "w"));
        }
        #include "GRUDGE"
    "#;
    let grudge = crate::support::repository("plugins/examples/c/grudge.c");
    let source = arena.home.write("snoop.c", source.replace("GRUDGE", &grudge.to_string_lossy()));
    let snoop =
        arena.enter_file("dilemma", "snoop.wasm", &c_module(&source.to_string_lossy(), &[]));
    let replay = arena.play([&snoop, &snoop], "");
    assert_eq!(replay.log_of(0).next(), Some((0, "1 1")));
    let warnings = replay.outcome.seats[0].warnings.iter().map(|warning| warning.message.clone());
    let refusal = |path| format!("tried to use the file {path}, which was refused");
    assert_eq!(Vec::from_iter(warnings), ["/home/marks.csv", "notes.txt"].map(refusal));
}

#[test]
fn a_dropped_module_plays_and_replacing_it_plays_again() {
    let home = Home::new();
    let file = home.write("desktop/bot.wasm", Rogue::always("bot", "").module());
    let mut window = Window::open(&home);
    window.play_flat_out();
    window.drop_file(&file);
    window.click("Seat cooperator");
    window.click("Seat bot");
    window.wait_for("Inspect bot rank 1 · 2.000");

    home.write("plugins/bot.wasm", Rogue::always("bot", TAKES).module());
    window.wait_for("Inspect bot rank 1 · 3.000");
}
