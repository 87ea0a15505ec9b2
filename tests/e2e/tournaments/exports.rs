//! The exported files, and evolution.

use agon_tournament::store::Store;

use super::*;
use crate::support::plugins::rogue;

#[test]
fn names_stay_text_and_place_no_file() {
    let home = Home::new();
    let plugin = rogue("");
    for name in ["=1+1", "<script>alert(1)", "@a;+b", "x\\..\\..\\y", "\"'&"] {
        home.write(&format!("plugins/{name}.so"), &plugin);
    }
    home.write("plugins/-2+3<script>.so", "not a library");
    let line = "tournament dilemma --class plugins --format single-elimination --name ../<script>";
    assert_eq!(standings(&home.json(line)).len(), 5);
    home.json("export 1 --to deep/out");

    let names = |folder: &str| {
        let entries = std::fs::read_dir(home.path(folder)).unwrap().flatten();
        let mut names: Vec<_> = entries.map(|it| it.file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    };
    let files = "bracket.svg cards.csv cards.json marks.csv marks.xlsx matches.csv matches.json \
        report.html standings.csv standings.json";
    assert_eq!((names("deep"), names("deep/out")), ("out".to_owned(), files.to_owned()));

    let read =
        |file: &str| std::fs::read_to_string(home.path(&format!("deep/out/{file}"))).unwrap();
    for page in ["report.html", "bracket.svg"].map(read) {
        assert!(!page.contains("<script") && page.contains("&lt;script&gt;alert(1)"));
        assert!(page.contains("&quot;&#39;&amp;") && !page.contains("src="));
    }
    assert_eq!(read("report.html").matches("<section id=").count(), 5);
    for file in ["standings.csv", "matches.csv", "marks.csv", "cards.csv"] {
        let rows = csv_rows(&home, &format!("deep/out/{file}"));
        let cells: Vec<_> = rows.iter().flat_map(|row| row.values()).collect();
        assert!(cells.iter().any(|cell| *cell == "'=1+1"), "{file}");
        let mut parts = cells.iter().flat_map(|cell| cell.split(';'));
        assert!(!parts.any(|part| part.starts_with(['=', '+', '-', '@'])), "{file}");
    }
    let exported: Value = serde_json::from_str(&read("standings.json")).unwrap();
    assert_eq!(standing(&exported, "=1+1")["file"], "=1+1.so");
    home.run("export 1 --to agon.db").assert_fails(1, &["agon.db", "not a folder"]);
}

#[test]
fn custom_payoffs_reach_the_table_and_evolution() {
    let home = Home::new();
    // Here giving pays better than taking, whatever the other does.
    let table = home.json("tournament dilemma cooperator defector --set payoffs=9,4,3,1");
    assert_close(&standing(&table, "cooperator")["score"], 4.0);
    let stored = home.json("evolve 1 --generations 30");
    assert_eq!(stored["agents"], serde_json::json!(["cooperator", "defector"]));
    assert_eq!(stored["payoffs"], serde_json::json!([[9.0, 4.0], [3.0, 1.0]]));
    assert_close(&stored["shares"][1][0], 13.0 / 17.0);

    let usual = home.json("evolve cooperator defector --process moran --population 200 --seed 1");
    assert_eq!(usual["agents"][0], "defector");
    assert_eq!(usual["shares"].as_array().unwrap().last().unwrap()[0], 1.0);
    home.json("tournament dilemma joss bully --format swiss");
    home.run("evolve 3").assert_fails(1, &["needs a finished round robin"]);
}

#[test]
fn a_match_that_was_too_long_for_a_replay_counts_and_is_passed_over() {
    let home = Home::new();
    let table = home.json("tournament dilemma joss random --repeat 2");
    let database = rusqlite::Connection::open(home.path("agon.db")).unwrap();
    database.execute("UPDATE matches SET replay = x'' WHERE number = 1", []).unwrap();
    assert_eq!(home.json("results 1"), table);
    home.run("export 1 --to out --replays").assert_fails(0, &["match 1 ran too long"]);
    assert_eq!(
        [1, 2].map(|it| home.path(&format!("out/replays/{it}.agon")).exists()),
        [false, true]
    );
    let refusal = Store::of(&home.engine()).unwrap().replay(1, 1).unwrap_err();
    assert!(refusal.to_string().contains("too long"), "{refusal}");
}
