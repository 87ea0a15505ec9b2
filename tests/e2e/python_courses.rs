//! The examples in docs/python-courses.md, one for each course's convention, through the binary.

use std::process::Command;

use serde_json::Value;

use crate::support::{Home, repository};

const ONE_GAME: &str = "--set games=1 --set rounds=10 --set spread=0";

/// A home with the page's example of this name.
fn home_with(name: &str) -> Home {
    let page = std::fs::read_to_string(repository("docs/python-courses.md")).expect("the page");
    let (_, rest) = page.split_once(&format!("`{name}`:\n\n```python\n")).expect("the example");
    let home = Home::new();
    home.write(name, rest.split_once("```").expect("its end").0);
    home
}

/// Whether Agon's Python has these modules. Under CI a missing one is a failure.
fn has_modules(modules: &[&str]) -> bool {
    let python = std::env::var_os("AGON_PYTHON").unwrap_or_else(|| "python3".into());
    let script = "import importlib.util, sys; assert all(map(importlib.util.find_spec, sys.argv[1:]))";
    let search = Command::new(python).args(["-c", script]).args(modules).output();
    let has_all = search.is_ok_and(|search| search.status.success());
    assert!(has_all || std::env::var_os("CI").is_none(), "Python lacks one of {modules:?}");
    has_all
}

/// The first seat of a match, which must have had no fault.
#[track_caller]
fn first_seat(home: &Home, arguments: &str) -> Value {
    let seat = home.json(&format!("match {arguments}"))["seats"][0].take();
    assert_eq!(seat["fault"], Value::Null, "{seat}");
    seat
}

/// The first seat's points in ten rounds against an opponent that always takes. A give earns none.
#[track_caller]
fn takes_against_defector(home: &Home, agent: &str) -> f64 {
    let seat = first_seat(home, &format!("dilemma {agent} defector {ONE_GAME}"));
    (seat["score"].as_f64().expect("a score") * 10.0).round()
}

#[test]
fn a_pdbot_plays_as_python_2() {
    if has_modules(&[]) {
        let home = home_with("Wary_20412345.py");
        assert_eq!(takes_against_defector(&home, "./Wary_20412345.py"), 9.0);
    }
}

#[test]
fn a_strategy_gets_an_array_though_it_imports_nothing() {
    if has_modules(&["numpy"]) {
        assert_eq!(takes_against_defector(&home_with("slowGrudge.py"), "./slowGrudge.py"), 8.0);
    }
}

#[test]
fn a_move_sees_the_scores() {
    if has_modules(&[]) {
        assert_eq!(takes_against_defector(&home_with("team7.py"), "./team7.py"), 9.0);
    }
}

#[test]
fn the_dialect_is_a_parameter_and_check_names_what_may_differ() {
    if !has_modules(&[]) {
        return;
    }
    let home = Home::new();
    home.write("half.py", "def move(my_history, b, c, d):\n    return 'c' if 1 / 2 else 'b'\n");
    assert_eq!(takes_against_defector(&home, "./half.py"), 0.0);
    assert_eq!(takes_against_defector(&home, "./half.py@python=2"), 10.0);

    home.write("old.py", "def move(my_history, b, c, d):\n  print 1\n  return {'c': 1}.keys()[0]\n");
    let report = home.run("check ./old.py");
    let expected = "old.py, line 3: this goes through a dict or a set";
    assert!(report.stdout.contains(expected), "{report:?}");

    let seat = home.json("match dilemma ./old.py@python=3 defector")["seats"][0].take();
    assert!(seat["fault"].to_string().contains("old.py, line 2: SyntaxError"), "{seat}");
    assert!(!seat["warnings"].to_string().contains("tried to use the file"), "{seat}");
}

#[test]
fn axelrods_strategies_play_beside_a_files_own() {
    if !has_modules(&["axelrod", "numpy", "scipy", "yaml"]) {
        return;
    }
    let home = home_with("library.py");
    std::fs::rename(home.path("library.py"), home.path("plugins/library.py")).expect("it moves");
    assert_eq!(takes_against_defector(&home, "sulker"), 9.0);
}

#[test]
fn a_comprpg_player_gives_only_valid_lists_and_an_invented_move_is_named() {
    if !has_modules(&[]) {
        return;
    }
    let home = home_with("brawler.py");
    let seat = first_seat(&home, "comprpg ./brawler.py random --seed 1");
    assert_eq!(seat["warnings"].as_array().map(Vec::len), Some(0), "{seat}");
    assert!(seat["score"].as_f64() > Some(0.0), "{seat}");

    let source = std::fs::read_to_string(home.path("brawler.py")).expect("it was written");
    home.write("brawler.py", source.replace("move[\"name\"], *", "'Fireball', *"));
    let seat = first_seat(&home, "comprpg ./brawler.py random --seed 1");
    assert!(seat["warnings"].to_string().contains("has no attack `Fireball`"), "{seat}");
    assert_eq!(seat["score"], 0.0);
}
