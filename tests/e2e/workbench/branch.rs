//! `agon branch`.

use crate::support::Home;
use crate::support::plugins::rogue;

#[test]
fn the_same_agents_fed_their_past_finish_the_same_match() {
    let home = Home::new();
    for line in [
        "dilemma gradual joss --set noise=0.1 --set games=3",
        "tanks crazy tracker walls --set rounds=1 --set sentries=1",
        "pyramid runner mummy --set games=1",
        "dungeon random brawler turtle --set games=1",
        "comprpg guardian random",
    ] {
        let original = home.json(&format!("match {line} --seed 4 --replay a.agon"));
        let turn = original["turns"].as_u64().unwrap() / 2;
        let branched = home.json(&format!("branch a.agon --turn {turn}"));
        assert_eq!(branched["digest"], original["digest"], "{line}");
    }
}

#[test]
fn a_newcomer_plays_on_and_knows_what_happened_before() {
    let home = Home::new();
    home.json("match dilemma cooperator alternator --set noise=0 --seed 1 --replay a.agon");
    // The alternator gives in round 11, so only an agent that was fed round 10 or earlier takes in 12.
    let branched = home.json("branch a.agon --turn 11 --seat 1=grudger --replay b.agon");
    assert!(branched["first_difference"] == 12 && branched["seats"][0]["agent"] == "grudger");
    assert_eq!(home.json("replay b.agon --verify")["digest"], branched["digest"]);

    home.run("branch a.agon --turn 9999").assert_fails(1, &["no round 9999"]);
    home.run("branch a.agon --turn 3 --seat 3=joss").assert_fails(1, &["no seat 3"]);
    home.run("branch a.agon --turn 3 --seat 0=joss").assert_fails(2, &["a seat from 1"]);
}

#[test]
fn faults_stay_on_their_own_side_of_the_branch() {
    let home = Home::new();
    let plugin = home.write("plugins/rogue.so", rogue("MISDEED=aborts"));
    let original = home.json("match dilemma rogue joss --seed 1 --replay a.agon");
    let (turns, fault) = (&original["turns"], &original["seats"][0]["fault"]);
    let repeated = home.json(&format!("branch a.agon --turn {turns}"));
    assert!(repeated["digest"] == original["digest"] && repeated["seats"][0]["fault"] == *fault);

    home.json("match dilemma bully joss --seed 1 --replay b.agon");
    let fed = home.json("branch b.agon --turn 9 --seat 1=rogue");
    assert!(fed["first_difference"] == 10 && fed["seats"][0]["fault"]["turn"] == 10, "{fed}");
    assert!(fed["seats"][0]["fault"]["message"].to_string().contains("while being fed round 3"));

    std::fs::write(&plugin, rogue("")).unwrap();
    let mended = home.run("branch a.agon --turn 2 --json");
    assert!(mended.stderr.contains("rogue plays on with today's build"), "{mended:?}");
    assert!(mended.json()["seats"][0]["fault"].is_null());
    std::fs::remove_file(plugin).unwrap();
    home.run("branch a.agon --turn 2").assert_fails(1, &["give seat 1 to another agent"]);
}
