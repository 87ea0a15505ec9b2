//! `agon versions` and its sheet: source, scores, notes, differences and restoring.

use agon_base::Cancel;
use agon_engine::roster::Roster;
use agon_workbench::{build_and_load, open_project};
use serde_json::{Value, json};

use super::{TAKES_FROM_FIVE, save_project};
use crate::support::plugins::rogue;
use crate::support::window::Window;
use crate::support::{Home, has_tools, python_with};

const DEV: &str = "dev bot --once --against cooperator";
const DEV_RULES: &str = "dev bot --once --against walls --set rounds=1 --set turn-limit=100";
const RULES: &str = "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN\n";

fn read(home: &Home, file: &str) -> String {
    std::fs::read_to_string(home.path(file)).expect("it is there")
}

fn playing(home: &Home, line: &str) -> Value {
    home.json(line)["agents"][0]["agent"].take()
}

#[test]
fn work_that_does_not_compile_survives_a_restore_and_comes_back() {
    if !has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    save_project(&home, "");
    home.write("bot/course.toml", "game = 'dilemma'");
    let (first, first_score) = (read(&home, "bot/agent.c"), home.json(DEV)["agents"][0].take());
    save_project(&home, TAKES_FROM_FIVE);
    home.json(DEV);
    let listed = home.json("versions bot");
    assert_eq!([&listed["built_last"], &listed["on_disk"]], ["v2", "v2"]);
    assert_eq!(listed["versions"][0]["scores"][0]["mean"], first_score["after"]);
    let printed = home.run("versions rogue --diff 1 rogue.v2").stdout;
    assert!(printed.starts_with("--- v1/agent.c\n+++ v2/agent.c\n@@"), "{printed}");
    assert!(printed.contains("\n+#define FROM 5\n"), "{printed}");

    home.write("bot/agent.c", "half an idea");
    home.write("bot/ideas/more.h", "the other half");
    home.write("bot/course.toml", "game = 'dilemma' # week 2");
    assert!(home.json("versions bot")["on_disk"].is_null());
    let files = home.json("versions bot --diff v2")["files"].take();
    assert_eq!([&files[0]["change"], &files[1]["change"]], ["changed", "added"]);

    let restored = home.json("versions bot --restore v1");
    assert_eq!(restored["replaced"], "d1");
    assert_eq!(restored["removed"], json!(["ideas/more.h"]));
    assert_eq!(read(&home, "bot/agent.c"), first);
    assert!(read(&home, "bot/course.toml").ends_with("week 2"));
    assert_eq!(playing(&home, DEV), "rogue.v1");

    assert_eq!(home.json("versions bot --restore d1")["replaced"], "v1");
    assert_eq!(read(&home, "bot/agent.c"), "half an idea");
    assert_eq!(read(&home, "bot/ideas/more.h"), "the other half");
    assert_eq!(home.json("versions bot --restore v2")["replaced"], "d1", "it is kept once");
}

#[test]
fn a_save_during_a_build_is_not_taken_for_that_build_s_source() {
    if !has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    save_project(&home, "");
    let edit = "\ttest -e .edited || { touch .edited; sed -i '1i #define PLAY 1' agent.c; rm $@; \
                cp .old $@; touch -d 2001-01-01 $@; }\n";
    home.write("bot/.old", rogue(""));
    home.write("bot/Makefile", read(&home, "bot/Makefile") + edit);
    assert_eq!(playing(&home, DEV), "rogue.v1");
    assert_eq!(home.json("versions bot")["on_disk"], "v1");
    assert_eq!(home.json("compare dilemma rogue.v1 defector")["verdict"], "identical");
}

#[test]
fn a_python_module_that_is_no_longer_imported_is_kept_before_it_is_replaced() {
    if python_with("sys").is_none() {
        return;
    }
    let home = Home::new();
    home.json("new bot --game dilemma --lang python");
    let plain = read(&home, "bot/agent.py");
    home.write("bot/agent.py", format!("import helper\n{plain}"));
    home.write("bot/helper.py", "ONE = 1\n");
    home.json(DEV);
    home.write("bot/agent.py", &plain);
    home.json(DEV);
    home.write("bot/helper.py", "a week's work");

    let restored = home.json("versions bot --restore 1");
    assert_eq!(restored["written"], json!(["agent.py", "helper.py"]));
    assert_eq!(read(&home, "bot/helper.py"), "ONE = 1\n");
    home.json("versions bot --restore d1 --to copy");
    assert_eq!(read(&home, "copy/helper.py"), "a week's work");
    home.run("versions bot --restore 1 --to copy").assert_fails(1, &["new or empty folder"]);

    home.write("bot/agent.py", &plain);
    home.write("bot/helper.py", "#".repeat(2 << 20));
    home.run("versions bot --restore 1").assert_fails(1, &["helper.py", "nothing was restored"]);
    assert_eq!(read(&home, "bot/agent.py"), plain);
}

#[test]
fn an_undo_goes_back_to_its_version_and_a_noted_one_stays_for_good() {
    let home = Home::new();
    let save = |edit: usize| home.write("bot/mine.rules", format!("{RULES}# {edit}\n"));
    for edit in [1, 2] {
        save(edit);
        home.json(DEV_RULES);
    }
    save(1);
    let undone = home.json(&format!("{DEV_RULES} --against crazy"))["agents"][0].take();
    assert_eq!([&undone["agent"], &undone["previous"]], ["mine.v1", "mine.v2"]);
    assert_eq!(home.json("versions bot")["versions"][1]["scores"].as_array().unwrap().len(), 2);

    let noted = home.start(["versions", "bot", "--note", "v2", "sent in\x1b[2J"]).finish().stdout;
    assert!(
        noted.contains("sent in\u{fffd}[2J") && noted.contains("against walls, crazy"),
        "{noted}"
    );
    let (engine, cancel) = (home.engine(), Cancel::default());
    let bundled = Roster::bundled(&engine).unwrap();
    for edit in 3..=32 {
        let project = open_project(&engine, &save(edit)).unwrap();
        build_and_load(&engine, &bundled, &project, &cancel, &mut |_| {});
    }
    home.run("versions bot --restore 1").assert_fails(1, &["its oldest kept is v2"]);
    std::fs::remove_dir_all(home.path("bot")).unwrap();
    home.json("versions mine --restore 2");
    assert!(read(&home, "bot/mine.rules").ends_with("# 2\n"));
}

#[test]
fn what_cannot_be_done_is_explained_and_changes_nothing() {
    let home = Home::new();
    home.run("versions").assert_fails(1, &["`agon dev` keeps them"]);
    home.write("bot.so", rogue(""));
    home.json("dev bot.so --once --against cooperator");
    assert_eq!(home.json("versions bot.so")["versions"][0]["has_source"], false);
    home.run("versions bot.so --restore 1").assert_fails(1, &["rogue.v1 has no source"]);
    home.run("versions rouge").assert_fails(1, &["unknown agent", "rogue"]);
    home.run("versions rogue --diff d4").assert_fails(1, &["no draft 4"]);
    home.run("versions rogue --diff latest").assert_fails(2, &["such as v3"]);
    home.run("versions rogue --restore 1 --diff 1").assert_fails(2, &["cannot be used with"]);
    home.run(&format!("versions rogue --note 1 {}", "x".repeat(201))).assert_fails(1, &["200"]);

    // Two projects whose agents have one name share their versions.
    home.write("old/mine/rule.txt", format!("{RULES}# old\n"));
    home.json(&DEV_RULES.replace("dev bot", "dev old/mine"));
    home.write("bot/mine.rules", RULES);
    home.json(DEV_RULES);
    home.run("versions bot --restore 1").assert_fails(1, &["another project", "rule.txt"]);
    assert_eq!(read(&home, "bot/mine.rules"), RULES);
}

#[test]
fn the_window_restores_a_project_that_no_longer_loads() {
    let home = Home::new();
    for text in [RULES.to_owned(), format!("{RULES}# second\n")] {
        home.write("bot/mine.rules", text);
        home.json(DEV_RULES);
    }
    home.write("bot/mine.rules", "half an idea");
    let mut window = Window::open(&home);
    // The Arena's copy is the Workbench's v2, and must not be called anything else.
    window.click("Agents");
    window.wait_for("mine.rules");
    assert!(window.shows("ready") && !window.shows("v1"));

    window.click("Workbench");
    window.click("Open a project");
    window.give_path(&home.path("bot"));
    window.wait_for("The build cannot load");
    window.click("Source, scores and notes");
    window.wait_for("+# second");
    window.wait_for("The files on disk have changed since v2");
    window.type_into("Note", "the good one");
    window.click("Save note");
    window.wait_for("Saved the note of v2");
    assert_eq!(home.json("versions bot")["versions"][1]["note"], "the good one");

    window.click("Show v1");
    window.wait_for("-half an idea");
    window.click("Restore v1");
    window.wait_for("is kept as draft d1");
    window.wait_for("Show v1 · built last");
    assert_eq!(read(&home, "bot/mine.rules"), RULES);
    window.click("Show d1");
    window.click("Restore d1");
    window.wait_for("The files on disk are those of d1");
    assert_eq!(read(&home, "bot/mine.rules"), "half an idea");
}
