//! Teams: in matches, in team files, in tournaments and in classes.

use agon_engine::replay_file;
use serde_json::{Value, json};

use super::TURRET;
use crate::support::modules::{c_module, has_clang};
use crate::support::plugins::c_plugin;
use crate::support::{Home, python_with, repository};

const TEAMMATE: &str = "tests/plugins/c/teammate.c";
const SHORT: &str = "--set rounds=1 --set turn-limit=60 --seed 1";
/// Only the droid in seat 2 shoots, and only if it is told where seat 3 is.
const DUCK_HUNT: &str = "--set rounds=1 --set starts=100,100/400,100/400,400 --seed 1";

fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().expect("it is a list").iter().map(|item| item[key].clone()).collect()
}

/// A file that `docs/teams.md` gives whole.
fn example(name: &str) -> String {
    let page = std::fs::read_to_string(repository("docs/teams.md")).expect("the page is there");
    let (_, block) = page.split_once(&format!("`{name}`:\n\n```")).expect("it names the file");
    block.lines().skip(1).take_while(|line| *line != "```").collect::<Vec<_>>().join("\n") + "\n"
}

#[track_caller]
fn assert_droid_kills_the_duck(home: &Home, team: &str) {
    let played = home.json(&format!("match tanks {team} sitting-duck {DUCK_HUNT}"));
    assert_eq!(each(&played["seats"], "warnings"), [json!([]), json!([]), json!([])], "{team}");
    // 50 for the death and 10 for the win, and for the droid 100 of damage and 20 for the kill.
    assert_eq!(each(&played["seats"], "score"), [60.0, 180.0, 0.0], "{team}: {played}");
}

#[test]
fn a_team_has_one_score_and_one_rank_and_its_replay_verifies() {
    let home = Home::new();
    home.write("plugins/mine.rules", TURRET);
    let line = "match tanks squad mine+sitting-duck fire --set rounds=1 --set sentries=1 --seed 1";
    let played = home.json(&format!("{line} --replay teams.agon"));
    let (seats, teams) = (&played["seats"], &played["teams"]);
    assert_eq!(each(teams, "name"), ["squad", "mine+sitting-duck"]);
    assert_eq!(each(teams, "seats"), [json!([1, 2, 3]), json!([4, 5])]);
    assert_eq!(json!(each(seats, "team")), json!([0, 0, 0, 1, 1, null, null]));
    assert_eq!(each(seats, "rank")[..3], [1, 1, 1]);
    let sum = |values: Vec<Value>| values.iter().map(|value| value.as_f64().unwrap()).sum::<f64>();
    let score = teams[0]["score"].as_f64().unwrap();
    assert!((sum(each(seats, "score")[..3].to_vec()) - score).abs() < 1e-9);
    let parts = teams[0]["parts"].as_object().unwrap().values().cloned().collect();
    assert!((sum(parts) - score).abs() < 1e-9);
    assert_eq!(
        (&teams[0]["rates"]["firsts"], &teams[0]["rounds"][0]["result"]),
        (&json!(1.0), &json!("won"))
    );

    assert_eq!(home.json("replay teams.agon --verify")["digest"], played["digest"]);
    let printed = home.run("replay teams.agon --verify").stdout;
    assert!(printed.contains("1-3  squad") && printed.contains("squad (1-3)"), "{printed}");
    let branched = home.json("branch teams.agon --turn 50");
    assert_eq!(
        (&branched["digest"], &branched["teams"][1]["name"]),
        (&played["digest"], &teams[1]["name"])
    );
    home.run("branch teams.agon --turn 50 --seat 3=walls")
        .assert_fails(1, &["only one of them has tank=droid"]);
    home.run("branch teams.agon --turn 50 --seat 1=squad").assert_fails(1, &["squad is a team"]);
}

#[test]
fn a_member_with_a_fault_puts_its_team_last_while_the_others_fight_on() {
    let home = Home::new();
    home.write("quitter.so", c_plugin(TEAMMATE, &["-DCRASHES", "-lm"]));
    let sides = "champion+quitter.so sitting-duck --set rounds=1 --seed 1";
    let played = home.json(&format!("match tanks {sides}"));
    assert_eq!(each(&played["seats"], "rank"), [2, 2, 1]);
    assert_eq!(played["teams"][0]["fault"]["kind"], "crash");
    assert!(played["teams"][0]["score"].as_f64() > Some(100.0), "{played}");
    let table = home.json(&format!("tournament tanks {sides}"));
    assert_eq!(table["standings"][0]["agent"], "sitting-duck");
}

#[test]
fn a_droid_shoots_where_a_leader_in_another_language_says() {
    let home = Home::new();
    home.write("spotter.so", c_plugin(TEAMMATE, &["-DSPOTTER", "-lm"]));
    home.write("gunner.so", c_plugin(TEAMMATE, &["-DGUNNER", "-xc++", "-lm"]));
    assert_droid_kills_the_duck(&home, "spotter.so+gunner.so");
    let apart = home.json(&format!("match tanks spotter.so+fire gunner.so {SHORT} --log"));
    assert_eq!(apart["seats"][2]["rates"]["shots"], 0.0, "an enemy hears nothing");
    assert_eq!(apart["seats"][0]["log"][0]["text"], "energy 200, last tank gunner");
    assert_eq!(apart["seats"][2]["log"][0]["text"], "energy 120, last tank gunner");
    if has_clang() {
        home.write("spotter.wasm", c_module(TEAMMATE, &["-DSPOTTER"]));
        home.write("gunner.wasm", c_module(TEAMMATE, &["-DGUNNER"]));
        assert_droid_kills_the_duck(&home, "spotter.wasm+gunner.wasm");
        assert_droid_kills_the_duck(&home, "spotter.so+gunner.wasm");
    }
}

#[test]
fn the_examples_in_the_manual_play() {
    let home = Home::new();
    if python_with("struct").is_none() {
        return;
    }
    for file in ["spotter.py", "gunner.py", "snipers.team"] {
        home.write(&format!("team/{file}"), example(file));
    }
    let source = home.write("gunner.c", example("gunner.c"));
    home.write("gunner.so", c_plugin(source.to_str().unwrap(), &["-lm"]));
    assert_droid_kills_the_duck(&home, "team/spotter.py+team/gunner.py");
    assert_droid_kills_the_duck(&home, "team/spotter.py+gunner.so");
    let played = home.json(&format!("match tanks team walls {SHORT}"));
    assert_eq!(each(&played["seats"], "agent"), ["spotter", "gunner", "gunner", "walls"]);
}

#[test]
fn a_team_that_cannot_play_is_refused_with_the_reason() {
    let home = Home::new();
    let eleven = ["walls"; 11];
    home.write("large.team", format!("team.members={}", eleven.join(",")));
    home.write("lost.team", "team.members=walls,pkg.Walls");
    home.write("mixed.team", "team.members=walls,grudger");
    home.write("empty.team", "# team.members=walls");
    home.write("odd.team", "\nteam.members=wingman@tank=boat");
    home.write("huge.team", "#".repeat(70_000));
    for (team, words) in [
        (&*eleven.join("+"), "11 members, and `team-size` allows 1 to 10"),
        ("walls+wals", "wals"),
        ("walls+walls --set team-size=1", "2 members, and `team-size` allows 1 to 1"),
        ("large.team", "large.team: it has 11 members"),
        ("lost.team", "lost.team: its member `pkg.Walls` is no agent"),
        ("mixed.team", "grudger plays dilemma, not tanks"),
        ("empty.team", "it needs a line such as `team.members="),
        ("odd.team", "`tank` must be one of normal, droid"),
        ("huge.team", "64 KiB"),
    ] {
        home.run(&format!("match tanks fire {team}")).assert_fails(1, &[words]);
    }
    home.run("match tanks squad").assert_fails(1, &["takes 2 to 16 agents, not 1"]);
    home.run("match dilemma grudger+grudger defector").assert_fails(1, &["grudger+grudger"]);
}

#[test]
fn a_team_file_in_a_plugin_folder_takes_the_nearest_members_and_enters_for_them() {
    let home = Home::new();
    home.write("plugins/a/turret.rules", "R: IF FACT GUN_READY THEN CALL STOP");
    home.write("plugins/b/turret.rules", TURRET);
    home.write(
        "plugins/b/pair.team",
        "#Team\r\nteam.members=turret, \\\r\n  sample.SpinBot*\r\nteam.description=Caf\\u00e9",
    );
    home.write("plugins/lost.team", "team.members=nobody");
    // The second scan remembers what the first found.
    for _ in 0..2 {
        let listed = home.json("list tanks");
        let team = listed["agents"]
            .as_array()
            .unwrap()
            .iter()
            .find(|agent| agent["name"] == "pair")
            .unwrap();
        assert_eq!(team["members"], json!(["b/turret.rules:turret", "spin-bot"]));
        assert_eq!((&team["description"], &team["runtime"]), (&json!("Café"), &json!("team")));
        assert_eq!(each(&listed["rejected"], "file"), ["lost.team"]);
    }
    let table =
        home.json(&format!("tournament tanks --format single-elimination --best-of 1 {SHORT}"));
    let entered = each(&table["standings"], "agent");
    let has = |name: &str| entered.contains(&json!(name));
    assert!(has("pair") && has("a/turret.rules:turret") && has("spin-bot"), "{entered:?}");
    assert!(!has("b/turret.rules:turret") && !has("squad") && !has("wingman"), "{entered:?}");
}

#[test]
fn a_team_is_one_row_in_every_format_and_is_kept_in_the_store() {
    let home = Home::new();
    let rules = home.write("mine.rules", TURRET);
    let entrants = "squad mine.rules+fire walls+crazy+tracker sitting-duck";
    let formats = [
        "round-robin",
        "round-robin --seats 4",
        "swiss",
        "single-elimination",
        "double-elimination",
        "groups",
    ];
    for format in formats {
        let table = home.json(&format!("tournament tanks {entrants} --format {format} {SHORT}"));
        let mut rows = each(&table["standings"], "agent");
        rows.sort_by_key(Value::to_string);
        assert_eq!(
            rows,
            ["mine.rules+fire", "sitting-duck", "squad", "walls+crazy+tracker"],
            "{format}"
        );
    }
    let line = "tournament tanks squad sitting-duck+sitting-duck mine.rules+fire --format gauntlet";
    home.json(&format!("{line} --set rounds=1 --seed 1"));
    std::fs::remove_file(rules).unwrap();
    let store = agon_tournament::store::Store::of(&home.engine()).unwrap();
    for result in &store.table(7).unwrap().results {
        let replay = store.replay(7, result.fixture.number).unwrap();
        assert_eq!((result.outcome.seats.len(), replay.outcome.seats.len()), (2, 5));
        assert_eq!(result.winner(), Some(0), "squad wins from either side");
        assert_eq!(home.json(&format!("rematch 7 {}", result.fixture.number))["same"], true);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux runs a class of libraries")]
fn a_student_enters_with_a_team_of_their_own_agents_and_stays_unnamed() {
    let home = Home::new();
    let [spotter, gunner] =
        ["-DSPOTTER", "-DGUNNER"].map(|part| c_plugin(TEAMMATE, &[part, "-lm"]));
    for student in ["alice", "bruno"] {
        home.write(&format!("class/{student}/spotter.so"), &spotter);
        home.write(&format!("class/{student}/gunner.so"), &gunner);
    }
    home.write("class/alice/alices.team", "team.members=spotter,gunner");
    home.write("class/bruno/borrowed.team", "team.members=spotter,champion");
    let class = "tournament tanks --class class --set rounds=1 --set turn-limit=200 --seed 1";
    assert_eq!(each(&home.json(class)["standings"], "agent").len(), 2);
    let engine = home.engine();
    let store = agon_tournament::store::Store::of(&engine).unwrap();
    let notes = store.spec(1).unwrap().students[1].notes.join(" ");
    assert!(notes.contains("the team borrowed cannot play: its member `champion`"), "{notes}");
    let again =
        agon_tournament::rematch(&engine, 1, 1, &agon_base::Cancel::never()).unwrap().replay;
    assert_eq!((again.spec.seats.len(), &*again.spec.teams[0].label), (3, "alice"));
    assert_eq!(again.log_of(1).next().unwrap().1, "energy 200, last tank gunner (3)");
    assert_eq!(again.log_of(0).next().unwrap().1, "energy 120, last tank #2");

    home.json("export 1 --to public --anonymous --replays");
    for file in std::fs::read_dir(home.path("public/replays")).unwrap() {
        let replay = replay_file::open(engine.catalog(), &file.unwrap().path()).unwrap();
        agon_referee::verify(&engine.catalog().rules_of(&replay.spec).unwrap(), &replay).unwrap();
        let spec = serde_json::to_string(&replay.spec).unwrap();
        assert!(
            ["alice", "bruno", "spotter", "gunner"].iter().all(|name| !spec.contains(name)),
            "{spec}"
        );
    }
    let cards = std::fs::read_to_string(home.path("public/cards.csv")).unwrap();
    assert_eq!(cards.lines().count(), 1 + 2 * store.table(1).unwrap().results.len());

    home.json(&format!("{class} --set team-size=0"));
    assert_eq!(store.replay(2, 1).unwrap().spec.seats.len(), 2);
}

#[test]
fn the_workbench_judges_a_team_by_its_whole_score() {
    let home = Home::new();
    home.write("idle.team", "team.members=sitting-duck,sitting-duck");
    home.write("armed.team", "team.members=sitting-duck,champion");
    assert_eq!(home.run("check armed.team").status, Some(0));
    let line = "compare tanks armed.team idle.team --against fire+fire --set rounds=1 --seed 1";
    let compared = home.run(&format!("{line} --max-seeds 4 --json")).json();
    assert!(compared["agents"][0]["score"].as_f64() > Some(300.0), "{compared}");

    let dev = "dev armed.team --once --against fire --set rounds=1 --set turn-limit=50";
    home.json(dev);
    home.write("armed.team", "team.members=fire,champion");
    assert_eq!(home.json(dev)["agents"][0]["previous"], "armed.v1");
}
