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

#[test]
fn each_opponent_has_a_row_and_the_worst_loss_is_saved() {
    let home = Home::new();
    let line = "compare dilemma cooperator grudger --against tit-for-tat --against alternator \
                --against defector --seed 1";
    let result = home.json(line);
    let rows = result["by_opponent"].as_array().unwrap();
    let names: Vec<_> = rows.iter().map(|row| &row["opponent"]).collect();
    assert_eq!(names, ["alternator", "defector", "tit-for-tat"]);
    assert!(rows[1]["a"]["lost"] == 16 && rows[2]["a"]["drawn"] == 16, "{result}");
    assert!(rows[1]["a"]["score"].as_f64() < rows[1]["b"]["score"].as_f64());
    assert!(rows[2]["worst_loss"].is_null());

    let worst = &result["worst_loss"];
    let replay = home.json(&format!("replay {} --verify", worst["replay"].as_str().unwrap()));
    let seat = worst["seat"].as_u64().unwrap() as usize - 1;
    assert!(worst["opponent"] == "defector" && replay["seats"][1 - seat]["agent"] == "defector");
    assert_eq!(
        [&replay["seed"], &replay["seats"][seat]["score"]],
        [&worst["seed"], &worst["score"]]
    );

    let output = home.run(&format!("{line} --worst-loss worst.agon"));
    assert!(output.stdout.contains("To watch it: agon replay worst.agon"), "{output:?}");
    assert_eq!(home.json("replay worst.agon --verify")["digest"], replay["digest"]);
    assert!(home.json("compare dilemma defector cooperator")["worst_loss"].is_null());
}

#[test]
fn in_a_melee_an_opponents_row_counts_who_outranked_whom() {
    let home = Home::new();
    let line =
        "compare dungeon random oracle --against turtle --against brawler --seats 3 --seed 1";
    let result = home.json(line);
    let turtle = &result["by_opponent"][0];
    let count = |agent: &str, outcome: &str| turtle[agent][outcome].as_u64().unwrap();
    assert!(turtle["opponent"] == "turtle" && count("a", "lost") > count("b", "lost"), "{result}");
    let meetings = count("a", "won") + count("a", "drawn") + count("a", "lost");
    assert_eq!(Some(meetings), result["seeds"].as_u64().map(|seeds| seeds * 3));
}

#[test]
fn the_oracle_is_better_than_the_turtle_at_one_table_with_two_others() {
    let home = Home::new();
    let others = "--against brawler --against scholar --together --seed 1 --set games=5";
    let result = home.json(&format!("compare dungeon oracle turtle {others}"));
    assert_eq!(result["verdict"], "better", "{result}");
    assert_eq!(result["matches"].as_u64(), result["seeds"].as_u64().map(|seeds| seeds * 4));
    let rows = result["by_opponent"].as_array().unwrap();
    let turtle = rows.iter().find(|row| row["opponent"] == "turtle").unwrap();
    let [in_row, in_all] = [&turtle["a"]["opponent_score"], &result["agents"][1]["score"]];
    assert!((in_row.as_f64().unwrap() - in_all.as_f64().unwrap()).abs() < 1e-9, "{result}");

    let too_many = home.run("compare dilemma joss bully --against random --together");
    too_many.assert_fails(1, &["has 2 seats, not 3"]);
}
