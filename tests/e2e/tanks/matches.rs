//! Sandboxed matches, with sentries and with rule files.

use super::TURRET;
use crate::support::Home;

#[test]
fn all_fourteen_tanks_and_two_sentries_play_a_match_that_verifies() {
    let home = Home::new();
    let listed = home.json("list tanks");
    let names: Vec<_> = listed["agents"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].as_str().unwrap())
        .collect();
    assert_eq!(names.len(), 14);
    let settings = "--set rounds=1 --set sentries=2 --seed 1 --replay all.agon";
    let played = home.json(&format!("match tanks {} {settings}", names.join(" ")));
    let seats = played["seats"].as_array().unwrap();
    assert_eq!(seats.len(), 16);
    assert!(
        seats
            .iter()
            .all(|seat| seat["fault"].is_null() && seat["warnings"] == serde_json::json!([])),
        "{played}"
    );
    assert!(seats[14..].iter().all(|seat| seat["score"] == 0.0));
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
