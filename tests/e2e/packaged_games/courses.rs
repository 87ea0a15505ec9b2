//! A course's own game, from the kit to the marks.

use std::fs::File;

use serde_json::Value;

use super::{CONNECT_FOUR, DICE, HIGH_CARD, agent, assert_no_fault, home_with};
use crate::support::projects::{run_in, run_python_in};
use crate::support::{Home, has_tools, python_with};

const COURSE: &str = "game = \"rules/four.py\"\nrepeat = 2\npractice = [\"random\"]\n\
                      [settings]\ncolumns = 5\n[[marks]]\npoints = 3\n";

#[test]
fn a_kit_carries_the_game_and_a_class_is_marked_under_the_teachers_own() {
    let Some(teacher) = home_with(&[]) else { return };
    teacher.write("rules/four.py", CONNECT_FOUR);
    teacher.write("cs101.toml", COURSE);
    teacher.json("kit cs101.toml --to kit.zip --lang python");

    let student = Home::new();
    let mut kit = zip::ZipArchive::new(File::open(teacher.path("kit.zip")).unwrap()).unwrap();
    kit.extract(student.path("")).unwrap();
    std::fs::copy(student.path("kit/course.toml"), student.path("course.toml")).unwrap();
    assert_eq!(student.json("games")["games"].as_array().unwrap().len(), 5, "its game is missing");
    student.write("practice/game/four.py", CONNECT_FOUR);
    assert_eq!(student.json("games")["games"][5]["source"], "course");
    assert_eq!(student.json("dev kit --once")["agents"][0]["game"], "connect-four");
    assert_eq!(student.json("check kit")["files"][0]["fit"], true);
    let line = "match connect-four kit/agent.py --course kit/course.toml";
    assert_no_fault(&student.json(line));
    student.json("pack kit --to one.zip");

    teacher.write("class/student-one.zip", std::fs::read(student.path("one.zip")).unwrap());
    teacher
        .write("class/student-two/bot.py", agent("two", "connect-four", "return state.moves[0]"));
    // Under these rules the first move would win.
    teacher.write("class/student-two/four.py", CONNECT_FOUR.replace(">= 4", ">= 1"));
    teacher.write("class/student-three/four.py", CONNECT_FOUR);
    let ran = teacher.json("tournament --config cs101.toml --class class --seed 1");
    let marks =
        Vec::from_iter(ran["standings"].as_array().unwrap().iter().map(|row| row["marks"].clone()));
    assert_eq!(marks, [3.0, 3.0], "{ran}");
    assert!(ran.to_string().contains("student-three"), "{ran}");
    teacher.json("export 1 --to out --feedback --replays");
    let exported = teacher.json("replay out/replays/1.agon --python /nowhere");
    assert!(exported["moves"].as_array().unwrap().len() >= 7);
}

#[test]
fn the_starters_build_pass_their_tests_and_play() {
    let Some(home) = home_with(&[CONNECT_FOUR]).filter(|_| has_tools(&["make"])) else { return };
    for language in ["c", "cpp", "python"] {
        home.json(&format!("new {language} --game connect-four --lang {language}"));
    }
    for language in ["c", "cpp"] {
        run_in(&home.path(language), "make");
        assert!(run_in(&home.path(language), "make test").contains("ok"));
        assert_no_fault(
            &home.json(&format!("match connect-four {language}/{language}.so python/agent.py")),
        );
    }
    if let Some(python) = python_with("pytest") {
        run_python_in(&home.path("python"), &python, &["-m", "pytest"]);
    }
}

#[test]
fn the_rust_starters_of_a_game_and_of_its_agent_build_and_play() {
    let home = Home::new();
    let build = |line: &str, name: &str| {
        let library = home.json(line)["library"].as_str().unwrap().replace("target/", "");
        crate::support::projects::share_sdk(&home.path(name));
        run_in(&home.path(name), "cargo build --offline");
        let built = std::fs::read(crate::support::projects::shared_target().join(library)).unwrap();
        home.write(&format!("plugins/{name}.so"), built);
    };
    build("new fours --new-game", "fours");
    build("new fours-bot --game fours", "fours-bot");
    run_in(&home.path("fours-bot"), "cargo test --offline");
    assert_no_fault(&home.json("match fours fours-bot random --set decision-seconds=60"));
}

#[test]
fn every_format_plays_whatever_the_number_of_seats() {
    let Some(home) = home_with(&[CONNECT_FOUR, HIGH_CARD, DICE]) else { return };
    for game in ["connect-four", "high-card", "dice"] {
        for format in [
            "round-robin",
            "gauntlet",
            "swiss",
            "single-elimination",
            "double-elimination",
            "groups",
        ] {
            let line =
                format!("tournament {game}{} --format {format} --seed 1", " random".repeat(5));
            let ran = home.json(&line);
            assert_eq!(ran["complete"], true, "{line}");
            assert!(
                ran["standings"].as_array().unwrap().iter().all(|row| row["faults"] == 0),
                "{ran}"
            );
        }
    }
}

#[test]
fn compare_and_tune_find_the_better_agent() {
    let Some(home) = home_with(&[DICE]) else { return };
    let act = "return state.moves[state.turn > self.rolls]";
    let tunable = agent("bot", "dice", act)
        .replace("    def act", "    rolls = agon.integer(1, 1, 4)\n    def act");
    home.write("plugins/bot.py", tunable);
    let compared = home.json("compare dice bot@rolls=3 bot --seed 1");
    assert_eq!(compared["verdict"], "better", "{compared}");
    let tuned: Value = home.json("tune dice bot --against random --seed 1 --budget 40");
    assert!(tuned.to_string().contains("bot@rolls=4"), "{tuned}");
}

#[test]
fn shares_add_up_though_some_scores_are_negative() {
    let Some(home) = home_with(&[HIGH_CARD]) else { return };
    home.write("cup.toml", "game = \"high-card\"\nseats = 3\nrank-by = \"share\"\nrepeat = 4\n");
    let ran = home.json("tournament --config cup.toml high-card random random random --seed 1");
    let shares = ran["standings"].as_array().unwrap().iter().map(|row| row["score"].as_f64());
    assert!((shares.sum::<Option<f64>>().unwrap() - 1.0).abs() < 1e-9, "{ran}");
}

#[test]
fn a_versions_score_under_earlier_rules_is_set_apart() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    let build_playing = |place: usize| {
        let act = format!("return state.moves[{place} % len(state.moves)]");
        home.write("work/bot.py", agent("bot", "connect-four", &act));
        home.json("dev work/bot.py --once --against random");
        home.run("versions bot").stdout.contains("One in brackets")
    };
    assert!(!(0..3).any(build_playing));
    home.write("plugins/game0.py", CONNECT_FOUR.replace(">= 4", ">= 3"));
    assert!(build_playing(3));
}
