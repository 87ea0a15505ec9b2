//! `agon compare` on real agents. The test's error rates are checked beside it, by simulation.

use crate::support::Home;
use crate::support::plugins::rogue;

#[test]
fn head_to_head_and_a_panel_can_disagree() {
    let home = Home::new();
    let duel = home.json("compare dilemma defector tit-for-tat --seed 1");
    assert!(duel["verdict"] == "better" && duel["matches"] == 16, "{duel}");
    assert!(duel["interval"][0].as_f64() > Some(0.5));
    let output = home.run("compare dilemma defector tit-for-tat --against grudger --seed 1");
    assert!(output.stdout.starts_with("defector is worse than tit-for-tat"), "{output:?}");
    assert!(output.stdout.contains("95% interval"));
}

#[test]
fn the_job_count_changes_nothing_and_running_out_of_seeds_is_too_close() {
    let home = Home::new();
    let line = "compare dilemma random alternator --seed 3 --max-seeds 12";
    let alone = home.json(&format!("{line} --jobs 1"));
    assert_eq!(alone, home.json(&format!("{line} --jobs 5")));
    assert!(alone["verdict"] == "too-close" && alone["settled"] == false && alone["seeds"] == 12);
}

#[test]
fn builds_that_play_identically_are_named_as_such() {
    let home = Home::new();
    home.write("one.so", rogue(""));
    home.write("other.so", rogue("MISDEED=asks_for_user"));
    let same = home.json("compare dilemma one.so one.so");
    assert!(same["verdict"] == "identical" && same["matches"] == 0, "{same}");
    for whom in ["", "--against joss"] {
        let alike = home.json(&format!("compare dilemma one.so other.so {whom}"));
        assert!(alike["verdict"] == "identical" && alike["seeds"] == 30, "{alike}");
    }
}

#[test]
fn a_fault_loses_its_seed_whatever_the_score() {
    let home = Home::new();
    home.write("crashes.so", rogue("MISDEED=aborts PLAY=1 FROM=20"));
    let result = home.json("compare dilemma crashes.so cooperator");
    assert!(result["verdict"] == "worse" && result["agents"][0]["faults"] == 16, "{result}");
}

#[test]
fn agents_of_a_role_that_cannot_meet_itself_face_a_panel() {
    let home = Home::new();
    let result = home.json("compare pyramid runner explorer --max-seeds 1 --set games=1");
    assert!(result["opponents"].as_array().unwrap().contains(&"mummy".into()), "{result}");
    home.run("compare pyramid runner mummy").assert_fails(1, &["`hero`", "`guardians`"]);
    home.run("compare pyramid runner explorer --against runner").assert_fails(1, &["cannot meet"]);
    home.run("compare dilemma jos bully").assert_fails(1, &["nearest: `joss`"]);
}

#[test]
fn in_a_melee_each_takes_every_seat_among_the_same_opponents() {
    let home = Home::new();
    let result = home.json("compare dungeon turtle random --against brawler --seats 4 --seed 1");
    assert_eq!(result["verdict"], "better", "{result}");
    assert_eq!(result["matches"].as_u64(), result["seeds"].as_u64().map(|seeds| seeds * 8));
    home.run("compare dungeon turtle random --seats 1").assert_fails(1, &["2 to 8 seats, not 1"]);
    home.run("compare dilemma joss bully --seats 3").assert_fails(1, &["has 2 seats, not 3"]);
}
