//! The help, the way to a first agent, and the search of the Agents tab.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;

use crate::support::Home;
use crate::support::window::Window;

#[test]
fn f1_opens_the_rules_of_the_game_on_show_and_the_manual() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Game");
    window.click("Tanks");
    window.press(Key::F1);
    window.wait_for("Robocode");
    assert!(!window.shows("Timeline"));

    window.click("Keys");
    window.wait_for("Page Down");
    window.0.get_by_role_and_label(Role::Link, "presenting a tournament").click_accesskit();
    window.wait_for("Start presenting");
    window.click("Back");
    assert!(!window.shows("Start presenting"));

    window.type_into("Search the manual", "continue where i left");
    assert!(!window.shows("Write your first agent"));
    window.click("Presenting a tournament");
    window.wait_for("Continue where I left");
    window.press(Key::Escape);
    window.wait_for("Timeline");
}

#[test]
fn every_empty_list_of_agents_leads_to_a_new_one() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Tutorial");
    window.wait_for("agon new");
    for tab in ["Arena", "Tournaments", "Agents"] {
        window.click(tab);
        window.click("New agent…");
        window.wait_for("The agent takes the folder's name");
        window.click("Cancel");
    }
}

#[test]
fn the_agents_tab_is_searched_by_any_of_an_agent_s_words() {
    let home = Home::new();
    home.write("plugins/hunter.rules", "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN");
    let mut window = Window::open(&home);
    window.click("Agents");
    window.wait_for("Play hunter");
    window.type_into("Search the agents", "GRUDG dilemma");
    assert!(
        window.shows("Play grudger") && !window.shows("Play hunter") && !window.shows("Play joss")
    );
    window.type_into("Search the agents", ".rules");
    assert!(window.shows("Play hunter") && !window.shows("Play grudger"));
    window.type_into("Search the agents", "zzz");
    window.wait_for("No agent has these words");
}

#[test]
fn a_long_seed_is_folded() {
    let home = Home::new();
    home.json("tournament dilemma joss bully --seed 123456789012345678901234567890 --name Cup");
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("Cup, finished");
    window.wait_for("seed 123456…");
    assert!(!window.shows("1234567"));
}
