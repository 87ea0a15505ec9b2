//! Dungeon on the command line, and with a person at the window.

use egui::Key;

use crate::support::plugins::cargo_build;
use crate::support::window::Window;
use crate::support::{Home, repository};

fn open(home: &Home) -> Window {
    let mut window = Window::open(home);
    window.click("Game");
    window.click("Dungeon");
    window
}

#[test]
fn a_full_table_plays_and_replays() {
    let home = Home::new();
    let agents = "oracle oracle@depth=2 brawler turtle scholar random random turtle";
    let played = home.json(&format!("match dungeon {agents} --seed 1 --replay full.agon"));
    let seats = played["seats"].as_array().unwrap();
    assert!(seats.iter().all(|seat| seat["fault"].is_null() && seat["warnings"][0].is_null()));
    assert_eq!(home.json("replay full.agon --verify")["digest"], played["digest"]);
    home.run(&format!("match dungeon {agents} random")).assert_fails(1, &["2 to 8"]);
}

#[test]
fn the_example_fits_in_25_lines_and_the_inspector_shows_the_value_of_each_action() {
    let source =
        std::fs::read_to_string(repository("plugins/examples/dungeon/src/lib.rs")).unwrap();
    assert!(source.lines().count() <= 25);
    let arguments = ["--profile=plugin", "--package=agon-dungeon-example"];
    let library = cargo_build(&repository(""), &arguments, "plugin/libagon_dungeon_example.so");
    let home = Home::new();
    home.write("plugins/survivor.so", library);
    let played = home.json("match dungeon survivor random --seed 1 --set games=40");
    assert!(played["seats"][0]["score"].as_f64().unwrap() > 0.8, "{played}");

    let mut window = open(&home);
    window.click("Seat survivor");
    window.click("Inspect survivor");
    window.wait_for("attack seat 1: ");
    for action in ["rest: ", "train: ", "build: ", "attack self: ", "attack seat 4: ", ": best "] {
        assert!(window.shows(action), "{action}");
    }
}

#[test]
fn a_person_takes_a_seat_and_acts_by_button_and_by_key() {
    let home = Home::new();
    let mut window = open(&home);
    // The others are turtles, which never attack, so the person lives to make each move.
    for seat in ["Seat 1:", "Seat 2:", "Seat 4:"] {
        window.click(seat);
        window.click(if seat == "Seat 1:" { "Choose You" } else { "Choose turtle" });
    }
    window.until("the new table", |it| (!it.shows("Inspect scholar")).then_some(()));
    window.click("Build · 50%");
    window.wait_for("Seat 1 builds, rolls ");
    window.click("Attack 3");
    window.wait_for("Seat 1 attacks turtle, rolls ");
    window.wait_for("Your turn");
    window.press(Key::S);
    window.wait_for("Seat 1 attacks itself, rolls ");
}
