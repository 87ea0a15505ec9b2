//! `agon reopen`.

use std::process::{Command, Stdio};

use crate::support::plugins::{c_plugin, rogue, rust_agents};
use crate::support::{BINARY, Home};

fn crashed_match() -> Home {
    let home = Home::new();
    let flags = ["-g", "-DMISDEED=segfaults", "-DFROM=7"];
    home.write("plugins/rogue.so", c_plugin("tests/plugins/c/rogue.c", &flags));
    home.json("match dilemma joss rogue --seed 1 --replay a.agon");
    home
}

#[test]
fn a_crash_comes_again_in_the_same_turn_and_only_when_unconfined() {
    let home = crashed_match();
    home.run("reopen a.agon plugins/rogue.so").assert_fails(1, &["no sandbox", "--unconfined"]);

    let output = home.run("reopen a.agon plugins/rogue.so --unconfined --json");
    assert!(output.stderr.contains("runs unconfined"), "{output:?}");
    let report = output.json();
    assert!(report["turn"] == 7 && report["failure"].to_string().contains("SIGSEGV"), "{report}");

    home.write("mended.so", rogue("PLAY=1"));
    let report = home.json("reopen a.agon mended.so --unconfined");
    assert!(
        report["turn"] == 7 && report["failure"].is_null() && report["first_other_answer"] == 1
    );
    home.run("reopen a.agon gone.so --unconfined").assert_fails(1, &["gone.so", "no such file"]);
    home.run("reopen a.agon mended.so --unconfined --seat 3").assert_fails(1, &["1 to 2"]);
}

#[test]
fn a_panic_comes_again_under_the_recorded_parameters() {
    let home = Home::new();
    home.write("plugins/rust.so", rust_agents());
    home.json("match dilemma rascal@deed=panic joss --replay a.agon");
    let output = home.run("reopen a.agon plugins/rust.so --unconfined");
    assert!(output.stdout.starts_with("It failed in round 3"), "{output:?}");
    assert!(output.stdout.contains("index out of bounds"), "{output:?}");
}

#[test]
fn gdb_stops_at_the_line_that_crashed() {
    if !crate::support::has_tools(&["gdb"]) {
        return;
    }
    let home = crashed_match();
    let mut command = Command::new(BINARY);
    command.args(["reopen", "a.agon", "plugins/rogue.so", "--unconfined", "--gdb"]);
    let output = command.current_dir(home.path("")).stdin(Stdio::null()).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("SIGSEGV") && printed.contains("segfaults () at"), "{output:?}");
}
