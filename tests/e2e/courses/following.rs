//! The author's commands, in a project that has a course.

use serde_json::{Value, json};

use super::*;
use crate::support::has_tools;

fn names(seats: &Value) -> Vec<&str> {
    let seats = seats.as_array().expect("a list").iter();
    seats.map(|seat| seat["agent"].as_str().expect("a name")).collect()
}

#[test]
fn match_and_compare_follow_the_course_under_the_user_s_own_flags() {
    let home = student_of(&teacher(), "--lang c");
    let course = "--course week-9/course.toml";
    let played = home.json(&format!("match dilemma medium grudger {course}"));
    assert_eq!(played["turns"], 7);
    let alone = home.json(&format!("match dilemma grudger {course} --set rounds=3"));
    assert_eq!((names(&alone["seats"]), &alone["turns"]), (vec!["grudger", "joss"], &json!(3)));
    let compared = home.json(&format!("compare dilemma grudger defector {course} --max-seeds 1"));
    assert_eq!(compared["opponents"], json!(["joss", "medium@patience=2"]));

    home.run(&format!("match tanks a b {course}")).assert_fails(1, &["for dilemma, not tanks"]);
    home.run("match dilemma joss medium").assert_fails(1, &["medium"]);
}

#[test]
fn a_course_in_the_current_folder_is_followed_for_its_own_game_only() {
    let home = Home::new();
    home.write("course.toml", COURSE);
    let played = home.run("match dilemma joss grudger --json");
    assert_eq!(played.json()["turns"], 7);
    assert!(played.stderr.contains("Following") && played.stderr.contains("medium.c"));
    home.json("new other --game tanks --lang c");
    assert!(!home.path("other/course.toml").exists());

    home.write("course.toml", "game = 'dilemma'\npractise = []");
    home.run("match dilemma joss grudger").assert_fails(1, &["course.toml", "line 2", "practise"]);
}

#[test]
fn dev_plays_the_course_in_a_new_project_too() {
    if !has_tools(&["make"]) {
        return;
    }
    let home = student_of(&teacher(), "--lang c");
    assert_eq!(home.json("new second --course week-9/course.toml --lang c")["game"], "dilemma");
    for project in ["week-9", "second"] {
        let report = home.json(&format!("dev {project} --once"));
        let matches = report["agents"][0]["matches"].to_string();
        assert!(
            matches.contains("medium@patience=2") && !matches.contains("cooperator"),
            "{report}"
        );
    }
    home.run("new third").assert_fails(2, &["--game", "--course"]);
}
