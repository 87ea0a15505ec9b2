//! The scene, and the inspector's views of rules and state machines.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::TURRET;
use crate::support::window::Window;
use crate::support::{Home, eventually};

/// Opens the window on one round between these agents. `None` is the person.
fn arena(home: &Home, agents: &[Option<&str>]) -> Window {
    let seats: Vec<_> = agents.iter().map(|agent| json!({"agent": agent})).collect();
    let setup = json!({"seats": seats, "settings": {"rounds": "1"}, "seed": "1"});
    home.write("window.json", json!({"game": "tanks", "setups": {"tanks": setup}}).to_string());
    Window::open(home)
}

#[test]
fn editing_a_rule_file_changes_the_battle_and_a_typo_leaves_the_last_good_version() {
    let home = Home::new();
    home.write("plugins/mine.rules", TURRET);
    let mut window = arena(&home, &[Some("mine"), Some("sitting-duck")]);
    window.play_flat_out();
    window.wait_for("seat 1 wins the round");
    for label in ["Fact TARGET_FOUND", "R1: blocked by TARGET_FOUND", "R4: fired"] {
        assert!(window.shows(label), "{label}");
    }
    window.press(Key::Home);
    window.press(Key::ArrowRight);
    assert!(window.shows("R1: fired") && window.shows("R4: needs GUN_FOCUS"));

    // Shooting without aiming, it spends its energy first.
    home.write("plugins/mine.rules", "BLIND: IF FACT GUN_READY THEN CALL SHOT");
    window.wait_for("BLIND: ");
    window.press(Key::Space);
    window.wait_for("seat 2 wins the round");
    home.write("plugins/mine.rules", "BLIND: IF FACT GUN_READY\nTHNE CALL SHOT");
    window.wait_for("line 2, column 1: expected `AND` or `THEN`, not `THNE`; did you mean `THEN`?");
    window.click("Play");
    window.wait_for("BLIND: ");
}

#[test]
fn the_diagram_lights_the_state_of_the_turn_on_show_and_exports() {
    let home = Home::new();
    let mut window = arena(&home, &[Some("strategist"), Some("sitting-duck")]);
    window.play_flat_out();
    window.wait_for("seat 1 wins the round");
    assert!(window.shows("Diagram of strategy, in Chasing"));
    assert!(window.shows("From Patrolling: few enemies"));
    assert!(!window.shows("Out of play"));
    window.click("Inspect sitting-duck");
    assert!(window.shows("Out of play"));
    window.click("Inspect strategist");
    window.press(Key::Home);
    window.press(Key::ArrowRight);
    assert!(window.shows("Diagram of strategy, in Idle"));

    for (format, start) in [("SVG", "<svg "), ("DOT", "digraph \"strategy\"")] {
        window.click(&format!("Export {format}"));
        window.give_path(&home.path(format));
        let text = eventually("the export", || std::fs::read_to_string(home.path(format)).ok());
        assert!(text.starts_with(start) && text.contains("weak target near"), "{text}");
    }
    window.click("Export PNG");
    window.give_path(&home.path("PNG"));
    assert!(
        eventually("the export", || std::fs::read(home.path("PNG")).ok()).starts_with(b"\x89PNG")
    );
}

#[test]
fn the_inspector_chooses_among_several_machines() {
    let home = Home::new();
    home.write("window.json", json!({"game": "pyramid"}).to_string());
    let mut window = Window::open(&home);
    window.click("Inspect mummy");
    window.wait_for("Diagram of mummy 1, in ");
    window.click("Machine");
    window.click("mummy 2");
    window.wait_for("Diagram of mummy 2, in ");
}

#[test]
fn a_person_fires_with_the_chosen_power() {
    let home = Home::new();
    let mut window = arena(&home, &[None, Some("sitting-duck")]);
    window.wait_for("Inspect You 100");
    window.press(Key::Num3);
    window.0.key_down(Key::Space);
    let after_a_shot = window.until("a shot", |window| {
        window.labels().into_iter().find(|it| it.starts_with("Inspect You") && !it.contains("100"))
    });
    assert!(after_a_shot.starts_with("Inspect You 97"), "{after_a_shot}");
}

#[test]
fn a_tank_is_placed_on_the_small_field_and_starts_there() {
    let home = Home::new();
    let mut window = arena(&home, &[Some("sitting-duck"), Some("sitting-duck")]);
    window.click("Settings");
    window.type_into("Starting places", "100,100/110,110");
    window.wait_for("on top of seat 1");
    window.type_into("Starting places", "random");
    window.click("Place seat 2");
    let typed = window.0.get_by_role_and_label(egui::Role::TextInput, "Starting places").value();
    assert_eq!(typed.as_deref(), Some("random/640,300,270"));
    window.click("Apply and play");
    window.wait_for("seat 2 has 100.0 energy at (640, 300)");
}

#[test]
fn a_team_is_made_by_mouse_shown_as_one_and_saved() {
    let home = Home::new();
    let mut window = arena(&home, &[Some("champion"), Some("sitting-duck")]);
    window.play_flat_out();
    window.click("Add a teammate to seat 1");
    window.click("Choose fire");
    window.wait_for("Seat 3: sitting-duck");
    window.wait_for("Result: champion+fire wins");
    assert!(
        window.shows("Team champion+fire, rank 1")
            && window.shows("Firsts: champion+fire 1; sitting-duck 0")
    );
    window.click("Each member");
    window.wait_for("Firsts: champion 1; fire 0; sitting-duck 0");

    window.click("Save the team of seat 1");
    window.wait_for("champion-team.team added");
    let played = home.json("match tanks champion-team walls --set rounds=1 --set turn-limit=5");
    assert_eq!([&played["seats"][0]["agent"], &played["seats"][1]["agent"]], ["champion", "fire"]);
    window.click("Remove seat 1");
    window.wait_for("Seat 2: sitting-duck");
    window.until("a match with no team", |window| {
        (window.shows("Inspect fire") && !window.shows("Team ")).then_some(())
    });
}

#[test]
fn a_dropped_battle_is_set_up_and_a_dropped_team_brings_its_members() {
    let home = Home::new();
    home.write("robots/mine/Turret.rules", TURRET);
    let team = home.write("robots/mine/Pair.team", "team.members=mine.Turret,sample.Walls");
    let battle = "robocode.battle.selectedRobots=mine.Pair,sample.SittingDuck
        robocode.battle.initialPositions=(?,?,?),(?,?,?),(70,80,0)";
    let mut window = Window::open(&home);
    window.drop_file(&home.write("battles/duel.battle", battle));
    window.wait_for("seat 3 has 100.0 energy at (70, 80)");
    assert!(window.shows("Team Pair") && window.shows("Seat 3: sitting-duck"));

    window.drop_file(&team);
    window.wait_for("Seat Pair");
    assert!(home.path("plugins/Pair/Turret.rules").exists());
}
