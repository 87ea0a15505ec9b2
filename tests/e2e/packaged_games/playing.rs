//! Finding games, and playing them in each runtime.

use std::env::consts::DLL_SUFFIX;

use serde_json::{Value, json};

use super::{CONNECT_FOUR, DICE, HIGH_CARD, assert_no_fault, home_with, library, of_seats};
use crate::support::modules::{has_rust_target, rust_module};
use crate::support::{Home, repository};

#[test]
fn a_file_in_the_plugin_folder_is_a_game_with_opponents_and_settings() {
    let Some(home) = home_with(&[CONNECT_FOUR, HIGH_CARD, DICE]) else { return };
    // The second time, each file's verdict is remembered.
    for _ in 0..2 {
        let games = home.json("games")["games"].as_array().unwrap().clone();
        assert_eq!(games[0], json!({"name": "dilemma", "source": "built-in", "seats": [2, 2]}));
        let expected = [
            json!({"name": "connect-four", "source": "game0.py", "seats": [2, 2]}),
            json!({"name": "dice", "source": "game2.py", "seats": [1, 1]}),
            json!({"name": "high-card", "source": "game1.py", "seats": [3, 16]}),
        ];
        assert_eq!(games[5..], expected);
    }
    let names = |game: &str| {
        let listed = home.json(&format!("list {game}"));
        Vec::from_iter(
            listed["agents"].as_array().unwrap().iter().map(|agent| agent["name"].clone()),
        )
    };
    assert_eq!(names("connect-four"), ["mcts", "random"]);
    assert_eq!(names("high-card"), ["random"], "its secrets keep `mcts` out");
    home.run("match connect-four random random --set columns=3")
        .assert_fails(1, &["`columns` must be a whole number from 4 to 12"]);
    home.run("match high-card random random").assert_fails(1, &["takes 3 to 16 agents, not 2"]);
    home.run("match connect-for random random").assert_fails(1, &["nearest: `connect-four`"]);
}

#[test]
fn an_unknown_games_own_file_is_named_before_other_broken_ones() {
    let Some(home) = home_with(&["(", "((", "((("]) else { return };
    home.write("plugins/my_game.py", "import agon\n)");
    home.run("match my-game random random").assert_fails(1, &["my_game.py was rejected"]);
    home.write("plugins/both.py", DICE.to_owned() + &super::agent("bot", "dice", "return 0"));
    home.run("match dice random")
        .assert_fails(1, &["both.py: it holds agents, so its game is not"]);
}

#[test]
fn two_files_with_one_name_or_a_built_in_name_are_refused() {
    let changed = CONNECT_FOUR.replace(">= 4", ">= 3");
    let Some(home) =
        home_with(&[CONNECT_FOUR, &changed, &DICE.replace("class Dice", "class Tanks")])
    else {
        return;
    };
    home.run("match connect-four random random")
        .assert_fails(1, &["game1.py also defines the game", "the name `tanks` is taken"]);
    assert_no_fault(&home.json("match plugins/game1.py random random"));
}

#[test]
fn connect_four_is_the_same_game_in_python_as_a_library_and_as_a_module() {
    let Some(home) = home_with(&[]).filter(|_| has_rust_target()) else { return };
    let native = format!("rules{DLL_SUFFIX}");
    home.write("rules.py", CONNECT_FOUR);
    home.write(&native, library("connect-four"));
    home.write("rules.wasm", rust_module("agon-connect-four"));
    let play = |game: &str, seats: &str| {
        let played = home.json(&format!("match {game} {seats} --seed 1 --set decision-seconds=60"));
        assert_no_fault(&played);
        played["digest"].clone()
    };
    for game in [&native, "rules.wasm"] {
        assert_eq!(play(game, "random random"), play("rules.py", "random random"), "{game}");
    }
    // Python plays games out with dice of its own, so only Rust's two builds search alike.
    let searching = "mcts@tries=12 random --set columns=5";
    let as_library = play(&native, searching);
    assert_eq!(play("rules.wasm", searching), as_library);
    let by_seat = format!("{searching} --log");
    assert_eq!(play("rules.wasm", &by_seat), as_library, "with a worker for each seat");
}

#[test]
fn each_example_agent_and_mcts_beat_random() {
    let Some(home) = home_with(&[CONNECT_FOUR]).filter(|_| has_rust_target()) else { return };
    let in_python = repository("plugins/examples/games/connect_four_alpha_beta.py");
    home.write("plugins/search.py", std::fs::read(in_python).unwrap());
    home.write(&format!("plugins/othello{DLL_SUFFIX}"), library("othello"));
    home.write("plugins/search.wasm", rust_module("agon-othello-alpha-beta"));
    for (game, searcher) in [
        ("connect-four", "alpha-beta@depth=2"),
        ("connect-four", "mcts@tries=150"),
        ("othello", "alpha-beta@depth=2"),
    ] {
        let line = format!("tournament {game} {searcher} random --repeat 4 --seed 1");
        let standings = &home.json(&format!("{line} --set decision-seconds=60"))["standings"];
        assert_eq!(
            (&standings[0]["agent"], &standings[0]["score"]),
            (&json!(searcher), &json!(1.0))
        );
    }
}

#[test]
fn simultaneous_moves_with_chance_repeat_and_their_parts_add_up() {
    let Some(home) = home_with(&[HIGH_CARD]) else { return };
    let line = format!("match high-card{} --set hands=9", " random".repeat(16));
    let [played, again, other] = [1, 1, 2].map(|seed| home.json(&format!("{line} --seed {seed}")));
    assert!(played["digest"] == again["digest"] && played["digest"] != other["digest"]);
    assert_eq!(played["turns"], 9);
    let number = |value: &Value| value.as_f64().unwrap();
    for seat in played["seats"].as_array().unwrap() {
        let parts = &seat["parts"];
        assert_eq!(number(&parts["pots_won"]) + number(&parts["stakes"]), number(&seat["score"]));
    }
    assert!(of_seats(&played, "score").iter().any(|score| number(score) > 0.0));
}

#[test]
fn at_a_solitaire_each_seat_has_its_own_copy_and_the_same_luck() {
    let Some(home) = home_with(&[DICE]) else { return };
    home.write("plugins/bold.py", super::agent("bold", "dice", "return ('roll', 1000)"));
    home.write("plugins/shy.py", super::agent("shy", "dice", "return state.moves[state.turn > 2]"));
    let scores =
        |agents: &str| of_seats(&home.json(&format!("match dice {agents} --seed 3")), "score");
    let (bold, shy) = (scores("bold").remove(0), scores("shy").remove(0));
    assert!(bold.as_f64() > shy.as_f64());
    assert_eq!(scores("shy bold bold"), [shy, bold.clone(), bold]);
}

#[test]
fn a_new_games_project_is_fit_and_plays() {
    let Some(home): Option<Home> = home_with(&[]) else { return };
    let made = home.json("new MyGame --new-game --lang python");
    assert_eq!(made["game"], "my-game");
    assert_eq!(home.json("check MyGame")["files"][0]["game"]["name"], "my-game");
    assert_eq!(home.json("dev MyGame --once")["problem"], Value::Null);
    assert_no_fault(&home.json("match my-game random random"));
    home.run("new other --new-game --lang c").assert_fails(1, &["Python or Rust"]);
}
