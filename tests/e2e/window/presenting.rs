//! Presenting a tournament, and the Arena's focus mode.

use egui::Key;

use crate::support::Home;
use crate::support::window::Window;

const SHORT: &str = "--set games=1 --set rounds=400 --set spread=0 --name Cup";

fn open_dialog(home: &Home) -> Window {
    let mut window = Window::open(home);
    window.click("Tournaments");
    window.click("Cup, finished");
    window.click("Present…");
    window.wait_for("Start presenting");
    window
}

fn count(window: &Window, words: &str) -> usize {
    window.labels().iter().filter(|label| label.contains(words)).count()
}

#[test]
fn a_knockout_is_presented_with_no_result_told_early() {
    let home = Home::new();
    let field = "defector cooperator grudger alternator";
    home.json(&format!("tournament dilemma {field} --format single-elimination {SHORT}"));
    let mut window = open_dialog(&home);
    assert!(!window.shows("defector"), "neither the list, the page nor the dialog names anyone");
    window.click("Start presenting");
    window.wait_for("4 entrants · single elimination");
    assert!(!window.shows("Tournaments"));

    window.press(Key::Space);
    assert_eq!((count(&window, "defector"), count(&window, "not yet known")), (1, 2));
    window.press(Key::PageDown);
    assert!(window.shows("defector wins") && count(&window, "not yet known") == 1);
    window.press(Key::PageUp);
    assert!(!window.shows("defector wins") && count(&window, "not yet known") == 2);
    window.press(Key::W);
    window.wait_for("Score of alternator");
    window.press(Key::ArrowLeft);

    let middle = window.0.ctx.content_rect().center();
    window.0.hover_at(middle);
    window.0.drag_at(middle);
    window.0.drop_at(middle);
    window.wait_for("defector wins");
    for _ in 0..3 {
        window.press(Key::ArrowRight);
    }
    window.wait_for("Round 1");
    assert!(window.shows("Final") && window.shows("Score of defector"));
    assert!(!window.shows("400") && !window.shows("Timeline") && !window.shows(" wins"));
    window.press(Key::Space);
    window.wait_for("defector wins this match");

    window.press(Key::Escape);
    assert_eq!(window.0.ctx.zoom_factor(), 1.0);
    window.click("Present…");
    window.click("Continue where I left");
    window.wait_for("Score of defector");
    for _ in 0..3 {
        window.click("Next");
        window.0.run_steps(20);
    }
    window.wait_for("Place 1: defector");
    window.until("rest", |window| (!window.0.ctx.has_requested_repaint()).then_some(()));
}

#[test]
fn aliases_hide_names_in_the_table_and_in_a_match() {
    let home = Home::new();
    for name in ["ada", "bo"] {
        home.write(&format!("plugins/{name}.rules"), "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN");
    }
    home.json("tournament tanks ada bo --set rounds=1 --set turn-limit=50 --name Cup");
    let mut window = open_dialog(&home);
    window.type_into("Further matches", "9");
    window.wait_for("No finished match has the number 9.");
    window.type_into("Further matches", "");
    window.click("Use aliases");
    window.click("Start presenting");
    let mut seen = Vec::new();
    window.until("the podium", |window| {
        seen.extend(window.labels());
        window.0.key_press(Key::Space);
        window.shows("The podium").then_some(())
    });
    assert!(seen.iter().any(|label| label.starts_with("Score of ")));
    let mut words = seen.iter().flat_map(|label| label.split(|c: char| !c.is_alphabetic()));
    assert!(!words.any(|word| word == "ada" || word == "bo"), "{seen:?}");
}

#[test]
fn results_stay_hidden_until_they_are_asked_for() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.click("None");
    window.click("cooperator");
    window.click("defector");
    window.click("Hide the results");
    window.wait_for("2 entrants, 1 match");
    window.click("Start");
    window.wait_for("2 entrants · finished");
    assert!(!window.shows("defector"));
    window.click("Always show results at once");
    window.wait_for("Rank 1: defector");
    window.click("Hide the results");
    assert!(window.shows("Present…") && !window.shows("defector"));
}

#[test]
fn focus_and_zoom_leave_the_window_to_the_scene() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.wait_for("Inspect learner");
    window.press(Key::F);
    window.wait_for("Score of learner");
    assert!(!window.shows("Inspect") && !window.shows("Timeline") && !window.shows("Workbench"));
    window.press(Key::Escape);
    window.wait_for("Inspect learner");

    window.0.ctx.set_zoom_factor(2.0);
    window.wait_for("Show the set-up");
    assert!(!window.shows("Inspect ") && !window.shows("Seat 1"));
    window.click("Show the inspector");
    window.wait_for("Inspect learner");
}
