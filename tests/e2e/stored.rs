//! What the first release stored, and the plugins that it built, still work.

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

#[test]
fn every_replay_in_the_store_verifies() {
    let store = first_release();
    let store = store.engine().store().unwrap();
    for id in 1..=9 {
        let results = store.table(id).unwrap().results;
        assert!(!results.is_empty());
        for result in results {
            let replay = store.replay(id, result.fixture.number).unwrap();
            agon_referee::verify(replay.spec.rules().unwrap(), &replay).unwrap();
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
