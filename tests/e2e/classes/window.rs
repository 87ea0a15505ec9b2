//! The table of students, and its corrections.

use super::*;
use crate::support::plugins::rogue;
use crate::support::window::Window;

#[test]
fn a_dropped_zip_is_corrected_before_it_starts() {
    let home = Home::new();
    let two =
        zip_of(&[file("a.so", rogue("NAME=\"first\"")), file("b.so", rogue("NAME=\"second\""))]);
    let files = [
        file("astudent_101_9001_bot.zip", two),
        file("bstudent_102_9002_bot.so", rogue("")),
        file("cstudent_103_9003_essay.pdf", "%PDF"),
        file("emailed.so", rogue("PLAY=1")),
    ];
    let roster =
        "name,id\nStudent A,101\nStudent B,102\nStudent C,103\nStudent D,104\nStudent E,105";
    let mut window = Window::open(&home);
    window.drop_file(&home.write("download.zip", zip_of(&files)));
    window.wait_for("is a Canvas download with 4 students");
    window.wait_for("cstudent: it holds no library, rule file or source, only essay.pdf");
    window.wait_for("say whether the students were found rightly");
    window.click("Yes, these are the students");
    window.drop_file(&home.write("roster.csv", roster));
    window.wait_for("cannot be found on the roster: emailed");

    window.click("emailed: ");
    window.type_into("Student's name", "Student D");
    window.click("Done");
    window.wait_for("5 students: 3 entering, 1 left out, 1 absent");
    window.click("Student A: first in a.so");
    window.click("Agent");
    window.click("second in b.so");
    window.click("Late");
    window.click("Done");
    window.wait_for("Student A: second in b.so");
    window.click("Enter Student B");
    window.wait_for("Student B: the organiser left it out");
    window.type_into("Repeat", "1");
    window.wait_for("13 entrants, 156 matches");
    window.click("Start");
    window.wait_for("156 of 156 matches · finished");

    let students = students(&home, 1);
    assert_eq!(
        (students.len(), students["Student A"].late, &*students["Student D"].id),
        (5, true, "104")
    );
    assert_eq!(students["Student B"].not_entered.as_deref(), Some("the organiser left it out"));
    assert_eq!(entered(&home.json("results 1"))["Student A"], "astudent_101/b.so");
}
