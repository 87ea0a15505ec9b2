//! The Workbench tab, and branching in the Arena.

use super::{TAKES_FROM_FIVE, save_project};
use crate::support::Home;
use crate::support::plugins::rogue;
use crate::support::window::Window;

#[test]
fn an_edit_is_built_shown_side_by_side_and_compared() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    save_project(&home, "");
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("Open a project");
    window.give_path(&home.path("bot"));
    window.wait_for("rogue.v1");

    save_project(&home, "int oops = nowhere;");
    window.wait_for("agent.c:1:12: error");
    window.wait_for("The last good build keeps playing");
    assert!(window.shows("Timeline"));

    save_project(&home, TAKES_FROM_FIVE);
    window.wait_for("First difference: round 5");
    window.wait_for("Round 5 / ");
    assert!(window.shows("Before: rogue.v1") && window.shows("After: rogue.v2"));
    assert!(window.shows("seat 1 gives") && window.shows("seat 1 takes"));
    assert!(!window.shows("agent.c:1:12"));

    window.click("All matches");
    let listed = |window: &Window| {
        let labels = window.labels().into_iter();
        labels.filter(|label| label.starts_with("Show the match")).collect::<Vec<_>>()
    };
    window.click("Filter by opponent");
    window.click("cooperator");
    window.until("a match against it", |window| listed(window).pop());
    assert!(listed(&window).iter().all(|label| label.contains("cooperator")));
    window.click("Filter by result");
    window.click("Scored less");
    assert_eq!(listed(&window), [""; 0]);

    // Taking pays against the others, but this one answers each take with four.
    for opponent in ["cooperator", "hard-prober", "zd-gtft-2"] {
        window.click(&format!("Remove {opponent}"));
    }
    window.click("Is it better?");
    window.wait_for("rogue.v2 is worse than rogue.v1");
    window.click("Compare head to head");
    window.wait_for("rogue.v2 is better than rogue.v1");
    window.wait_for("Against rogue.v1: lost 0 of 16");
}

#[test]
fn a_comparison_s_rows_sort_and_filter_and_open_the_worst_loss() {
    let home = Home::new();
    home.write("work/rogue.so", rogue("PLAY=1"));
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("Open a project");
    window.give_path(&home.path("work"));
    window.wait_for("rogue.v1");
    home.write("work/rogue.so", rogue(""));
    window.wait_for("First difference");
    window.click("Is it better?");
    window.wait_for("Compare head to head");

    let opponents = |window: &Window| -> Vec<String> {
        let name =
            |label: &String| Some(label.strip_prefix("Against ")?.split_once(':')?.0.to_owned());
        window.labels().iter().filter_map(name).collect()
    };
    assert_eq!(opponents(&window)[0], "hard-prober");
    window.click("Sort opponents by Opponent");
    assert!(opponents(&window).len() == 4 && opponents(&window).is_sorted());
    window.click("Sort opponents by Opponent");
    assert!(opponents(&window).iter().rev().is_sorted());
    window.type_into("Filter", "COOP");
    assert!(opponents(&window) == ["cooperator"] && !window.shows("Watch the loss"));
    window.click("Watch the worst loss");
    window.wait_for("a loss to hard-prober");
}

#[test]
fn a_new_agent_is_made_and_opened_but_never_over_other_files() {
    let home = Home::new();
    home.write("taken/notes.txt", "mine");
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("New agent");
    window.click("Language");
    window.click("C");
    window.type_into("Folder", &home.path("taken").to_string_lossy());
    window.click("Create");
    window.wait_for("taken: ");

    if !crate::support::has_tools(&["make"]) {
        return;
    }
    window.click("Game");
    window.click("Dungeon");
    window.type_into("Folder", &home.path("fresh").to_string_lossy());
    window.click("Create");
    window.wait_for("Inspect fresh.v1");

    let seats =
        |window: &Window| window.labels().iter().filter(|it| it.starts_with("Inspect ")).count();
    assert_eq!(seats(&window), 2);
    window.click("Seats");
    window.click("Melees of 4");
    window.until("a melee", |window| (seats(window) == 4).then_some(()));
}

#[test]
fn the_form_offers_each_template_in_the_languages_that_have_it() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("New agent");
    window.click("Game");
    window.click("Tanks");
    window.click("Template");
    window.click("State machine");
    window.click("Language");
    window.wait_for("C++");
    assert!(!window.shows("Rule file"));
    window.click("C++");
    window.click("Template");
    window.click("Basic");
    window.click("Language");
    window.click("Rule file");
    window.type_into("Folder", &home.path("My Tank").to_string_lossy());
    window.click("Create");
    window.wait_for("Inspect my-tank.v1");
    window.click("Pack…");
    window.give_path(&home.path("tank.zip"));
    window.wait_for("Fit to enter");
}

#[test]
fn a_person_takes_a_seat_from_a_turn_of_a_replay() {
    let home = Home::new();
    home.json("match dilemma joss bully --seed 1 --replay a.agon");
    let mut window = Window::open(&home);
    window.wait_for("Seat tit-for-tat");
    window.drop_file(&home.path("a.agon"));
    window.wait_for("Replay: a.agon");
    window.press(egui::Key::Home);
    (0..4).for_each(|_| window.press(egui::Key::ArrowRight));
    window.click("Branch from here");
    window.click("Player of seat 1");
    window.click("You");
    window.click("Play on");
    window.wait_for("Branched from round 4");
    window.wait_for("Round 4 / 4");
    window.click("Take (T)");
    window.wait_for("Round 5 / 5");

    window.click("Back to the original");
    window.wait_for("Replay: a.agon");
}

#[test]
fn a_fault_offers_the_command_that_reopens_it() {
    let home = Home::new();
    home.write("plugins/rogue.so", rogue("MISDEED=segfaults"));
    let mut window = Window::open(&home);
    window.click("Seat rogue");
    window.click("Reopen the fault of seat 1");
    let command = window.wait_for("agon reopen ");
    let output = home.run(command.trim_start_matches("agon").trim_end_matches("--gdb"));
    assert!(output.stdout.starts_with("It failed in round 3"), "{output:?}");
}

#[test]
fn a_new_version_plays_from_the_turn_and_the_pause_of_the_last() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    save_project(&home, "");
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("Open a project");
    window.give_path(&home.path("bot"));
    window.wait_for("Round 3 / ");
    window.press(egui::Key::Home);
    window.press(egui::Key::ArrowRight);
    window.press(egui::Key::ArrowRight);

    save_project(&home, TAKES_FROM_FIVE);
    window.wait_for("First difference: round 5");
    window.click("Playing");
    window.wait_for("Inspect rogue.v2");
    window.wait_for("Round 2 / ");
    window.0.run_steps(20);
    assert!(window.shows("Round 2 / ") && window.shows("Resume"));
}
