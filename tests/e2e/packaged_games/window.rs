//! A packaged game in the window.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;

use super::{CONNECT_FOUR, DICE, HIGH_CARD, home_with};
use crate::support::Home;
use crate::support::window::Window;

fn open_on(home: &Home, title: &str) -> Window {
    let mut window = Window::open(home);
    window.play_flat_out();
    window.click("Agents");
    window.wait_for(&format!("The game {title}"));
    window.click(&format!("Play {title}"));
    window
}

fn take_the_first_seat(window: &mut Window) {
    window.click("Seat 1");
    window.click("Choose You");
    window.wait_for("Your turn, seat 1");
}

#[test]
fn a_person_plays_by_clicking_and_a_saved_game_plays_again() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    let mut window = open_on(&home, "Connect Four");
    take_the_first_seat(&mut window);
    window.click("column 4");
    window.wait_for("Turn 2 / 2");
    window.wait_for("Your turn, seat 1");
    home.write("plugins/game0.py", CONNECT_FOUR.replace("column {", "slot {"));
    window.wait_for("slot 4");
    window.wait_for("Turn 0 / 0");
}

#[test]
fn a_person_sees_no_other_seats_secrets_until_the_end() {
    let Some(home) = home_with(&[HIGH_CARD]) else { return };
    let mut window = open_on(&home, "High Card");
    window.wait_for("3 face up");
    take_the_first_seat(&mut window);
    for hands in [3, 2, 1] {
        window.wait_for(&format!("{hands} to go, 1 face up"));
        window.wait_for("Your turn");
        assert_eq!(window.shows("You: stay · random: a move · random: a move"), hands < 3);
        window.click("stay");
    }
    window.wait_for("0 to go, 3 face up");
}

#[test]
fn a_game_that_draws_nothing_has_its_text_and_its_moves() {
    let Some(home) = home_with(&[DICE]) else { return };
    let mut window = open_on(&home, "Dice");
    take_the_first_seat(&mut window);
    window.wait_for("rolls: []");
    window.click("[\"stop\", 0]");
    window.wait_for("Inspect You rank 1");
}

#[test]
fn a_replay_is_watched_with_neither_the_game_nor_python() {
    let home = Home::new();
    let replay =
        std::fs::read(crate::support::repository("tests/stored/games/othello.agon")).unwrap();
    home.write("it.agon", replay);
    let mut window = Window::on_replay(&home, "it.agon");
    window.press(Key::Home);
    window.wait_for("Black 2, White 2");
    window.wait_for("This game is not in the plugin folders");
    window.press(Key::ArrowRight);
    window.wait_for("Black 4, White 1");
}

#[test]
fn a_click_on_a_cards_cell_takes_the_cards_shape() {
    let bar = "            canvas.bar(";
    let clickable = format!("            canvas.click(\"stay\", (0, 0))\n{bar}");
    let Some(home) = home_with(&[&HIGH_CARD.replace(bar, &clickable)]) else { return };
    let mut window = open_on(&home, "High Card");
    take_the_first_seat(&mut window);
    let place = window.0.get_by_label("stay").rect();
    assert!((place.aspect_ratio() - 0.9 / 1.3).abs() < 0.01, "{place}");
}

#[test]
fn the_workbench_makes_a_new_game_and_takes_it_to_the_arena() {
    let Some(home) = home_with(&[]) else { return };
    let mut window = Window::open(&home);
    for label in ["Workbench", "New agent", "Make", "A game of your own", "Language", "Python"] {
        window.click(label);
    }
    let folder = window.0.get_by_role_and_label(Role::TextInput, "Folder").value();
    assert_eq!(folder.as_deref(), Some("~/my-game"));
    window.type_into("Folder", &home.path("fives").to_string_lossy());
    window.click("Create");
    window.click("Play it in the Arena");
    take_the_first_seat(&mut window);
    window.wait_for("column 7");
}
