//! Pyramid on the command line, and with a person at the window.

use egui::Key;

use crate::support::plugins::c_plugin;
use crate::support::window::Window;
use crate::support::{Home, repository};

/// The hero's passage, with an ankh, and a mummy that is walled in beside it.
const PASSAGE: &str =
    "##############\n#H.A........E#\n##############\n#M############\n##############";

/// Sits down as the hero of a map.
fn play_map(window: &mut Window, home: &Home, map: &str) {
    window.click("Game");
    window.click("Pyramid");
    window.click("Settings");
    window.click("Map");
    window.click("Choose a file…");
    window.give_path(&home.write("map.txt", map));
    window.until("the chosen file", |it| it.labels().iter().all(|it| it != "Path").then_some(()));
    window.0.run_steps(5);
    window.click("Apply and play");
    window.click("Seat 1:");
    window.click("Choose You");
    window.wait_for("Ready");
}

#[test]
fn every_layout_plays_in_darkness_with_treasure_and_replays_without_its_file() {
    let home = Home::new();
    let crypt = home.write("crypt.txt", std::fs::read(repository("docs/maps/crypt.txt")).unwrap());
    for layout in ["halls", "maze", "crypt.txt"] {
        let settings =
            format!("--set layout={layout} --set darkness=9 --set treasure=on --set damage=0");
        let line =
            format!("match pyramid explorer ghoul --seed 1 {settings} --replay {layout}.agon");
        assert_eq!(home.json(&line)["seats"][0]["score"], 1.0, "{layout}");
    }
    std::fs::remove_file(crypt).unwrap();
    assert_eq!(home.json("replay crypt.txt.agon --verify")["seats"][0]["score"], 1.0);
}

#[test]
fn a_bad_map_is_refused_with_its_file_line_and_cause() {
    let home = Home::new();
    home.write("tomb.txt", "\u{feff}####\r\n#H##\r\n##E#\r\n####\r\n");
    let words = ["tomb.txt: line 3, column 3: the hero cannot reach this exit"];
    home.run("match pyramid runner mummy --set layout=tomb.txt").assert_fails(1, &words);
}

#[test]
fn a_person_steers_the_hero_and_sees_each_state_in_the_tomb_and_in_the_diagram() {
    let home = Home::new();
    let mut window = Window::open(&home);
    play_map(&mut window, &home, PASSAGE);
    window.click("Inspect mummy");
    window.0.run_steps(20);
    assert!(window.shows("Tick 0 / 0"), "the game waits for a key");

    window.press(Key::ArrowUp);
    window.wait_for("Mummy 1: Seek");
    window.wait_for("Diagram of mummy 1, in Seek");
    window.0.key_down(Key::ArrowRight);
    window.wait_for("Mummy 1: Cower");
    window.wait_for("Diagram of mummy 1, in Cower");
    window.wait_for("Escaped with 100 health");
    window.wait_for("Inspect You rank 1");
}

#[test]
fn in_darkness_a_person_sees_neither_a_hidden_mummy_nor_its_thinking() {
    let home = Home::new();
    let mut window = Window::open(&home);
    play_map(&mut window, &home, PASSAGE);
    window.click("Settings");
    window.type_into("Sight in the dark", "5");
    window.click("Apply and play");
    window.click("Inspect mummy");
    window.wait_for("hidden until your match is over");
    window.0.key_down(Key::ArrowRight);
    window.until("a few ticks", |it| (!it.shows("Tick 0 /")).then_some(()));
    assert!(!window.shows("Mummy 1"));
    window.wait_for("Mummy 1: Cower");
}

#[test]
fn a_rebuilt_guardian_restarts_a_persons_game_with_its_new_states() {
    let statue = |state| c_plugin("tests/plugins/c/statue.c", &[&format!("-DSTATE=\"{state}\"")]);
    let home = Home::new();
    home.write("plugins/statue.so", statue("Dozing"));
    let mut window = Window::open(&home);
    play_map(&mut window, &home, PASSAGE);
    window.click("Seat statue");
    window.wait_for("Inspect statue");
    window.wait_for("Ready");
    window.press(Key::ArrowUp);
    window.wait_for("Mummy 1: Dozing");

    home.write("plugins/statue.so", statue("Awake"));
    window.wait_for("Ready");
    window.press(Key::ArrowUp);
    window.wait_for("Mummy 1: Awake");
}
