//! `agon inspect`.

use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_workbench::diagram::{Graph, Layout, flaws};
use agon_workbench::trace::SeatTrace;
use serde_json::{Value, json};

use super::{MATCHES, TURRET};
use crate::support::Home;
use crate::support::plugins::rogue;

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("it is a list")
}

#[test]
fn every_role_of_every_game_shows_what_it_saw_and_answered() {
    assert_eq!(MATCHES.len(), catalog().built_in().len());
    let home = Home::new();
    for (game, field) in MATCHES {
        home.json(&format!("match {game} --seed 1 --replay it.agon"));
        for seat in [1, 2] {
            let turn = home.json(&format!("inspect it.agon --turn 7 --seat {seat}"));
            let call = &turn["calls"][0];
            assert_eq!(call["answer"], "action", "{game}: {turn}");
            assert!(call["observation"].is_object() && !call["action"].is_null(), "{turn}");
        }
        let text = home.run("inspect it.agon --turn 7").stdout;
        assert!(text.contains(&format!("\n  {field}:")) && text.contains("\nanswered:"), "{text}");
    }
}

#[test]
fn the_messages_are_those_that_crossed_even_with_no_debug_output() {
    let home = Home::new();
    let settings = "--set games=1 --set rounds=3 --set spread=0";
    home.json(&format!("match dilemma tit-for-tat defector {settings} --replay it.agon"));
    let mut replay = replay_file::open(catalog(), &home.path("it.agon")).unwrap();
    replay.notes.clear();
    replay_file::save(&home.path("it.agon"), &replay).unwrap();

    let last = json!({"mine": "Give", "theirs": "Take"});
    let observation = json!({"game": 1, "round": 2, "last": last});
    let call = json!({"turn": 2, "observation": observation, "answer": "action", "action": "Take"});
    assert_eq!(home.json("inspect it.agon --turn 2")["calls"], json!([call]));
    let at_the_end = home.json("inspect it.agon --turn 3");
    assert_eq!(at_the_end["calls"][1]["answer"], "notice");
    assert_eq!(at_the_end["calls"][1]["observation"]["round"], 4);
    assert!(home.run("inspect it.agon").stdout.contains("holds no debug output"));

    home.run("inspect it.agon --turn 4").assert_fails(1, &["no round 4", "1 to 3"]);
    home.run("inspect it.agon --seat 3").assert_fails(1, &["no seat 3"]);
    home.run("inspect it.agon --diagram a.svg").assert_fails(1, &["no debug output"]);
}

#[test]
fn a_seat_that_failed_shows_the_observation_that_it_failed_on() {
    let home = Home::new();
    home.write("plugins/rogue.so", rogue("MISDEED=segfaults"));
    home.json("match dilemma rogue bully --replay it.agon");
    let call = &home.json("inspect it.agon --turn 3")["calls"][0];
    assert_eq!((&call["answer"], &call["observation"]["round"]), (&json!("failed"), &json!(3)));
}

#[test]
fn a_map_in_the_dark_is_drawn_as_the_hero_was_told_it() {
    let home = Home::new();
    home.json("match pyramid explorer mummy --set games=1 --set seconds=1 --set darkness=3 --replay it.agon");
    let signs = |seat: u8| {
        let turn = home.json(&format!("inspect it.agon --turn 1 --seat {seat}"));
        let map = turn["calls"][0]["observation"]["map"].to_string();
        ['#', '.', '?'].map(|sign| map.contains(sign))
    };
    assert_eq!([signs(1), signs(2)], [[true, true, true], [true, true, false]]);
}

#[test]
fn totals_give_the_time_in_states_and_the_rules_that_never_fired() {
    let home = Home::new();
    home.write("plugins/turret.rules", TURRET);
    let settings = "--set rounds=1 --set turn-limit=150 --seed 1";
    let played = home.json(&format!("match tanks strategist turret {settings} --replay it.agon"));

    let totals = home.json("inspect it.agon");
    let states = list(&totals["machines"][0]["states"]);
    let turns_at = |depth: u64| -> u64 {
        let at_depth = states.iter().filter(|state| state["depth"] == depth);
        at_depth.map(|state| state["turns"].as_u64().unwrap()).sum()
    };
    assert_eq!((states.len(), turns_at(0)), (7, played["turns"].as_u64().unwrap()));
    assert_eq!(
        (&states[2]["name"], &states[2]["turns"]),
        (&json!("Fighting"), &json!(turns_at(1)))
    );
    assert!(list(&totals["watches"]).iter().any(|watch| watch["name"] == "distance"), "{totals}");

    let totals = home.json("inspect it.agon --seat 2");
    let fired: Vec<_> = list(&totals["rules"]).iter().map(|rule| rule["fired"] != 0).collect();
    assert_eq!(fired, [true, true, true, true, false]);
    assert_eq!(totals["rules"][4]["passes"], played["turns"]);
    assert!(home.run("inspect it.agon --seat 2").stdout.contains("Never fired: R5\n"));
}

#[test]
fn nothing_overlaps_in_the_bundled_machines_and_they_are_saved_with_no_display() {
    let home = Home::new();
    let pyramid = "--set games=1 --set seconds=1";
    for (game, seat) in [
        ("tanks strategist walls --set rounds=1 --set turn-limit=100".to_owned(), 0),
        (format!("pyramid explorer zombie {pyramid}"), 1),
        (format!("pyramid explorer ghoul {pyramid}"), 1),
        (format!("pyramid explorer mummy {pyramid}"), 1),
    ] {
        home.json(&format!("match {game} --replay it.agon"));
        let replay = replay_file::open(catalog(), &home.path("it.agon")).unwrap();
        let machine = &SeatTrace::of(&replay, seat).machines[0];
        let graph = Graph::read(machine.diagram_at(&replay, 1).unwrap()).unwrap();
        assert_eq!(flaws(&graph, &Layout::of(&graph).unwrap()), Vec::<String>::new(), "{game}");
    }

    for (file, start) in [("a.svg", &b"<svg "[..]), ("a.PNG", b"\x89PNG"), ("a.dot", b"digraph ")] {
        let saved = home.json(&format!("inspect it.agon --seat 2 --diagram {file}"));
        assert_eq!(saved["machine"], "mummy 1");
        assert!(std::fs::read(home.path(file)).unwrap().starts_with(start), "{file}");
    }
    home.run("inspect it.agon --seat 2 --diagram a.gif").assert_fails(1, &["a.gif", ".svg"]);
    home.run("inspect it.agon --diagram a.svg").assert_fails(1, &["has no state machine"]);
    home.run("inspect it.agon --seat 2 --diagram a.svg --machine mumy")
        .assert_fails(1, &["unknown state machine `mumy`", "`mummy "]);
}
