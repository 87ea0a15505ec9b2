//! The inspector's pages, and the plots over the timeline.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::{MATCHES, TURRET};
use crate::support::Home;
use crate::support::window::Window;

fn go_to(window: &mut Window, turn: u32) {
    window.press(Key::Home);
    for _ in 0..turn {
        window.press(Key::ArrowRight);
    }
}

fn open_to_its_end(window: &mut Window, home: &Home, game: &str) {
    let name = format!("{}.agon", game.split(' ').next().expect("a game"));
    home.json(&format!("match {game} --seed 1 --replay {name}"));
    window.drop_file(&home.path(&name));
    window.wait_for(&format!("Replay: {name}"));
    window.wait_for(" rank ");
}

#[test]
fn every_game_has_a_plot_and_shows_the_call_that_the_command_line_does() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.play_flat_out();
    for (game, field) in MATCHES {
        open_to_its_end(&mut window, &home, game);
        assert!(window.shows("Plot of "), "{game}");
        window.click("Messages");
        let name = game.split(' ').next().unwrap();
        window.press(Key::Home);
        window.wait_for("It has been shown nothing yet");
        for turn in 1..=5 {
            window.press(Key::ArrowRight);
            let calls = &home.json(&format!("inspect {name}.agon --turn {turn}"))["calls"];
            let heading = window.labels().into_iter().find(|label| label.starts_with("IN "));
            let shown = heading.and_then(|heading| heading.rsplit(' ').next()?.parse::<u64>().ok());
            assert_eq!(shown, calls[0]["turn"].as_u64(), "{game}, turn {turn}");
        }
        assert!(window.shows(&format!("{field}:")) && window.shows("answered:"), "{game}");
    }
}

#[test]
fn the_tree_follows_the_turn_and_folds() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.play_flat_out();
    open_to_its_end(&mut window, &home, MATCHES[0].0);
    window.click("Messages");
    go_to(&mut window, 2);
    for label in ["round: 2", "last: (mine Give, theirs Take)", "answered: Take"] {
        window.wait_for(label);
    }
    window.click("saw:");
    window.press(Key::Escape);
    go_to(&mut window, 4);
    window.wait_for("This was a notice");
    assert!(!window.shows("round: 4") && window.shows("round: 5"));
}

#[test]
fn a_person_sees_their_own_messages_and_nothing_of_another_seats() {
    let home = Home::new();
    let seats = [json!({"agent": null}), json!({"agent": "mummy"})];
    let setup = json!({"seats": seats, "settings": {"darkness": "3"}, "seed": "1"});
    home.write("window.json", json!({"game": "pyramid", "setups": {"pyramid": setup}}).to_string());
    let mut window = Window::open(&home);
    window.click("Messages");
    window.press(Key::Escape);
    window.0.key_down(Key::D);
    window.wait_for("needs_treasure: ");

    window.click("Inspect mummy");
    for page in ["Messages", "Totals", "Thinking"] {
        window.click(page);
        assert!(window.shows("hidden until your match is over"), "{page}");
        for secret in ["saw:", "answered:", "States of ", "Wander"] {
            assert!(!window.shows(secret), "{page}: {secret}");
        }
    }
}

#[test]
fn a_watched_number_is_plotted_and_a_click_on_the_plot_seeks() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.play_flat_out();
    open_to_its_end(&mut window, &home, MATCHES[1].0);
    assert!(window.wait_for("Plot of Energy").contains(", seat 2 "));
    window.click("Plots");
    window.click("distance");
    window.click("Energy");
    window.press(Key::Escape);
    window.wait_for("Plot of distance");
    assert!(!window.shows("Plot of Energy"));

    window.0.get_by_label_contains("Plot of distance").click();
    window.wait_for(" 100 / 200");
    go_to(&mut window, 1);
    window.wait_for("States of strategy, Idle from turn 1 to ");
}

#[test]
fn totals_name_the_rule_that_never_fired_and_the_time_in_each_state() {
    let home = Home::new();
    home.write("plugins/turret.rules", TURRET);
    let mut window = Window::open(&home);
    window.play_flat_out();
    open_to_its_end(
        &mut window,
        &home,
        "tanks turret strategist --set rounds=1 --set turn-limit=150",
    );
    window.click("Totals");
    window.wait_for("R5 CALL RAM: never fired");
    let fired = &home.json("inspect tanks.agon")["rules"][3]["fired"];
    window.wait_for(&format!("R4 CALL SHOT: {fired} times"));

    window.click("Inspect strategist");
    let turns = &home.json("inspect tanks.agon --seat 2")["machines"][0]["states"][0]["turns"];
    window.wait_for(&format!("Idle: {turns} turns"));
}
