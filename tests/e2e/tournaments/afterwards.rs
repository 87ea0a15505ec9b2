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

/// `s1` always takes, and so wins. `s2` takes once, and `s3` never.
fn home_with_a_class(more_keys: &str) -> Home {
    let home = Home::new();
    home.write("class/s1.so", rogue("PLAY=1"));
    home.write("class/s2.so", rogue("MISDEED=counts_globally FROM=4 TO=6"));
    home.write("class/s3.so", rogue(""));
    home.write("class/s4.so", "MZ, from Windows");
    home.write("course.toml", format!("{COURSE}{more_keys}"));
    home.json("tournament --config course.toml --class class");
    home
}

/// "s1 3, s2 1", leaving out those with none.
fn marks(home: &Home) -> String {
    let listed = home.json("marks 1");
    let rows = listed["marks"].as_array().expect("a list").iter().filter(|row| row["marks"] != 0);
    let rows =
        rows.map(|row| format!("{} {}", row["name"].as_str().expect("a name"), row["marks"]));
    rows.collect::<Vec<_>>().join(", ")
}

fn last_change(table: &Value) -> &Value {
    table["changes"].as_array().expect("a list").last().expect("a change")
}

fn moved(table: &Value) -> Vec<&str> {
    let moved = last_change(table)["moved"].as_array().expect("a list");
    moved.iter().map(|mark| mark["name"].as_str().expect("a name")).collect()
}

/// Stores an entry, and gives who is in each match that is then left to play.
fn left_to_play(home: &Home, entry: &LateEntry) -> Vec<Vec<String>> {
    let engine = home.engine();
    entry.enter(&engine, 1, &Building::default(), &Cancel::never()).expect("it enters");
    let store = Store::of(&engine).expect("the store opens");
    let table = store.table(1).expect("the tournament is stored");
    for result in &table.results {
        let replay = store.replay(1, result.fixture.number).expect("its replay is kept");
        assert_eq!(replay.outcome, result.outcome);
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
        ("", "s1 3, s4 1", &["s2", "s4"][..]),
        ("--keep-marks", "s1 3, s4 1, s2 1", &["s4"]),
        ("--keep-marks --late", "s1 3, s2 1", &[]),
    ] {
        let home = home_with_a_class("late = 'penalise'\nlate-penalty = 1");
        assert_eq!(marks(&home), "s1 3, s2 1");
        home.write("inbox/s4.so", rogue("MISDEED=counts_globally FROM=1 TO=6"));
        let table = home.json(&format!("enter 1 inbox/s4.so --reason ill {flags}"));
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
    home.write("inbox/s2.so", "MZ");
    home.write("inbox/attachment.so", rogue("MISDEED=counts_globally FROM=1 TO=6"));
    for (line, words) in [
        ("inbox/s2.so --replace", "Windows"),
        ("class/s3.so", "entered already"),
        ("class/s3.so --replace", "this very agent"),
        ("inbox/attachment.so --replace", "unknown student"),
        ("inbox/attachment.so --late", "excludes late work"),
    ] {
        home.run(&format!("enter 1 {line}")).assert_fails(1, &["was not changed", words]);
    }
    assert_eq!(home.json("results 1"), before);

    let entry = LateEntry {
        submission: home.path("inbox/attachment.so"),
        student: Some("s3".to_owned()),
        replaces: true,
        ..LateEntry::default()
    };
    let left = left_to_play(&home, &entry);
    assert!(left.len() == 2 && left.iter().all(|labels| labels.contains(&"s3".to_owned())));
    let table = home.json("resume 1");
    assert_eq!((marks(&home).as_str(), moved(&table)), ("s1 3, s3 1", vec!["s2", "s3"]));
    assert_eq!(moved(&home.json("enter 1 class/s3.so --replace")), ["s2", "s3"]);
    assert_eq!(marks(&home), "s1 3, s2 1");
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
    assert_eq!(moved(&home.json("marks 1 --scheme scheme.toml")), ["s1", "s2", "s3"]);
    home.run("marks 1 --give s4=1").assert_fails(1, &["needs a reason"]);
    assert_eq!(moved(&home.json("marks 1 --give s4=1 --reason effort")), ["s4"]);
    let printed = home.run("disqualify 1 s1 --reason copied").stdout;
    assert!(
        printed.contains("Reason: copied\n  s1: from 2 to 0 marks, and loses its prize"),
        "{printed}"
    );
    assert_eq!(marks(&home), "s2 2, s3 2, s4 1");

    let listed = home.json("marks 1");
    let reasons: Vec<_> =
        listed["changes"].as_array().unwrap().iter().map(|one| &one["reason"]).collect();
    assert_eq!(reasons, ["", "effort", "copied"]);
    home.json("export 1 --to out");
    let rows = csv_rows(&home, "out/marks.csv");
    assert_eq!(rows.iter().find(|row| row["file"] == "s4.so").unwrap()["marks"], "1");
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
    home.write("class/s1.so", rogue("PLAY=1"));
    home.write("class/s2.so", rogue("PLAY=1"));
    home.write(
        "class/s5.so",
        rogue(&format!("MISDEED=reads_file SCRATCH=\"{}\"", scratch.display())),
    );
    let table =
        home.json("tournament --preset dilemma-class --class class --repeat 1 --set games=1");
    let [s1, s2, s5] = ["s1", "s2", "s5"].map(|name| standing(&table, name));
    assert_eq!([&s1["rank"], &s1["marks"]], [&s2["rank"], &s2["marks"]]);
    assert_eq!(table["warnings"][0], "Identical entries: s1 and s2. They share a rank.");
    assert!(s5["note"].as_str().unwrap().contains("an attempt to use a file"), "{s5}");
    assert_eq!(standing(&home.json("disqualify 1 s5 --undo"), "s5")["status"], "ok");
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
    home.write("class/s1.py", &source);
    home.write("class/s2.py", &source);
    home.write("class/s3.py", source + "\nOTHER = 1\n");
    let table = home.json("tournament dilemma --class class --set noise=0.1");
    assert_eq!(table["warnings"], json!(["Identical entries: s1 and s2. They share a rank."]));
    assert_eq!(standing(&table, "s1")["rank"], standing(&table, "s2")["rank"]);
}

#[test]
fn the_window_makes_each_change_and_lists_what_it_moved() {
    let home = home_with_a_class("name = 'week'");
    let late = home.write("inbox/s5.so", rogue("MISDEED=counts_globally FROM=1 TO=6"));
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("week, finished");
    window.click("Marks (1 warning)");
    window.click("Late entry…");
    window.type_into("Submission", &late.to_string_lossy());
    window.click("Enter");
    window.wait_for("s2: from 1 to 0 marks");

    window.click("Mark of s4");
    window.type_into("New mark", "2");
    window.click("Set by hand");
    window.wait_for("needs a reason");
    window.type_into("Reason", "effort");
    window.click("Set by hand");
    window.wait_for("s4: from 0 to 2 marks");

    window.click("Play 3 more runs…");
    window.click("Play them");
    window.wait_for("24 of 24 matches · finished");
    window.click("Mark of s1");
    window.type_into("Reason", "copied");
    window.click("Disqualify");
    window.wait_for("Reason: copied");
    assert_eq!(marks(&home), "s5 3, s2 1, s4 2");
}
