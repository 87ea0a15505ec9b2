//! What the Arena keeps when an agent is reloaded, and when a replay is opened.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::{Value, json};

use crate::support::plugins::rogue;
use crate::support::window::Window;
use crate::support::{Home, eventually};

fn remember(home: &Home, agents: [&str; 2]) -> Value {
    let seats = agents.map(|agent| json!({"agent": agent, "params": {}}));
    let settings = json!({"games": "1", "rounds": "30", "spread": "0"});
    let setups = json!({"dilemma": {"seats": seats, "settings": settings, "seed": ""}});
    home.write("window.json", json!({"game": "dilemma", "setups": setups}).to_string());
    setups
}

#[test]
fn a_reload_keeps_the_turn_the_pause_and_the_page_but_play_begins_again() {
    let home = Home::new();
    home.write("plugins/bot.so", rogue("PLAY=0"));
    remember(&home, ["rogue", "cooperator"]);
    let mut window = Window::open(&home);
    window.wait_for(" / 30");
    window.press(Key::Home);
    for _ in 0..7 {
        window.press(Key::ArrowRight);
    }
    window.click("Messages");
    window.wait_for("answered: Give");

    home.write("plugins/bot.so", rogue("PLAY=1"));
    window.wait_for("answered: Take");
    window.wait_for("Round 7 / 30");
    window.0.run_steps(20);
    assert!(window.shows("Round 7 / 30") && window.shows("Resume"));

    window.click("Play");
    window.wait_for("Round 1 / ");
    assert!(window.shows("Pause"));
}

#[test]
fn a_replay_shows_its_own_seats_and_leaves_the_remembered_ones() {
    let home = Home::new();
    let setups = remember(&home, ["joss", "grudger"]);
    let played = home.json("match dilemma bully prober --set games=1 --seed 77 --replay it.agon");
    let mut window = Window::on_replay(&home, "it.agon");
    window.wait_for("Seat tit-for-tat");
    window.wait_for("Seat 1: bully");
    assert!(window.shows("Seat 2: prober") && window.shows("Seed 77 (kept)"));

    window.play_flat_out();
    window.click("Play");
    window.until("a live match", |window| (!window.shows("Replay: ")).then_some(()));
    let score = agon_base::text::score(played["seats"][0]["score"].as_f64().unwrap());
    assert!(window.wait_for("Inspect bully rank").contains(&score));
    window.click("Light theme");
    let saved = eventually("the preferences", || {
        window.0.step();
        let saved: Value =
            serde_json::from_slice(&std::fs::read(home.path("window.json")).ok()?).ok()?;
        (saved["light_theme"] == true).then_some(saved)
    });
    assert_eq!(saved["setups"], setups);

    window.click("Back to my set-up");
    window.wait_for("Inspect joss");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux runs a class of libraries")]
fn a_match_of_agents_that_are_not_here_is_never_played_by_others() {
    let home = Home::new();
    home.write("class/ada.so", rogue("PLAY=0"));
    home.write("class/joss.so", rogue("PLAY=1"));
    home.json("tournament dilemma --class class --name Week8 --seed 1");
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("Week8");
    window.click("Rank 1");
    window.click("Watch match 1");
    window.wait_for("is not in the plugin folders");
    let seated = |label: String| Some(label.strip_prefix("Seat ")?.split_once(": ")?.1.to_owned());
    let mut seats: Vec<_> = window.labels().into_iter().filter_map(seated).collect();
    seats.sort();
    assert_eq!(seats, ["ada", "joss (1)"], "the student joss is not the bundled one");
    assert!(window.0.get_by_label("Play").accesskit_node().is_disabled());
    assert!(!window.shows("Press Play"));
}
