//! From a folder of submissions to a file of marks.

use std::process::Command;

use super::*;
use crate::support::plugins::rogue;
use crate::support::repository;

pub fn c_source() -> String {
    std::fs::read_to_string(repository("plugins/examples/c/grudge.c"))
        .expect("the example is there")
}

fn marks(home: &Home, class: &str) -> BTreeMap<String, Row> {
    let table = home.json(&format!("tournament dilemma --class {class}"));
    home.json(&format!("export {} --to out", table["id"]));
    csv_rows(home, "out/marks.csv").into_iter().map(|row| (row["file"].clone(), row)).collect()
}

#[test]
fn every_submission_is_in_the_marks_with_its_reason() {
    let home = Home::new();
    home.write("class/Ana Lima 101/agent.so", rogue(""));
    home.write("class/李雷 102/deep/agent.so", rogue("PLAY=1"));
    home.write("class/103.so", "MZ, from Windows");
    home.write("class/104.so", rogue("MISDEED=aborts IN_CREATE"));
    home.write("class/105/essay.pdf", "%PDF");
    home.write("class/.DS_Store", "");
    let marks = marks(&home, "class");
    let seen: Vec<_> =
        marks.values().map(|it| [&*it["file"], &it["status"], &it["rank"]]).collect();
    let expected = [
        ["103.so", "rejected", ""],
        ["104.so", "rejected", ""],
        ["105", "rejected", ""],
        ["Ana Lima 101/agent.so", "ok", "2"],
        ["李雷 102/deep/agent.so", "ok", "1"],
    ];
    assert_eq!(seen, expected);
    assert!(
        marks["104.so"]["note"].contains("cannot start")
            && marks["105"]["note"].contains("no library")
    );
    home.run("tournament dilemma --class class --isolation match")
        .assert_fails(1, &["a class needs"]);
    home.run("tournament dilemma --class nowhere").assert_fails(1, &["nowhere", "no such folder"]);
}

#[test]
fn the_organiser_disqualifies_afterwards_with_no_match_played_again() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("PLAY=1"));
    let before = home.json("tournament dilemma rogue cooperator grudger");
    let after = home.json("disqualify 1 agent.so");
    assert_eq!([&after["digest"], &after["matches"]], [&before["digest"], &before["matches"]]);
    assert_eq!(standing(&after, "rogue")["status"], "disqualified");
    assert_close(&standing(&after, "cooperator")["score"], 2.0);
    assert_eq!(home.json("results 1"), after);
    assert_eq!(home.json("disqualify 1 rogue --undo"), before);
}

#[test]
fn sources_and_zips_are_built_and_errors_are_listed_by_submission() {
    if !crate::support::has_tools(&["c++"]) {
        return;
    }
    let home = Home::new();
    let from_notepad = format!("\u{feff}{}", c_source().replace('\n', "\r\n"));
    let utf16: Vec<u8> = from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("handed in/201 José/src/-agent.C", utf16);
    home.write("handed in/202.c", "int main( {");
    home.write("zipped/project/agent.cpp", c_source());
    let mut zip = Command::new("zip");
    zip.current_dir(home.path("zipped")).args(["-qr", "../handed in/203.zip", "."]);
    assert!(zip.status().unwrap().success());
    home.write("handed in/204/notes.txt", "sorry");
    home.write("handed in/206.c", "int absent(void); int calls(void) { return absent(); }");
    home.write("handed in/207.rs", "");
    home.write("handed in/205/rule.txt", "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN");

    let build = |more: &[&str]| {
        home.start([&["build", "handed in", "--to", "built"], more].concat()).finish()
    };
    let built = build(&["--json"]).json();
    let errors: Vec<_> =
        built["submissions"].as_array().unwrap().iter().map(|it| it["errors"].as_str()).collect();
    assert_eq!([errors[0], errors[2], errors[4]], [None; 3]);
    assert!(errors[1].unwrap().contains("202.c:1:") && errors[3].unwrap().contains("holds no"));
    assert_eq!(home.json("list tanks --plugins built")["agents"][0]["name"], "205");

    let marks = marks(&home, "built");
    assert_eq!(
        [&marks["201 José/agent.so"]["status"], &marks["203.zip/agent.so"]["status"]],
        ["ok"; 2]
    );
    assert!(marks["202.c"]["note"].contains("did not build"));
    assert!(marks["206.c"]["note"].contains("absent") && marks["207.rs"]["note"].contains("Rust"));

    home.write("handed in/201 José/src/-agent.C", "broken");
    assert!(build(&["--yes"]).stdout.contains("Built 2 of 7"));
    assert!(!home.path("built/201 José/agent.so").exists());
    home.write("mine/202.c/precious", "");
    home.start(["build", "handed in", "--to", "mine", "-y"])
        .finish()
        .assert_fails(1, &["in the way"]);
}

#[test]
fn cargo_projects_of_one_name_are_kept_apart_and_a_build_has_a_time_limit() {
    let home = Home::new();
    let manifest = "[package]\nname = 'agent'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']\n";
    for student in ["first", "second"] {
        home.write(&format!("class/{student}/Cargo.toml"), manifest);
        let source = format!("#[unsafe(no_mangle)] pub fn by_the_{student}_student() {{}}");
        home.write(&format!("class/{student}/src/lib.rs"), source);
    }
    home.json("build class --yes");
    for student in ["first", "second"] {
        let library =
            std::fs::read(home.path(&format!("plugins/class/{student}/libagent.so"))).unwrap();
        assert!(String::from_utf8_lossy(&library).contains(&format!("by_the_{student}_student")));
    }

    home.write("slow/third/Cargo.toml", manifest);
    home.write("slow/third/src/lib.rs", "");
    home.write(
        "slow/third/build.rs",
        "fn main() { std::thread::sleep(std::time::Duration::from_secs(90)) }",
    );
    let built = home.json("build slow --yes --seconds 2");
    assert_eq!(built["submissions"][0]["errors"], "compiling passed the time limit of 2 s");
}
