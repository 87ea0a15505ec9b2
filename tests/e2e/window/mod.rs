//! The window's main flows.

mod help;
mod hostile;
mod presenting;

use agon_builtin::catalog;
use agon_engine::{Confinement, Engine, Options};
use egui::Key;

use crate::support::plugins::rogue;
use crate::support::window::Window;
use crate::support::{Home, eventually};

/// Applies settings to the Arena's match.
fn set(window: &mut Window, settings: &[(&str, &str)]) {
    window.click("Settings");
    settings.iter().for_each(|(key, value)| window.type_into(key, value));
    window.click("Apply and play");
}

#[test]
fn it_opens_on_a_running_match_whose_timeline_answers_to_buttons_and_keys() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.wait_for("Game 1, round 2:");
    window.wait_for("best guess: ");

    set(&mut window, &[("Games", "2"), ("Rounds", "10"), ("Variation in length", "0")]);
    window.wait_for(" / 20");
    window.press(Key::Home);
    window.wait_for("Round 0 / 20");
    window.press(Key::ArrowRight);
    window.click("Step forward");
    window.click("Step forward");
    window.click("Step back");
    window.0.run_steps(20);
    assert!(window.shows("Round 2 / 20"), "stepping pauses");
    assert!(!window.shows("game 1: "), "the log stops at the playhead");
    window.press(Key::Space);
    window.wait_for("Round 4 / 20");
    window.press(Key::Home);
    let (key, modifiers) = (Key::ArrowRight, egui::Modifiers::SHIFT);
    let press =
        egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    window.0.input_mut().events.push(press);
    window.wait_for("Round 10 / 20");
    window.press(Key::End);
    window.wait_for("Inspect learner rank");
    window.wait_for("game 2: ");
}

#[test]
fn a_dropped_agent_plays_and_a_rebuild_plays_again_on_the_same_seed() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.play_flat_out();
    window.drop_file(&home.write("bot.so", rogue("PLAY=0")));
    window.click("Seat cooperator");
    window.click("Seat rogue");
    window.wait_for("Inspect rogue rank 1 · 2.000");
    let seed = window.wait_for("Seed ");

    home.write("plugins/bot.so", rogue("PLAY=1"));
    window.wait_for("Inspect rogue rank 1 · 3.000");
    assert_eq!(window.wait_for("Seed "), seed);
    assert!(window.shows("bot.so reloaded"));

    home.write("plugins/bot.so", "oops");
    window.wait_for("it is a text file");
    assert!(window.shows("Inspect rogue rank 1 · 3.000"));
    window.click("Agents");
    window.wait_for("broken; last good plays");
}

#[test]
fn a_fault_is_explained_in_the_inspector() {
    let home = Home::new();
    home.write("plugins/bot.so", rogue("MISDEED=segfaults"));
    let mut window = Window::open(&home);
    window.click("Agents");
    window.click("Play rogue");
    window.wait_for("rogue (seat 1) failed in round 3: it used an invalid memory address");
    window.wait_for("Inspect rogue crash");
    window.wait_for("Out of play. Its thinking as of round ");
}

#[test]
fn a_person_plays_a_seat_and_sees_no_secrets() {
    let home = Home::new();
    let mut window = Window::open(&home);
    set(&mut window, &[("Games", "1"), ("Rounds", "3"), ("Variation in length", "0")]);
    window.click("Seat tit-for-tat");
    window.click("Seat 1:");
    window.click("Choose You");
    window.click("Take (T)");
    window.click("Inspect tit-for-tat");
    window.wait_for("hidden until your match is over");
    window.click("Give (G)");
    window.click("Give (G)");
    window.wait_for("Inspect You rank 1 · 1.667");
    window.wait_for("their takes: 1");
}

#[test]
fn parameters_have_a_form_and_a_bad_setting_cannot_be_applied() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Seat coalition");
    window.click("Parameters of seat 2");
    window.click("Role");
    window.click("follower");
    window.click("Apply and play");
    window.wait_for("Inspect coalition@role=follower");

    window.click("Settings");
    window.type_into("Noise", "lots");
    window.wait_for("“Noise” must be a number from 0 to 1");
    window.type_into("Noise", "0");
    window.type_into("Rounds", "2");
    window.click("Apply and play");
    window.wait_for("“Variation in length” (3) must be less than “Rounds” (2)");
}

#[test]
fn a_saved_replay_verifies_and_opens_again() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Save replay");
    window.give_path(&home.path("kept.agon"));
    window.wait_for("Saved ");
    assert_eq!(home.json("replay kept.agon --verify")["seats"][0]["agent"], "learner");

    home.json("match dilemma bully prober --replay other.agon");
    window.click("Open…");
    window.click("Cancel");
    window.click("Open…");
    window.give_path(&home.path("other.agon"));
    window.wait_for("Inspect bully");
    window.drop_file(&home.write("cut.agon", "AGONPLAY"));
    window.wait_for("cut.agon: it is cut short");
}

#[test]
fn the_window_says_when_agents_run_unconfined() {
    let home = Home::new();
    home.engine().withdraw_consent().unwrap();
    for (confinement, status) in
        [(Confinement::BEST, "Sandbox on"), (Confinement::Unconfined, "Sandbox off")]
    {
        let mut window = Window::on(Engine::new(Options { confinement, ..home.options() }));
        window.wait_for("Game 1, round 2:");
        window.click("Tournaments");
        assert!(window.shows(status));
        assert_eq!(window.shows("Agents run unconfined"), confinement == Confinement::Unconfined);
        window.click("This machine…");
        window.wait_for("in force");
    }
}

#[test]
fn with_no_sandbox_it_says_what_to_do_and_still_shows_replays() {
    let home = Home::new();
    home.json("match dilemma bully prober --replay kept.agon");
    let options = Options { program: home.path("missing"), ..home.options() };
    let mut window = Window::on(Engine::new(options));
    window.wait_for("Replays and stored tournaments still open");
    assert!(window.shows("agon --unconfined") && window.shows("No sandbox"));
    window.drop_file(&home.path("kept.agon"));
    window.wait_for("Inspect bully");
}

#[test]
fn every_game_is_drawn_in_a_window_far_below_the_least_size() {
    let home = Home::new();
    let mut window = Window::open(&home);
    for rules in catalog().built_in().iter().rev() {
        window.0.set_size([1360.0, 1000.0].into());
        window.0.run_steps(3);
        window.click("Game");
        window.click(rules.info.title);
        window.press(Key::Escape);
        let name = rules.info.turn_name;
        window.wait_for(&format!("{}{} 1", name[..1].to_uppercase(), &name[1..]));
        for size in [[800.0, 300.0], [200.0, 100.0]] {
            window.0.set_size(size.into());
            window.0.run_steps(3);
            assert!(window.shows("Inspect "));
        }
    }
}

#[test]
fn the_theme_and_the_match_are_remembered() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Light theme");
    window.click("Seat bully");
    drop(window);
    let saved = || std::fs::read_to_string(home.path("window.json")).ok();
    eventually("the preferences", || saved().filter(|text| text.contains("bully")));
    let mut window = Window::open(&home);
    window.wait_for("Inspect bully");
    assert!(window.shows("Dark theme"));
}

#[test]
fn a_finished_match_asks_for_no_more_frames() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.play_flat_out();
    window.wait_for("Inspect learner rank");
    window.until("rest", |window| (!window.0.ctx.has_requested_repaint()).then_some(()));
}

#[test]
fn a_round_robin_is_set_up_followed_and_clicked_through() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.click("None");
    ["cooperator", "defector", "grudger"].into_iter().for_each(|agent| window.click(agent));
    window.type_into("Name", "Spring cup");
    window.type_into("Variation in length", "0");
    window.wait_for("3 entrants, 3 matches");
    window.click("Start");
    window.wait_for("3 of 3 matches · finished");
    window.wait_for("Rank 1: defector, 2.067");
    window.click("Cross-table");
    window.click("defector against cooperator: 3.000");
    window.wait_for("Replay: Spring cup, match 1");
    window.wait_for("Inspect defector");

    drop(window);
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("Spring cup, finished");
    window.click("Rank 3: cooperator");
    window.click("Watch match 2");
    window.wait_for("Inspect grudger");
}
