//! Tournaments, through the binary and the window.

mod afterwards;
mod class;
mod damage;
mod disks;
mod exports;
mod hand_back;
mod matches;
mod presets;
mod sense;
mod store;
mod window;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::Home;

type Row = BTreeMap<String, String>;

fn csv_rows(home: &Home, file: &str) -> Vec<Row> {
    let reader = csv::Reader::from_path(home.path(file));
    reader.expect("the file opens").deserialize().collect::<Result<_, _>>().expect("it is CSV")
}

fn standings(table: &Value) -> &[Value] {
    table["standings"].as_array().expect("it has standings")
}

fn standing<'a>(table: &'a Value, agent: &str) -> &'a Value {
    standings(table).iter().find(|it| it["agent"] == agent).expect("the agent is ranked")
}

/// The matches that the export of a tournament lists.
fn exported_matches(home: &Home, table: &Value) -> Vec<Value> {
    home.json(&format!("export {} --to out", table["id"]));
    let bytes = std::fs::read(home.path("out/matches.json")).expect("it was exported");
    serde_json::from_slice(&bytes).expect("it is JSON")
}

#[track_caller]
fn assert_close(value: &Value, expected: f64) {
    assert!(
        value.as_f64().is_some_and(|it| (it - expected).abs() < 1e-9),
        "{value} for {expected}"
    );
}
