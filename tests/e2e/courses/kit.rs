//! What a kit holds, and what it must not.

use serde_json::json;

use super::*;
use crate::support::plugins::c_plugin;

const RULES: &str = "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN";

#[test]
fn a_kit_has_no_seed_house_comment_or_opponent_s_source() {
    let home = teacher();
    let kit = home.json("kit week-9.toml --to week-9.zip --lang c");
    assert_eq!(kit["opponents"], json!(["bundled:joss", "practice/medium.so:medium@patience=2"]));
    let files = unzip(&home.path("week-9.zip"));
    for name in ["course.toml", "agent.c", "Makefile", "practice/medium.so", "agon/include/agon.h"]
    {
        assert!(files.contains_key(&format!("week-9/{name}")), "{name}");
    }
    for secret in ["123456789123", "hidden-gem", "The answer is", PRIVATE_COMMENT] {
        assert!(!holds(&files, secret), "{secret}");
    }
    assert!(holds(&files, "decision-seconds") && holds(&files, "agon pack ."));
}

#[test]
fn a_library_loses_its_debug_information_and_its_other_agents_are_pointed_out() {
    let home = Home::new();
    let library = c_plugin("plugin-api/templates/c/dilemma-player.c", &["-g"]);
    home.write("plugins/own.so", &library);
    let has_joss = |(_, library): &&(&str, &[u8])| library.windows(4).any(|word| word == b"joss");
    home.write("plugins/many.so", agon_bundled::LIBRARIES.iter().find(has_joss).unwrap().1);
    home.write("course.toml", "game = 'dilemma'\nhouse = ['my-agent', 'many:joss']");

    let notes = home.json("kit course.toml --to kit.zip --lang c")["notes"].to_string();
    assert!(notes.contains("its house and panel are handed out"), "{notes}");
    assert!(notes.contains("also holds `bully`") && !notes.contains("holds `joss`"), "{notes}");
    let handed_out = &unzip(&home.path("kit.zip"))["kit/practice/my-agent.so"];
    let names_its_source = |bytes| String::from_utf8_lossy(bytes).contains("dilemma-player.c");
    assert!(names_its_source(&library) && !names_its_source(handed_out));
}

#[test]
fn an_opponent_that_is_its_own_source_is_handed_out_only_when_asked() {
    let home = Home::new();
    home.write("week-9.toml", "game = 'tanks'\npractice = ['scanner.rules']");
    home.write("scanner.rules", RULES);
    let made = home.run("kit week-9.toml --to week-9.zip --lang c");
    assert!(made.stdout.contains("`scanner` is left out"), "{made:?}");
    assert!(!holds(&unzip(&home.path("week-9.zip")), RULES));

    let student = student_of(&home, "--lang c --with-source");
    let played = student.json("match tanks scanner --course week-9/course.toml --set rounds=1");
    assert_eq!(played["seats"].as_array().unwrap().len(), 2);
}

#[test]
fn a_kit_that_would_not_work_is_not_made() {
    let home = teacher();
    let make = |flags: &str| home.run(&format!("kit week-9.toml --lang c {flags}"));
    make("--to week-9.toml").assert_fails(1, &["must end in .zip"]);
    assert_eq!(fs::read_to_string(home.path("week-9.toml")).unwrap(), COURSE);
    home.run("kit week-9.toml --to kit.zip --starter .").assert_fails(1, &["its own folder"]);
    home.write("opponents/medium.c", "int broken(");
    make("--to kit.zip").assert_fails(1, &["week-9.toml", "medium.c", "did not build"]);
    assert!(!home.path("kit.zip").exists());
}

#[test]
fn a_teacher_s_own_starter_and_map_go_in_the_kit() {
    let home = Home::new();
    let map = fs::read_to_string(repository("docs/maps/crypt.txt")).unwrap();
    home.write("maps/tomb.txt", &map);
    home.write("week-9.toml", "game = 'pyramid'\n[settings]\nlayout = 'maps/tomb.txt'");
    home.write("starter/agent.c", "// Your code here");
    home.write("starter/answer.so", "the model answer");
    let student = student_of(&home, "--starter starter");
    assert!(student.path("week-9/agent.c").exists() && !student.path("week-9/answer.so").exists());

    student.json("new second --course week-9/course.toml --lang c");
    assert_eq!(fs::read_to_string(student.path("second/practice/tomb.txt")).unwrap(), map);
    assert_eq!(student.json("check second")["files"][0]["fit"], true);
}
