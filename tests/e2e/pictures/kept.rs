//! Each scene and each main screen, in both themes, against the pictures in `tests/pictures`.

use std::path::Path;

use agon_gui::render::rasterise;
use egui::{Color32, Key, Shape, vec2};

use super::*;
use crate::support::repository;
use crate::support::window::Window;

const REFRESH: &str = "AGON_REFRESH_PICTURES";
/// Processors round differently, which may move an edge by a shade. One wrong letter is more than this.
const TOLERANCE: u8 = 16;
const MOST_PIXELS_APART: usize = 12;
const WINDOW: [usize; 2] = [1040, 656];

/// Compares all of them before it fails, so that one run shows every difference.
#[track_caller]
fn assert_kept(name: &str, dark_and_light: [Picture; 2]) {
    let mut complaints = Vec::new();
    for (theme, picture) in ["dark", "light"].into_iter().zip(dark_and_light) {
        let file = format!("{name}-{theme}.png");
        let kept = repository("tests/pictures").join(&file);
        let old = std::fs::read(&kept).map(|bytes| read_png(&bytes));
        let apart = old.map_or(usize::MAX, |old| pixels_apart(&old, &picture, TOLERANCE));
        if apart <= MOST_PIXELS_APART {
            continue;
        }
        let is_refreshing = std::env::var_os(REFRESH).is_some();
        let new =
            if is_refreshing { kept } else { Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file) };
        agon_base::text_file::write(&new, &picture.png().expect("it packs"))
            .expect("it is written");
        if !is_refreshing {
            complaints.push(format!("tests/pictures/{file} is not like {}", new.display()));
        }
    }
    assert!(
        complaints.is_empty(),
        "{complaints:#?}\nIf that is intended, run again with {REFRESH}=1"
    );
}

fn assert_scene(line: &str, turn: u32) {
    let replay = played(&Home::new(), line);
    assert_kept(
        &replay.spec.game,
        [false, true].map(|is_light| picture_at(&replay, turn, "720x450", is_light)),
    );
}

#[test]
fn dilemma() {
    assert_scene("dilemma tit-for-tat joss --set games=3", 24);
}

#[test]
fn tanks() {
    assert_scene("tanks chaser circler walls spin-bot --set rounds=1 --set turn-limit=200", 150);
}

#[test]
fn pyramid() {
    assert_scene("pyramid explorer mummy --set seconds=10", 200);
}

#[test]
fn dungeon() {
    assert_scene("dungeon brawler turtle scholar random", 27);
}

#[test]
fn comprpg() {
    assert_scene("comprpg tactician guardian --set games=1", 4);
}

#[test]
fn a_game_from_a_file() {
    let replay =
        replay_file::open(catalog(), &repository("tests/stored/games/othello.agon")).unwrap();
    let pictures = [false, true].map(|is_light| picture_at(&replay, 30, "720x450", is_light));
    assert_kept("othello", pictures);
}

/// The window once it has settled, without the words that differ from machine to machine.
fn screenshot(window: &mut Window, home: &Home) -> Picture {
    window.0.run_steps(6);
    let folder = home.path("").display().to_string();
    let mut shapes = window.0.output().shapes.clone();
    shapes.retain(|clipped| match &clipped.shape {
        Shape::Text(text) => !text.galley.job.text.contains(folder.trim_end_matches('/')),
        _ => true,
    });
    rasterise(&window.0.ctx, shapes, WINDOW, Color32::GRAY)
}

fn set_theme(window: &mut Window, is_light: bool) {
    if (window.0.ctx.theme() == egui::Theme::Light) != is_light {
        window.click(if is_light { "Light theme" } else { "Dark theme" });
    }
}

#[track_caller]
fn assert_screen(name: &str, window: &mut Window, home: &Home) {
    let pictures = [false, true].map(|is_light| {
        set_theme(window, is_light);
        screenshot(window, home)
    });
    assert_kept(name, pictures);
}

#[test]
fn the_main_screens() {
    let home = Home::new();
    let mut replay = played(&home, "dilemma learner joss --set games=2 --log");
    for note in &mut replay.notes {
        note.think_micros = 7;
    }
    replay_file::save(&home.path("match.agon"), &replay).unwrap();
    home.json("tournament dilemma cooperator defector grudger joss --format single-elimination --seed 1 --name Cup");

    let mut window = Window::on_replay(&home, "match.agon");
    window.0.set_size(vec2(WINDOW[0] as f32, WINDOW[1] as f32));
    window.wait_for("Seat tit-for-tat");
    window.wait_for("Timeline");
    window.press(Key::End);
    window.wait_for("Inspect learner rank");
    window.press(Key::ArrowLeft);
    assert_screen("arena", &mut window, &home);
    window.click("Agents");
    assert_screen("agents", &mut window, &home);
    window.click("Workbench");
    assert_screen("workbench", &mut window, &home);
    window.click("Help");
    window.click("Keys");
    assert_screen("help", &mut window, &home);
    window.press(Key::F1);
    window.click("Tournaments");
    window.click("Cup, finished");
    window.click("Show the results");
    window.wait_for("Final: ");
    assert_screen("tournaments", &mut window, &home);

    let slides = [false, true].map(|is_light| {
        set_theme(&mut window, is_light);
        window.click("Present…");
        window.click("Start presenting");
        window.0.run_steps(4);
        window.press(Key::Space);
        let slide = screenshot(&mut window, &home);
        window.press(Key::Escape);
        slide
    });
    assert_kept("present", slides);
}
