//! The examples in docs/python-courses.md, one for each course's convention, through the binary.

use serde_json::{Value, json};

use super::support::{TEN_ROUNDS, has_python, with_and_without_landlock};
use crate::support::{Home, repository};

/// A home with the page's example of this name.
fn home_with(name: &str) -> Home {
    let page = std::fs::read_to_string(repository("docs/python-courses.md")).expect("the page");
    let (_, rest) = page.split_once(&format!("`{name}`:\n\n```python\n")).expect("the example");
    let home = Home::new();
    home.write(name, rest.split_once("```").expect("its end").0);
    home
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
    let seat = first_seat(home, &format!("dilemma {agent} defector {TEN_ROUNDS}"));
    (seat["score"].as_f64().expect("a score") * 10.0).round()
}

#[test]
fn a_pdbot_plays_as_python_2() {
    with_and_without_landlock(|| {
        let home = home_with("Wary_20412345.py");
        assert_eq!(takes_against_defector(&home, "./Wary_20412345.py"), 9.0);
    });
}

#[test]
fn a_strategy_gets_an_array_though_it_imports_nothing() {
    with_and_without_landlock(|| {
        assert_eq!(takes_against_defector(&home_with("slowGrudge.py"), "./slowGrudge.py"), 8.0);
    });
}

#[test]
fn a_move_sees_the_scores() {
    with_and_without_landlock(|| {
        assert_eq!(takes_against_defector(&home_with("team7.py"), "./team7.py"), 9.0);
    });
}

#[test]
fn the_dialect_is_a_parameter_and_check_names_what_may_differ() {
    if !has_python() {
        return;
    }
    let home = Home::new();
    home.write("half.py", "def move(my_history, b, c, d):\n    return 'c' if 1 / 2 else 'b'\n");
    assert_eq!(takes_against_defector(&home, "./half.py"), 0.0);
    assert_eq!(takes_against_defector(&home, "./half.py@python=2"), 10.0);

    home.write(
        "old.py",
        "def move(my_history, b, c, d):\n  print 1\n  return {'c': 1}.keys()[0]\n",
    );
    let report = home.run("check ./old.py");
    let expected = "old.py, line 3: this goes through a dict or a set";
    assert!(report.stdout.contains(expected), "{report:?}");

    let seat = home.json("match dilemma ./old.py@python=3 defector")["seats"][0].take();
    assert!(seat["fault"].to_string().contains("old.py, line 2: SyntaxError"), "{seat}");
    assert!(!seat["warnings"].to_string().contains("tried to use the file"), "{seat}");
}

#[test]
fn axelrods_strategies_play_beside_a_files_own() {
    if crate::support::python_with("axelrod numpy scipy yaml").is_none() {
        return;
    }
    with_and_without_landlock(|| {
        let home = home_with("library.py");
        // This team is classified from its members' source, and one of them uses scipy.
        let source = std::fs::read_to_string(home.path("library.py")).expect("it was written");
        home.write("plugins/library.py", source + "AGENTS += [axelrod.MetaWinnerLongMemory]");
        let played =
            home.json(&format!("match dilemma sulker meta-winner-long-memory {TEN_ROUNDS}"));
        for seat in played["seats"].as_array().expect("the seats") {
            assert_eq!((&seat["fault"], &seat["warnings"]), (&Value::Null, &json!([])));
            assert!(seat["score"].as_f64() > Some(0.0), "{seat}");
        }
    });
}

#[test]
fn a_comprpg_player_gives_only_valid_lists_and_an_invented_move_is_named() {
    if !has_python() {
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
