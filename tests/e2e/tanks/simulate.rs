//! `agon tanks simulate`, against rounds recorded from Robocode.

use serde_json::{Value, json};

use crate::support::{Home, repository};

const TOLERANCE: f64 = 1e-6;

/// Whether the value at this path is a direction, for which 0 and 360 are the same.
fn is_direction(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    matches!(
        parts[..],
        [.., "heading" | "bearing"] | [.., "tanks", _, "2" | "3" | "4"] | [.., "bullets", _, "4"]
    )
}

fn assert_agrees(path: &str, found: &Value, expected: &Value) {
    match (found, expected) {
        (Value::Array(found), Value::Array(expected)) => {
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_agrees(&format!("{path}/{index}"), found, expected);
            }
            assert_eq!(found.len(), expected.len(), "the length of {path}");
        }
        (Value::Object(found), Value::Object(expected)) => {
            assert_eq!(found.len(), expected.len(), "the keys of {path}: {found:?}");
            for (key, expected) in expected {
                assert_agrees(&format!("{path}/{key}"), &found[key], expected);
            }
        }
        _ => match found.as_f64().zip(expected.as_f64()).map(|(a, b)| (a - b).abs()) {
            Some(gap) => {
                let is_full_turn = (gap - 360.0).abs() <= TOLERANCE && is_direction(path);
                assert!(gap <= TOLERANCE || is_full_turn, "{path}: {found}, not {expected}");
            }
            None => assert_eq!(found, expected, "{path}"),
        },
    }
}

#[test]
fn every_recorded_round_is_reproduced_in_a_free_run() {
    let home = Home::new();
    let files = std::fs::read_dir(repository("tests/reference/tanks"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let traces: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "zst")).collect();
    assert_eq!(traces.len(), 18);
    for path in traces {
        let text = zstd::decode_all(std::fs::File::open(&path).unwrap()).unwrap();
        let mut script: Value = serde_json::from_slice(&text).unwrap();
        let expected = json!({"turns": script["turns"].take(), "result": script["result"].take()});
        home.write("script.json", script.to_string());
        let turns = expected["turns"].as_array().unwrap().len();
        // A round that ends must end by itself.
        let turns = if expected["result"].is_null() { turns } else { turns + 50 };
        let found = home.json(&format!("tanks simulate script.json --turns {turns}"));
        assert_agrees(script["name"].as_str().unwrap(), &found, &expected);
    }
}

#[test]
fn a_bad_script_is_refused_with_its_place_and_cause() {
    let home = Home::new();
    let tank = |more: &str| format!("{{\"tanks\": [\n{{\"y\": 50, \"heading\": 0, {more}}}]}}");
    for (script, words) in [
        (tank(r#""x": 50, "commands": [{"turn": 1, "set_fier": 1}]"#), &["set_fier", "line 2"][..]),
        (tank(r#""x": "50""#), &["expected a number", "line 2"]),
        (tank(r#""x": 50,"#), &["not plain JSON", "line 2"]),
        (tank(r#""x": 900"#), &["tank 0", "outside the field"]),
        (tank(r#""x": 50, "commands": [{"turn": 3}, {"turn": 3.0}]"#), &["two entries for turn 3"]),
        (tank(r#""x": 50, "commands": [{"turn": 2.5}]"#), &["whole number", "line 2"]),
        (r#"{"tanks": []}"#.to_owned(), &["1 to 24"]),
    ] {
        home.write("bad.json", script);
        home.run("tanks simulate bad.json --turns 5")
            .assert_fails(1, &[&["bad.json"], words].concat());
    }
}
