//! Sound, heard through a stand-in for the desktop's player.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use egui::Key;

use super::*;
use crate::support::eventually;
use crate::support::window::Window;

/// Names the folder of the stand-ins, in the process whose path has nothing else.
const FOLDER: &str = "AGON_TEST_PLAYERS";

#[test]
fn it_is_off_until_asked_for_and_its_player_ends_when_the_match_pauses() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return listen(folder.as_ref());
    }
    let home = Home::new();
    played(&home, "pyramid explorer mummy");
    // The first player finds no server, and the second is not installed.
    let players = [
        ("pacat", "exit 1"),
        ("aplay", "echo $$ > \"${0%/*}/pid\"; exec /bin/cat > \"${0%/*}/heard\""),
    ];
    for (name, script) in players {
        let file = home.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(file, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", std::thread::current().name().unwrap()]);
    let output = again.env(FOLDER, home.path("")).env("PATH", home.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
}

fn listen(folder: &std::path::Path) {
    let home = Home::new();
    home.write("match.agon", std::fs::read(folder.join("match.agon")).expect("it was played"));
    let mut window = Window::on_replay(&home, "match.agon");
    window.wait_for("Timeline");
    window.0.run_steps(5);
    assert!(!folder.join("pid").exists());

    window.click("Turn sound on");
    window.until("a sound", |_| {
        let heard = std::fs::read(folder.join("heard")).ok()?;
        let mut samples = heard.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        samples.any(|sample| sample.unsigned_abs() > 2000).then_some(())
    });
    window.press(Key::Home);
    let player = std::fs::read_to_string(folder.join("pid")).expect("it wrote that first");
    let process = format!("/proc/{}", player.trim());
    eventually("the player to end", || (!std::fs::exists(&process).ok()?).then_some(()));

    drop(window);
    let mut window = Window::on_replay(&home, "match.agon");
    window.wait_for("Turn sound off");
    window.press(Key::M);
    window.wait_for("Turn sound on");
}
