//! Fair marks, and changes to a tournament that is finished.

use agon_base::Cancel;
use agon_class::{Building, LateEntry};
use agon_league::schedule;
use agon_tournament::store::Store;
use serde_json::json;

use super::*;
use crate::support::plugins::rogue;
use crate::support::window::Window;

const COURSE: &str = "game = 'dilemma'\nclass = true\nseed = 1\nprizes = 1\n\
    marks = [{ points = 3, top = 1 }, { points = 1, top = 2 }]\n\
    settings = { games = 1, rounds = 6, spread = 0 }\n";

/// Another ending makes another plugin of the same code.
fn copy_of(library: &[u8], number: u8) -> Vec<u8> {
    [library, &[number]].concat()
}

/// Ann always takes, and so wins. Bob takes once, and Cat never.
fn home_with_a_class(more_keys: &str) -> Home {
    let home = Home::new();
    home.write("class/ann.so", rogue("PLAY=1"));
    home.write("class/bob.so", rogue("MISDEED=counts_globally FROM=4 TO=6"));
    home.write("class/cat.so", rogue(""));
    home.write("class/dan.so", "MZ, from Windows");
    home.write("course.toml", format!("{COURSE}{more_keys}"));
    home.json("tournament --config course.toml --class class");
    home
}

/// "ann 3, bob 1", leaving out those with none.
fn marks(home: &Home) -> String {
    let listed = home.json("marks 1");
    let rows = listed["marks"].as_array().unwrap().iter().filter(|row| row["marks"] != 0);
    let rows = rows.map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["marks"]));
    rows.collect::<Vec<_>>().join(", ")
}

fn last_change(table: &Value) -> &Value {
    table["changes"].as_array().unwrap().last().unwrap()
}

fn moved(table: &Value) -> Vec<&str> {
    let moved = last_change(table)["moved"].as_array().unwrap();
    moved.iter().map(|mark| mark["name"].as_str().unwrap()).collect()
}

/// Stores an entry, and gives who is in each match that is then left to play.
fn left_to_play(home: &Home, entry: &LateEntry) -> Vec<Vec<String>> {
    let engine = home.engine();
    entry.enter(&engine, 1, &Building::default(), &Cancel::never()).unwrap();
    let store = Store::of(&engine).unwrap();
    let table = store.table(1).unwrap();
    for result in &table.results {
        assert_eq!(store.replay(1, result.fixture.number).unwrap().outcome, result.outcome);
    }
    let pending = schedule::draw(&table.rules.info, &table.spec, &table.results).pending;
    let label = |&entrant: &usize| table.label(entrant).to_owned();
    pending.iter().map(|fixture| fixture.entrants.iter().map(label).collect()).collect()
}

#[test]
fn a_31st_student_plays_only_their_own_matches_and_gives_the_table_of_31_from_the_start() {
    let (home, from_the_start) = (Home::new(), Home::new());
    let kinds = ["", "PLAY=1", "MISDEED=counts_globally FROM=1 TO=9"].map(rogue);
    let course = COURSE.replace("spread = 0", "noise = 0.1") + "shuffle = true";
    for student in 0..31 {
        let library = copy_of(&kinds[usize::from(student % 3)], student);
        let folder = if student == 12 { "inbox" } else { "class" };
        home.write(&format!("{folder}/s{student:02}.so"), &library);
        from_the_start.write(&format!("class/s{student:02}.so"), &library);
    }
    let run = |home: &Home| {
        home.write("course.toml", &course);
        home.json("tournament --config course.toml --class class")
    };
    assert_eq!(run(&home)["matches"], 30 * 29 / 2);

    let entry = LateEntry { submission: home.path("inbox/s12.so"), ..LateEntry::default() };
    let left = left_to_play(&home, &entry);
    assert_eq!(left.len(), 30);
    assert!(left.iter().all(|labels| labels.contains(&"s12".to_owned())), "{left:?}");
    let mut table = home.json("resume 1");
    assert_eq!(last_change(&table)["what"], "Entered s12.");
    assert_eq!(home.json("results 1"), table);
    table["changes"] = json!([]);
    assert_eq!(table, run(&from_the_start));
}

#[test]
fn a_late_entry_lists_what_it_moves_or_leaves_the_others_marks() {
    for (flags, expected, names) in [
        ("", "ann 3, dan 1", &["bob", "dan"][..]),
        ("--keep-marks", "ann 3, dan 1, bob 1", &["dan"]),
        ("--keep-marks --late", "ann 3, bob 1", &[]),
    ] {
        let home = home_with_a_class("late = 'penalise'\nlate-penalty = 1");
        assert_eq!(marks(&home), "ann 3, bob 1");
        home.write("inbox/dan.so", rogue("MISDEED=counts_globally FROM=1 TO=6"));
        let table = home.json(&format!("enter 1 inbox/dan.so --reason ill {flags}"));
        assert_eq!((marks(&home).as_str(), &moved(&table)[..]), (expected, names));
        assert_eq!(
            (&last_change(&table)["reason"], &table["rejected"]),
            (&json!("ill"), &json!([]))
        );
    }
}

#[test]
fn a_replaced_entry_plays_again_and_a_bad_one_changes_nothing() {
    let home = home_with_a_class("late = 'exclude'");
    let before = home.json("results 1");
    home.write("inbox/bob.so", "MZ");
    home.write("inbox/attachment.so", rogue("MISDEED=counts_globally FROM=1 TO=6"));
    for (line, words) in [
        ("inbox/bob.so --replace", "Windows"),
        ("class/cat.so", "entered already"),
        ("class/cat.so --replace", "this very agent"),
        ("inbox/attachment.so --replace", "unknown student"),
        ("inbox/attachment.so --late", "excludes late work"),
    ] {
        home.run(&format!("enter 1 {line}")).assert_fails(1, &["was not changed", words]);
    }
    assert_eq!(home.json("results 1"), before);

    let entry = LateEntry {
        submission: home.path("inbox/attachment.so"),
        student: Some("cat".to_owned()),
        replaces: true,
        ..LateEntry::default()
    };
    let left = left_to_play(&home, &entry);
    assert!(left.len() == 2 && left.iter().all(|labels| labels.contains(&"cat".to_owned())));
    let table = home.json("resume 1");
    assert_eq!((marks(&home).as_str(), moved(&table)), ("ann 3, cat 1", vec!["bob", "cat"]));
    assert_eq!(moved(&home.json("enter 1 class/cat.so --replace")), ["bob", "cat"]);
    assert_eq!(marks(&home), "ann 3, bob 1");
}

#[test]
fn an_agent_joins_a_league_of_agents_and_no_bracket() {
    let home = Home::new();
    home.write("inbox/new.so", rogue("PLAY=1"));
    home.json("tournament dilemma joss random --seed 1");
    let table = home.json("enter 1 inbox/new.so");
    let whole = home.json("tournament dilemma joss random rogue --seed 1 --plugins inbox");
    assert_eq!([&table["standings"], &table["digest"]], [&whole["standings"], &whole["digest"]]);

    home.json("tournament dilemma joss random --format single-elimination");
    home.run("enter 3 inbox/new.so").assert_fails(1, &["a knockout cannot take a late entrant"]);
}

#[test]
fn a_scheme_a_mark_by_hand_and_a_disqualification_are_kept_with_what_they_moved() {
    let home = home_with_a_class("");
    home.write("scheme.toml", "marks = [{ points = 2, top = 2 }, { points = 1 }]");
    assert_eq!(moved(&home.json("marks 1 --scheme scheme.toml")), ["ann", "bob", "cat"]);
    home.run("marks 1 --give dan=1").assert_fails(1, &["needs a reason"]);
    assert_eq!(moved(&home.json("marks 1 --give dan=1 --reason effort")), ["dan"]);
    let printed = home.run("disqualify 1 ann --reason copied").stdout;
    assert!(
        printed.contains("Reason: copied\n  ann: from 2 to 0 marks, and loses its prize"),
        "{printed}"
    );
    assert_eq!(marks(&home), "bob 2, cat 2, dan 1");

    let listed = home.json("marks 1");
    let reasons: Vec<_> =
        listed["changes"].as_array().unwrap().iter().map(|one| &one["reason"]).collect();
    assert_eq!(reasons, ["", "effort", "copied"]);
    home.json("export 1 --to out");
    let rows = csv_rows(&home, "out/marks.csv");
    assert_eq!(rows.iter().find(|row| row["file"] == "dan.so").unwrap()["marks"], "1");
}

#[test]
fn playing_more_gives_the_table_of_a_longer_league() {
    let home = home_with_a_class("");
    assert!(home.run("results 1").stdout.contains("`agon marks 1 --play-more` plays 3 more runs"));
    let more = home.json("marks 1 --play-more");
    let whole = home.json("tournament --config course.toml --class class --repeat 4");
    assert_eq!([&more["standings"], &more["digest"]], [&whole["standings"], &whole["digest"]]);
    assert_eq!((&more["matches"], &more["warnings"]), (&json!(12), &json!([])));
}

#[test]
fn the_dilemma_s_preset_points_out_copies_and_disqualifies_for_a_file() {
    let home = Home::new();
    let scratch = home.write("scratch", "notes");
    home.write("class/ann.so", rogue("PLAY=1"));
    home.write("class/bob.so", rogue("PLAY=1"));
    home.write(
        "class/eve.so",
        rogue(&format!("MISDEED=reads_file SCRATCH=\"{}\"", scratch.display())),
    );
    let table =
        home.json("tournament --preset dilemma-class --class class --repeat 1 --set games=1");
    let [ann, bob, eve] = ["ann", "bob", "eve"].map(|name| standing(&table, name));
    assert_eq!([&ann["rank"], &ann["marks"]], [&bob["rank"], &bob["marks"]]);
    assert_eq!(table["warnings"][0], "Identical entries: ann and bob. They share a rank.");
    assert!(eve["note"].as_str().unwrap().contains("an attempt to use a file"), "{eve}");
    assert_eq!(standing(&home.json("disqualify 1 eve --undo"), "eve")["status"], "ok");
}

#[test]
fn one_python_file_under_two_names_is_one_entry_twice() {
    if !crate::support::has_tools(&["python3"]) {
        return;
    }
    let home = Home::new();
    home.json("new starter --game dilemma --lang python");
    let files = std::fs::read_dir(home.path("starter")).unwrap().map(|file| file.unwrap().path());
    let mut sources = files.filter(|path| path.extension().is_some_and(|ending| ending == "py"));
    let agent = sources.find(|path| !path.file_name().unwrap().to_string_lossy().contains("test"));
    let source = std::fs::read_to_string(agent.unwrap()).unwrap();
    home.write("class/ann.py", &source);
    home.write("class/bob.py", &source);
    home.write("class/cat.py", source + "\nOTHER = 1\n");
    let table = home.json("tournament dilemma --class class --set noise=0.1");
    assert_eq!(table["warnings"], json!(["Identical entries: ann and bob. They share a rank."]));
    assert_eq!(standing(&table, "ann")["rank"], standing(&table, "bob")["rank"]);
}

#[test]
fn the_window_makes_each_change_and_lists_what_it_moved() {
    let home = home_with_a_class("name = 'week'");
    let late = home.write("inbox/eve.so", rogue("MISDEED=counts_globally FROM=1 TO=6"));
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.click("week, won by");
    window.click("Marks (1 warning)");
    window.click("Late entry…");
    window.type_into("Submission", &late.to_string_lossy());
    window.click("Enter");
    window.wait_for("bob: from 1 to 0 marks");

    window.click("Mark of dan");
    window.type_into("New mark", "2");
    window.click("Set by hand");
    window.wait_for("needs a reason");
    window.type_into("Reason", "effort");
    window.click("Set by hand");
    window.wait_for("dan: from 0 to 2 marks");

    window.click("Play 3 more runs…");
    window.click("Play them");
    window.wait_for("24 of 24 matches · finished");
    window.click("Mark of ann");
    window.type_into("Reason", "copied");
    window.click("Disqualify");
    window.wait_for("Reason: copied");
    assert_eq!(marks(&home), "eve 3, bob 1, dan 2");
}
