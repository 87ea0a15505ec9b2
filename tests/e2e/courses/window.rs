//! The same, in the Workbench.

use super::*;
use crate::support::has_tools;
use crate::support::window::Window;

#[test]
fn a_teacher_makes_a_kit() {
    let home = teacher();
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("Make a kit for a class");
    window.click("Course");
    window.click("From a file");
    window.give_path(&home.path("week-9.toml"));
    window.click("Language");
    window.click("C");
    window.click("Make…");
    window.give_path(&home.path("kit.zip"));
    window.wait_for("2 practice opponents");
    assert!(unzip(&home.path("kit.zip")).contains_key("kit/agent.c"));
}

#[test]
fn a_student_plays_the_course_checks_and_packs() {
    if !has_tools(&["make"]) {
        return;
    }
    let home = student_of(&teacher(), "--lang c");
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("Open a project");
    window.give_path(&home.path("week-9"));
    window.wait_for("Following Week 9");
    window.wait_for("Opponent medium@patience=2");
    window.click("Remove joss");
    window.click("Go back to the course's matches");
    window.wait_for("Opponent joss");

    window.click("Check");
    window.wait_for("Fit to enter");
    window.wait_for("of a 250 ms limit");
    window.click("Close");

    home.write("week-9/agent.c", agent_source("a", "nowhere;"));
    window.click("Pack…");
    window.give_path(&home.path("mine.zip"));
    window.wait_for("Not fit to enter");
    assert!(unzip(&home.path("mine.zip")).contains_key("week-9/agent.c"));
}
