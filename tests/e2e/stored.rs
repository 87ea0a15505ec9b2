//! What the first release stored, and the plugins that it built, still work.

use agon_base::RealPath;
use agon_builtin::catalog;
use agon_tournament::store::Store;
use serde_json::Value;

use crate::support::window::Window;
use crate::support::{Home, repository};

/// A home that holds a copy of everything in `tests/stored/v1`, since opening may migrate it.
fn first_release() -> Home {
    let (home, kept) = (Home::new(), repository("tests/stored/v1"));
    for folder in ["", "libraries"] {
        let files = std::fs::read_dir(kept.join(folder)).expect("it is kept").flatten();
        for file in files.filter(|it| it.path().is_file()) {
            let bytes = std::fs::read(file.path()).expect("it is kept");
            home.write(&format!("./{folder}/{}", file.file_name().display()), bytes);
        }
    }
    home
}

/// Later releases may add keys, and change nothing else.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let now = now.get(key).unwrap_or_else(|| panic!("{place} has lost `{key}`"));
                assert_holds(now, then, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{place}[{index}]"));
            }
        }
        // Ratings go through the platform's logarithm, whose last digits may differ.
        (Value::Number(now), Value::Number(then)) => {
            let gap = now.as_f64().zip(then.as_f64()).map(|(now, then)| (now - then).abs());
            assert!(gap < Some(1e-6), "{place}: {now}, and it was {then}");
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_recorded_command_prints_what_it_did() {
    let home = first_release();
    let record = std::fs::read(home.path("record.json")).unwrap();
    let record: Vec<Value> = serde_json::from_slice(&record).unwrap();
    assert_eq!(record.len(), 24);
    for entry in record {
        let line = entry["line"].as_str().unwrap();
        assert_holds(&home.json(line), &entry["prints"], line);
    }
}

/// A home with these files of a later set, in which each of its recorded commands has been run.
#[track_caller]
fn after_the_record(folder: &str, files: &[&str], commands: usize) -> Home {
    let (home, kept) = (Home::new(), repository("tests/stored").join(folder));
    let read = |file: &str| std::fs::read(kept.join(file)).expect("it is kept");
    for file in files {
        home.write(file, read(file));
    }
    let record: Vec<Value> = serde_json::from_slice(&read("record.json")).expect("it is JSON");
    assert_eq!(record.len(), commands);
    for entry in record {
        let line = entry["line"].as_str().expect("it is text");
        assert_holds(&home.json(line), &entry["prints"], line);
    }
    home
}

#[test]
fn the_second_store_bundle_shard_and_module_give_what_they_did() {
    let files = ["agon.db", "league.bundle", "first.shard", "planners.wasm"];
    let home = after_the_record("v2", &files, 11);
    let store = Store::of(&home.engine()).unwrap();
    for id in 1..=4 {
        assert_eq!((store.spec(id).unwrap().version, store.find_damage(id).unwrap()), (2, None));
    }
    assert_eq!(home.json("rematch 1 1")["same"], true);
}

#[test]
fn the_first_teams_give_what_they_did() {
    after_the_record("teams", &["teams.agon", "teams.bundle", "spotter.wasm", "gunner.wasm"], 4);
}

#[test]
fn a_tank_of_the_first_release_plays_in_a_team() {
    let line = "match tanks libraries/tanks-driver.so+wingman sitting-duck --set rounds=1 --seed 1";
    let played = first_release().json(line);
    let old = &played["seats"][0];
    assert!(old["fault"].is_null() && old["warnings"] == serde_json::json!([]), "{old}");
    assert!(old["parts"]["bullet_damage"].as_f64() > Some(0.0), "{old}");
}

#[test]
fn every_replay_in_the_store_verifies() {
    let store = first_release();
    let store = Store::of(&store.engine()).unwrap();
    for id in 1..=9 {
        let results = store.table(id).unwrap().results;
        assert!(!results.is_empty());
        for result in results {
            let replay = store.replay(id, result.fixture.number).unwrap();
            agon_referee::verify(&catalog().rules_of(&replay.spec).unwrap(), &replay).unwrap();
            assert_eq!(replay.outcome, result.outcome);
        }
    }
}

#[test]
fn every_replay_opens_in_the_window() {
    let home = first_release();
    let mut window = Window::open(&home);
    for (game, agent) in [
        ("dilemma", "crasher"),
        ("tanks", "strategist"),
        ("comprpg", "tactician"),
        ("pyramid", "explorer"),
        ("dungeon", "oracle"),
    ] {
        assert!(!window.shows(agent), "{agent}");
        window.drop_file(&home.path(&format!("{game}.agon")));
        window.wait_for(agent);
    }
}

#[test]
fn the_workbench_s_folder_of_versions_moves_into_the_store() {
    let home = first_release();
    let library = std::fs::read(home.path("libraries/dilemma-player.so")).unwrap();
    let rules = std::fs::read(repository("plugins/tanks/rules/circler.rules")).unwrap();
    let [library_hash, rules_hash] = [&library, &rules].map(|bytes| agon_engine::hash_of(bytes));
    home.write(&format!("versions/files/{library_hash}.so"), &library);
    home.write(&format!("versions/files/{rules_hash}.rules"), &rules);
    home.write("versions/dilemma/dilemma-player.txt", format!("damaged\n7 {library_hash} 1000\n"));
    home.write("versions/tanks/mine.txt", format!("2 {rules_hash} 1000\n"));
    let copy = home.write("plugins/mine.rules", &rules).real_path().unwrap();
    let receipt = agon_engine::hash_of(copy.as_os_str().as_encoded_bytes());
    home.write(&format!("versions/copies/{receipt}"), &rules_hash);

    let same = home.json("compare dilemma dilemma-player.v7 libraries/dilemma-player.so");
    assert_eq!(same["verdict"], "identical");
    home.write("work/mine.rules", [&rules[..], b"\n"].concat());
    let edited =
        home.json("dev work/mine.rules --once --against walls --set rounds=1 --set turn-limit=50");
    let agent = &edited["agents"][0];
    assert_eq!([&agent["agent"], &agent["previous"]], ["mine.v3", "mine.v2"]);
    assert_eq!(agent["warnings"], serde_json::json!([]), "its copy is still known as ours");

    let listed = home.json("versions work/mine.rules")["versions"].take();
    assert_eq!([&listed[0]["has_source"], &listed[1]["has_source"]], [false, true]);
    assert_eq!(home.json("versions dilemma-player")["built_last"], "v7");
    home.run("versions mine --restore 2").assert_fails(1, &["mine.v2 has no source"]);
}
