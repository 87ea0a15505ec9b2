//! Sandboxed matches, with sentries and with rule files.

use super::TURRET;
use crate::support::Home;
use crate::support::plugins::c_plugin;

#[test]
fn all_fifteen_tanks_and_two_sentries_play_a_match_that_verifies() {
    let home = Home::new();
    let listed = home.json("list tanks");
    let names: Vec<_> = listed["agents"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["members"].is_null())
        .map(|it| it["name"].as_str().unwrap())
        .collect();
    assert_eq!(names.len(), 15);
    let settings = "--set rounds=1 --set sentries=2 --seed 1 --replay all.agon";
    let played = home.json(&format!("match tanks {} {settings}", names.join(" ")));
    let seats = played["seats"].as_array().unwrap();
    assert_eq!(seats.len(), 17);
    assert!(
        seats
            .iter()
            .all(|seat| seat["fault"].is_null() && seat["warnings"] == serde_json::json!([])),
        "{played}"
    );
    assert!(seats[15..].iter().all(|seat| seat["score"] == 0.0));
    assert_eq!(home.json("replay all.agon --verify")["digest"], played["digest"]);
}

#[test]
fn a_rule_file_plays_the_same_however_it_was_saved() {
    let home = Home::new();
    home.write("plugins/clean.rules", TURRET);
    let pasted: String =
        TURRET.lines().map(|line| format!("• {}\r\n\r\n", line.to_lowercase())).collect();
    let pasted = format!("\u{feff}{}", pasted.replace(" then", "\r\n\u{a0}then"));
    home.write(
        "plugins/pasted/rule.txt",
        pasted.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let [clean, pasted] = ["clean", "pasted"].map(|name| {
        let played = home.json(&format!("match tanks {name} sitting-duck --set rounds=1 --seed 1"));
        (played["turns"].clone(), played["seats"][0]["score"].as_f64().unwrap().round())
    });
    assert_eq!(clean, pasted);
    assert_eq!(clean.1, 180.0, "the win, 100 of damage and the bonus for the kill");
}

#[test]
fn a_typo_is_listed_with_its_place_and_a_fact_that_nothing_sets_is_a_warning() {
    let home = Home::new();
    home.write("plugins/typo.rules", TURRET.replace("CALL SHOT", "CALL SHOOT"));
    home.write("plugins/unset.rules", TURRET.replace("GUN_FOCUS", "GUN_FOCSU"));
    let reason = &home.json("list tanks")["rejected"][0]["reason"];
    assert_eq!(reason, "line 4, column 33: unknown action `SHOOT`; did you mean `SHOT`?");
    let checked = home.run("check plugins/unset.rules");
    assert_eq!(checked.status, Some(0));
    assert!(checked.stdout.contains("line 4, column 13: nothing ever sets"), "{checked:?}");
}

#[test]
fn a_rule_file_is_listed_with_its_own_opening_comment() {
    let home = Home::new();
    home.write("plugins/plain.rules", TURRET);
    home.write("plugins/told.rules", format!("\n####\n# Stands and shoots.\n# More.\n{TURRET}"));
    let listed = home.json("list tanks");
    let description = |name: &str| {
        let agent = listed["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == name);
        agent.unwrap()["description"].clone()
    };
    assert_eq!(["plain", "told"].map(description), ["A .rules file", "Stands and shoots."]);
}

#[test]
fn a_fault_names_the_turn_that_the_tank_saw_as_well_as_the_match_s() {
    let home = Home::new();
    home.write("plugins/stumbler.so", c_plugin("tests/plugins/c/stumbler.c", &[]));
    let played =
        home.json("match tanks stumbler sitting-duck --set turn-limit=100 --replay a.agon");
    let fault = &played["seats"][0]["fault"];
    let start = "stumbler (seat 1) failed in turn 151, having seen turn 50 of round 2: it aborted";
    assert!(fault["message"].as_str().unwrap().starts_with(start), "{fault}");
    assert_eq!(fault["turn"], 151);
    assert_eq!(&home.json("branch a.agon --turn 155")["seats"][0]["fault"], fault);
}

#[test]
fn chosen_starts_change_the_match_and_bad_ones_are_refused() {
    let home = Home::new();
    let line = "match tanks walls fire --set rounds=1 --set turn-limit=30 --seed 1";
    let digest = |starts: &str| home.json(&format!("{line} {starts}"))["digest"].take();
    assert_eq!(digest("--set starts=random"), digest(""));
    assert_ne!(digest("--set starts=100,100,90 --replay a.agon"), digest(""));
    assert_eq!(home.json("replay a.agon --verify")["verified"], true);
    for command in [line, "tournament tanks walls fire"] {
        home.run(&format!("{command} --set starts=random/900,100"))
            .assert_fails(1, &["`starts` puts seat 2 at 900,100", "18 to 782"]);
    }
}
