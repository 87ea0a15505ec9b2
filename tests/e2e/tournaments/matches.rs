//! A tournament's matches: filtered and sorted, and their exported cards.

use serde_json::{Value, json};

use super::csv_rows;
use crate::support::Home;
use crate::support::plugins::rogue;
use crate::support::window::Window;

/// `cooperator` draws with `grudger`, loses a little to `alternator`, and loses most to `defector`.
fn league() -> Home {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=aborts"));
    let field = "alternator cooperator defector grudger rogue";
    home.json(&format!("tournament dilemma {field} --set games=1 --name league --seed 1"));
    home
}

#[test]
fn matches_are_filtered_and_sorted_from_one_agents_side() {
    let home = league();
    let rivals = |options: &str| -> Vec<Value> {
        let listed = home.json(&format!("matches 1 --agent cooperator {options}"));
        let seats = listed["matches"].as_array().unwrap().iter();
        let seats = seats.flat_map(|found| found["seats"].as_array().unwrap());
        seats.map(|seat| seat["agent"].clone()).filter(|agent| agent != "cooperator").collect()
    };
    assert_eq!(rivals("--sort margin"), ["defector", "alternator", "grudger", "rogue"]);
    assert_eq!(rivals("--result lost --sort score --reverse"), ["alternator", "defector"]);
    assert_eq!(rivals("--sort margin --limit 1"), ["defector"]);
    assert_eq!(rivals("--result drawn"), ["grudger"]);
    assert_eq!(rivals("--result won"), ["rogue"]);
    assert_eq!(rivals("--against grudger"), ["grudger"]);
    assert!(rivals("--result fault").is_empty() && rivals("--against cooperator").is_empty());
    assert_eq!(home.json("matches 1 --result fault")["found"], 4);

    let text = home.run("matches 1 --agent cooperator --against defector").stdout;
    assert!(text.contains("-3.000") && text.contains("1 of 10 matches"), "{text}");
    home.run("matches 1 --result lost").assert_fails(1, &["--agent"]);
    home.run("matches 1 --agent coperator").assert_fails(1, &["cooperator"]);
}

#[test]
fn the_window_finds_an_agents_worst_loss() {
    let home = league();
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("league, finished");
    window.click("Matches");
    for (list, option) in [
        ("Filter by agent", "cooperator"),
        ("Filter by result", "Lost"),
        ("Sort matches", "Lowest margin first"),
    ] {
        window.click(list);
        window.click(option);
    }
    window.wait_for("2 of 10 matches");
    let mut rows = window.labels();
    rows.retain(|label| label.starts_with("Watch match"));
    assert!(rows[0].contains("defector") && rows[1].contains("alternator"), "{rows:?}");
    window.click("Show all");
    window.wait_for("10 of 10 matches");
}

#[test]
fn an_export_has_a_card_for_each_seat_and_an_anonymous_one_has_no_cpu_time_of_a_student() {
    let home = league();
    home.json("export 1 --to out");
    let rows = csv_rows(&home, "out/cards.csv");
    assert_eq!(rows.len(), 20);
    for row in &rows {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let parts = row.keys().filter(|column| column.starts_with("part_"));
        assert!((parts.map(|column| number(column)).sum::<f64>() - number("score")).abs() < 1e-9);
        assert!(number("cpu_seconds") >= 0.0);
        assert_eq!(row["fault"] == "crash", row["agent"] == "rogue");
        assert_eq!(number("rate_cooperation") == 0.0, row["agent"] == "defector");
    }

    home.json("export 1 --to out --anonymous");
    let cards = std::fs::read_to_string(home.path("out/cards.json")).unwrap();
    assert!(!cards.contains("rogue") && !cards.contains("aborted"), "{cards}");
    let cards: Vec<Value> = serde_json::from_str(&cards).unwrap();
    let seats = cards.iter().flat_map(|card| card["seats"].as_array().unwrap());
    let faulted: Vec<_> = seats.filter(|seat| !seat["fault"].is_null()).collect();
    assert_eq!(faulted.len(), 4);
    assert!(faulted.iter().all(|seat| seat["cpu_seconds"] == json!(null)));
}
