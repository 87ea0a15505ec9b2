//! Saving pictures, films and charts in the window, and clicking a figure.

use egui::Key;

use super::*;
use crate::support::window::Window;

#[test]
fn the_turn_on_show_is_saved_and_a_film_can_be_cancelled() {
    let home = Home::new();
    let replay = played(&home, "dilemma tit-for-tat joss");
    let mut window = Window::on_replay(&home, "match.agon");
    window.wait_for("Timeline");
    window.press(Key::Home);
    window.press(Key::ArrowRight);
    window.wait_for("Round 1 / ");
    window.click("Save a picture or a film");
    window.type_into("Size in pixels", "large");
    window.wait_for("WIDTHxHEIGHT");
    window.type_into("Size in pixels", "440x366");
    window.click("Save as…");
    window.give_path(&home.path("turn"));
    window.wait_for("Saved ");
    let saved = read_png(&std::fs::read(home.path("turn.png")).unwrap());
    assert!(saved == picture_at(&replay, 1, "440x366", false));

    window.click("Save a picture or a film");
    window.click("Kind of file");
    window.click("Film (GIF)");
    window.click("Save as…");
    window.give_path(&home.path("film.gif"));
    window.wait_for("Drawing");
    window.click("Cancel");
    assert!(!window.shows("Drawing") && !home.path("film.gif").exists());
}

#[test]
fn a_chart_is_saved_with_twice_the_detail() {
    let home = Home::new();
    played(&home, SHORT_DILEMMA);
    let mut window = Window::on_replay(&home, "match.agon");
    window.wait_for("Round 4 / 4");
    window.click("Save the timeline's plots as a picture");
    window.give_path(&home.path("plot.png"));
    window.wait_for("Saved ");
    let plot = read_png(&std::fs::read(home.path("plot.png")).unwrap());
    assert!(plot.width > 1400 && plot.height < 300, "{} by {}", plot.width, plot.height);
    let first_seat = [0x56, 0xb4, 0xe9];
    assert!(plot.rgb.chunks(3).filter(|pixel| *pixel == first_seat).count() > 1000);
}

#[test]
fn a_click_on_a_mummy_selects_its_machine_in_a_magnified_scene_too() {
    use egui_kittest::kittest::Queryable;

    let home = Home::new();
    played(&home, "pyramid explorer mummy --set seconds=2 --log");
    let mut window = Window::on_replay(&home, "match.agon");
    window.wait_for("Timeline");
    window.press(Key::Home);
    window.press(Key::ArrowRight);
    for (number, size) in [(3, [1360.0, 1000.0]), (2, [1920.0, 1200.0])] {
        window.0.set_size(size.into());
        window.0.run_steps(3);
        // A node's place is given within its layer.
        let to_screen = window.0.ctx.memory(|memory| memory.to_global.values().next().copied());
        assert_eq!(to_screen.is_some_and(|to_screen| to_screen.scaling > 1.0), number == 2);
        let figure = window.0.get_by_label_contains(&format!("Mummy {number}: ")).rect();
        let middle = to_screen.unwrap_or_default() * figure.center();
        window.0.hover_at(middle);
        window.0.drag_at(middle);
        window.0.drop_at(middle);
        window.wait_for(&format!("Diagram of mummy {number}, in "));
    }
}
