//! `agon dev`: builds, errors, versions and what changed.

use rustix::process::Signal;

use super::{TAKES_FROM_FIVE, save_project};
use crate::support::{Home, eventually};

#[test]
fn an_edit_shows_its_scores_and_the_first_turn_that_differs() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let dev = "dev bot --once --against cooperator --set noise=0";
    save_project(&home, "");
    let first = home.json(dev)["agents"][0].take();
    assert!(first["agent"] == "rogue.v1" && first["before"].is_null(), "{first}");

    save_project(&home, TAKES_FROM_FIVE);
    let second = home.json(dev)["agents"][0].take();
    assert!(second["agent"] == "rogue.v2" && second["previous"] == "rogue.v1");
    assert_eq!(second["before"], first["after"]);
    assert!(second["after"].as_f64() > second["before"].as_f64());
    let matches = second["matches"].as_array().unwrap();
    assert!(matches.len() == 4 && matches.iter().all(|it| it["first_difference"] == 5));

    let again = home.run(dev).stdout;
    assert!(
        again.starts_with("rogue.v2 against rogue.v1"),
        "no new build, no new version: {again}"
    );
    assert!(again.contains("seat 1 gives") && again.contains("seat 1 takes"), "{again}");
    let verdict = home.json("compare dilemma rogue.v2 rogue.v1 --against cooperator");
    assert_eq!(verdict["verdict"], "better");
    home.run("compare dilemma rogue.v9 joss").assert_fails(1, &["no version 9", "latest is v2"]);

    save_project(&home, &format!("{TAKES_FROM_FIVE}\nint unused = 7;"));
    assert!(home.run(dev).stdout.contains("Play is the same at every turn of 4 matches"));
}

#[test]
fn a_tank_s_differing_commands_are_spelled_out() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let dev = "dev tank --once --against sitting-duck --set rounds=1";
    assert_eq!(home.run("new tank --game tanks --lang c").status, Some(0));
    home.json(dev);
    let source = std::fs::read_to_string(home.path("tank/agent.c")).unwrap();
    home.write("tank/agent.c", source.replace("turn_right, 2)", "turn_right, 7)"));
    let printed = home.run(dev).stdout;
    assert!(
        printed.contains("turn_right 2.000") && printed.contains("turn_right 7.000"),
        "{printed}"
    );
}

#[test]
fn a_broken_build_is_placed_and_the_last_good_one_keeps_playing() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    save_project(&home, "");
    home.json("dev bot --once");
    let digest = || home.json("match dilemma rogue joss --seed 1")["digest"].take();
    let before = digest();

    save_project(&home, "#define PLAY 1\nint oops = nowhere;");
    let output = home.run("dev bot --once --json");
    output.assert_fails(1, &["agent.c:2:12", "int oops = nowhere;"]);
    assert_eq!(output.json()["diagnostics"][0]["place"]["line"], 2);

    save_project(&home, "#define PLAY 1\n#define ABI 99");
    let output = home.run("dev bot --once");
    assert!(output.status == Some(1) && output.stdout.contains("plugin ABI 99"), "{output:?}");
    assert_eq!(digest(), before);
}

#[test]
fn rustc_errors_are_placed_too() {
    let home = Home::new();
    home.write("bot/Cargo.toml", "[package]\nname = \"bot\"\nedition = \"2024\"\n[workspace]\n");
    home.write("bot/src/lib.rs", "\npub fn f() -> u8 { \"x\" }\n");
    let first = home.run("dev bot --once --json").json()["diagnostics"][0].take();
    assert_eq!(first["message"], "mismatched types");
    assert!(first["place"]["file"] == "src/lib.rs" && first["place"]["line"] == 2, "{first}");

    home.write("bot/src/lib.rs", "");
    home.run("dev bot --once").assert_fails(1, &["cdylib"]);
    home.run("dev plugins --once").assert_fails(1, &["no Cargo.toml and no Makefile"]);
    home.run("dev nowhere").assert_fails(1, &["nowhere: there is no such folder"]);
}

#[test]
fn every_save_is_built_and_an_interrupt_ends_a_build_that_hangs() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let versions = || std::fs::read_to_string(home.path("versions/dilemma/rogue.txt"));
    let reaches = |count| versions().is_ok_and(|list| list.lines().count() == count).then_some(());
    save_project(&home, "");
    let running = home.start(["dev", "bot"]);
    eventually("the first version", || reaches(1));
    save_project(&home, TAKES_FROM_FIVE);
    eventually("the second version", || reaches(2));

    home.write("bot/Makefile", "all:\n\ttouch started; sleep 600\n");
    eventually("the build to start", || home.path("bot/started").exists().then_some(()));
    running.signal(Signal::INT);
    assert_eq!(running.finish().status, Some(0));
}
