//! Brackets, classes and evolution in the window.

use super::*;
use crate::support::plugins::rogue;
use crate::support::window::Window;

fn open_form(home: &Home) -> Window {
    let mut window = Window::open(home);
    window.click("Tournaments");
    window
}

#[test]
fn a_knockout_is_set_up_watched_exported_and_deleted() {
    let home = Home::new();
    let mut window = open_form(&home);
    window.click("None");
    ["cooperator", "defector", "grudger"].into_iter().for_each(|agent| window.click(agent));
    window.click("Format");
    window.click("single elimination");
    window.type_into("Best of", "3");
    window.wait_for("3 entrants, up to 6 matches");
    window.wait_for("about ");
    window.click("Start");
    window.wait_for("· finished");
    window.click("Final: ");
    window.click("Watch Match 1 · defector");
    window.wait_for("Inspect defector");

    window.click("Tournaments");
    window.click("Export…");
    window.give_path(&home.path("out"));
    window.wait_for("Exported 10 files");
    window.click("Done");
    assert_eq!(csv_rows(&home, "out/standings.csv")[0]["agent"], "defector");
    window.click("Delete…");
    window.click("Delete");
    window.wait_for("Your tournaments will be kept here.");
}

#[test]
fn a_tournament_is_paused_and_resumed_in_another_window() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=300"));
    let mut window = Window::on(agon_engine::Engine::new(agon_engine::Options {
        jobs: Some(1),
        ..home.options()
    }));
    window.click("Tournaments");
    window.click("Only mine");
    window.click("defector");
    window.type_into("Repeat", "12");
    window.wait_for("2 entrants, 12 matches");
    window.click("Start");
    window.wait_for(" left");
    window.click("Pause");
    window.wait_for("of 12 matches · paused");

    drop(window);
    let mut window = open_form(&home);
    window.open_results("Prisoner's dilemma round robin, paused at");
    window.click("Resume");
    window.wait_for("12 of 12 matches · finished");
    window.click("Evolution");
    window.wait_for("Population plot: defector leads");
}

#[test]
fn a_class_is_built_checked_run_and_marked() {
    let home = Home::new();
    home.write("class/101/agent.c", super::class::c_source());
    home.write("class/102/agent.so", rogue("MISDEED=aborts"));
    home.write("class/103/agent.c", "int main( {");
    let mut window = open_form(&home);
    window.click("Class from a folder…");
    window.give_path(&home.path("class"));
    window.wait_for("3 students: 2 entering, 1 left out");
    window.wait_for("103: it did not build");
    window.wait_for("13 entrants, 1,560 matches");
    window.type_into("Repeat", "1");
    window.wait_for("13 entrants, 156 matches");
    window.click("Start");
    window.wait_for("156 of 156 matches · finished");
    window.click("Faults (24)");
    window.click("Disqualify");
    window.wait_for("disqualified: the organiser's decision");
    assert_eq!(standing(&home.json("results 1"), "102")["status"], "disqualified");
}
