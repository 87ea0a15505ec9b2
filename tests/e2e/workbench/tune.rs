//! `agon tune` and the Tuning page on real agents. Error rates are checked beside it, by simulation.

use std::path::PathBuf;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::plugins::c_plugin;
use crate::support::window::Window;
use crate::support::{Home, eventually, python_with};

/// Two matches make a trial.
const SHORT: &str = "--against cooperator --set games=1 --set rounds=100 --set isolation=match";

fn home_with_tunable() -> Home {
    let home = Home::new();
    home.write("plugins/tunable.so", c_plugin("tests/plugins/c/tunable.c", &[]));
    home
}

fn tune(home: &Home, arguments: &str) -> Value {
    home.json(&format!("tune dilemma {arguments} {SHORT}"))
}

fn winning(result: &Value, key: &str) -> f64 {
    result["winner"][key].as_str().and_then(|value| value.parse().ok()).expect("it is a number")
}

fn journal(home: &Home) -> Option<PathBuf> {
    Some(std::fs::read_dir(home.path("tunings")).ok()?.next()?.ok()?.path())
}

fn journal_lines(home: &Home) -> usize {
    let text = journal(home).and_then(|path| std::fs::read_to_string(path).ok());
    text.unwrap_or_default().lines().count()
}

#[test]
fn a_sweep_finds_the_known_best_and_names_it_for_other_commands() {
    let home = home_with_tunable();
    let arguments = "tunable --param aim --budget 240 --seed 1";
    let result = tune(&home, arguments);
    assert_eq!(result["winner"], json!({"aim": "37"}), "{result}");
    assert!(result["method"] == "sweep" && result["verdict"] == "better", "{result}");
    let name = result["winner_agent"].as_str().unwrap();
    let compared = home.json(&format!("compare dilemma {name} tunable {SHORT} --seed 2"));
    assert_eq!(compared["verdict"], "better");

    let output = home.run(&format!("tune dilemma {arguments} {SHORT}"));
    for words in ["really is better than the defaults", "aim = 37", "tunable@aim=37", "─●"] {
        assert!(output.stdout.contains(words), "{words} in {output:?}");
    }
    assert!(output.stderr.contains("from an earlier run"), "{output:?}");
}

#[test]
fn two_parameters_make_a_heat_map_and_text_is_tuned_within_a_given_range() {
    let home = home_with_tunable();
    let arguments = "tunable@level=1 --param level=0..8 --param rate --steps 3 --budget 1 --seed 1";
    let result = tune(&home, arguments);
    assert_eq!(winning(&result, "level"), 6.0, "{result}");
    assert!((winning(&result, "rate") - 0.8).abs() < 0.05, "{result}");
    assert!(result["winner_agent"].as_str().unwrap().starts_with("tunable@level=6@rate="));
    let output = home.run(&format!("tune dilemma {arguments} {SHORT}"));
    assert!(output.stdout.contains("level \\ rate") && output.stdout.contains("██"), "{output:?}");
}

#[test]
fn a_search_of_every_ranged_parameter_comes_near_the_known_best() {
    let result = tune(&home_with_tunable(), "tunable --budget 600 --seed 1");
    let keys = result["parameters"].as_array().unwrap().iter().map(|each| &each["key"]);
    assert_eq!(keys.collect::<Vec<_>>(), ["aim", "rate", "luck"]);
    assert!(result["method"] == "cross-entropy" && result["better"] == true, "{result}");
    assert!((winning(&result, "aim") - 37.0).abs() <= 6.0, "{result}");
    assert!((winning(&result, "rate") - 0.8).abs() <= 0.1, "{result}");
}

#[test]
fn a_lucky_winner_is_not_called_better_and_a_fault_never_wins() {
    let home = home_with_tunable();
    let lucky = (1..=4).map(|seed| {
        tune(&home, &format!("tunable --param luck --budget 1 --max-seeds 20 --seed {seed}"))
    });
    let verdicts: Vec<_> = lucky.map(|result| result["verdict"].clone()).collect();
    assert!(verdicts.contains(&json!("too-close")) && !verdicts.contains(&json!("better")));

    let idle = tune(&home, "tunable --param mood=calm,wild --budget 1");
    assert!(idle["verdict"] == "identical" && idle["better"] == false, "{idle}");
    let fatal = tune(&home, "tunable --param mood=fatal,wild --budget 1");
    assert!(fatal["verdict"] == "defaults-best" && fatal["faults"] == 4, "{fatal}");
}

#[test]
fn a_run_that_is_interrupted_killed_and_damaged_ends_as_an_unbroken_one() {
    let home = home_with_tunable();
    let line = format!("tune dilemma tunable --budget 600 {SHORT} --json");
    let stop_with = |signal| {
        let before = journal_lines(&home);
        let running = home.start(line.split_whitespace().chain(["--jobs", "1"]));
        eventually("progress", || (journal_lines(&home) > before + 10).then_some(()));
        running.signal(signal);
        running.finish()
    };
    let interrupted = stop_with(Signal::INT);
    interrupted.assert_fails(1, &["the same command goes on"]);
    assert!(interrupted.json()["finished"] == false && interrupted.json()["verdict"].is_null());
    assert_eq!(stop_with(Signal::KILL).status, None);

    let path = journal(&home).unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    let (sound, last) = text.split_at(text.rfind("\"score\":").unwrap());
    std::fs::write(&path, sound.to_owned() + &last.replace("\"score\":", "\"score\":9")).unwrap();
    let resumed = home.run(&line);
    assert!(resumed.stderr.contains("from an earlier run"), "{resumed:?}");

    let seed = interrupted.json()["seed"].as_str().unwrap().to_owned();
    let unbroken = home.run(&format!("{line} --seed {seed} --jobs 3"));
    assert_eq!((resumed.json(), &*unbroken.stderr), (unbroken.json(), ""));
}

#[test]
fn starting_over_takes_a_new_seed_and_a_newer_agons_journal_is_left_alone() {
    let home = home_with_tunable();
    let arguments = "tunable --param mood=calm,wild --budget 1";
    let first = tune(&home, arguments);
    assert_eq!(tune(&home, arguments), first);
    assert_ne!(tune(&home, &format!("{arguments} --start-over"))["seed"], first["seed"]);

    let (path, newer) = (journal(&home).unwrap(), "{\"version\":2}\n");
    std::fs::write(&path, newer).unwrap();
    home.run(&format!("tune dilemma {arguments} {SHORT}")).assert_fails(1, &["a newer Agon"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_request_that_cannot_be_tuned_says_why() {
    let home = home_with_tunable();
    for (arguments, words) in [
        ("cooperator", "declares no parameters"),
        ("tunable --param aim=0..200", "from 0 to 100, not `200`"),
        ("tunable --param aym", "nearest: `aim`"),
        ("tunable --param level", "like `level=0..10`"),
        ("tunable --param aim --param aim", "named twice"),
        ("tunable --steps 5", "only a sweep has steps"),
        ("tunable@aim=1@rate=1@luck=1", "no free parameter"),
        ("tunable --seats 3", "has 2 seats"),
    ] {
        home.run(&format!("tune dilemma {arguments}")).assert_fails(1, &[words]);
    }
    home.write("mine.rules", "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN\n");
    home.run("tune tanks mine.rules").assert_fails(1, &["declares no parameters"]);
}

#[test]
fn a_python_benefit_is_tuned_by_its_arguments_and_keeps_its_depth() {
    if python_with("").is_none() {
        return;
    }
    let home = Home::new();
    let source = "import agon\nfrom agon.dungeon import State\n\
                  def benefit(state, wants_health=agon.flag(False)):\n    \
                  return state.mine.health * (1 if wants_health else -1)\n";
    home.write("mine.py", source);
    let result = home.json("tune dungeon mine.py --against random --budget 12 --seed 1");
    assert_eq!(result["winner"], json!({"wants-health": "true"}), "{result}");
    assert_eq!(result["verdict"], "better");
}

#[test]
fn the_page_tunes_stops_resumes_and_shows_the_winner() {
    let home = Home::new();
    let library = home.write("work/tunable.so", c_plugin("tests/plugins/c/tunable.c", &[]));
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("Open a project");
    window.give_path(library.parent().unwrap());
    for opponent in ["hard-prober", "zd-gtft-2"] {
        window.click(&format!("Remove {opponent}"));
    }
    window.click("Remove ");
    window.click("Tuning");
    window.click("Tune Rate");
    window.click("Tune Luck");
    window.wait_for("Slider for Rate");
    window.type_into("Range of Aim", "0..500");
    window.wait_for("from 0 to 100, not `500`");
    window.type_into("Range of Aim", "37,90");
    window.type_into("Budget", "240");
    window.click("Tune");
    window.wait_for("aim = 90: ");
    window.click("Stop");
    window.wait_for("The tuning stopped after");
    window.click("Resume");
    window.wait_for("came from an earlier run");
    window.wait_for("The winner really is better");
    window.click("Watch it play");
    window.wait_for("tunable.v1@aim=37");
}

#[test]
fn a_slider_in_the_arena_sets_a_parameter() {
    let home = home_with_tunable();
    let mut window = Window::open(&home);
    window.click("Seat tunable");
    window.click("Parameters of seat 1");
    window.wait_for("Slider for Rate");
    assert!(!window.shows("Slider for Level"));
    window.focus("Slider for Aim");
    window.press(egui::Key::ArrowRight);
    window.click("Apply and play");
    window.wait_for("tunable@aim=11");
}
