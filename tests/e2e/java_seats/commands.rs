//! A robot from its starter to the teacher's tournament, and what is said when Java is lacking.

use serde_json::json;

use super::support::*;
use crate::classes::zip_of;
use crate::support::Home;
use crate::support::window::Window;

#[test]
fn a_starter_is_developed_packed_and_entered_beside_a_tree_and_a_broken_robot() {
    let Some(home) = java_home() else { return };
    let course = "game = 'tanks'\nclass = true\n[settings]\nrounds = 1\nturn-limit = 50\n";
    home.write("course.toml", course);
    let made = home.json("new my-bot --game tanks --lang java");
    assert!(made["agent"] == "MyBot" && made["source"] == "MyBot.java", "{made}");
    home.json("dev my-bot --once --against sitting-duck");
    let listed = &home.json("list")["agents"][0];
    assert!(listed["name"] == "MyBot" && listed["runtime"] == "java", "{listed}");
    let packed = home.json("pack my-bot --to class/ann.zip");
    assert_eq!(packed["files"], json!(["MyBot.java", "README.md"]));

    let file = |path: &str, text: &str| (path.to_owned(), text.as_bytes().to_vec());
    let bob = [
        file("Bot/.classpath", ""),
        file("Bot/bin/bob/Stale.class", "left by an editor"),
        file("Bot/src/bob/Bot.java", &robot("package bob;", "Bot", "ahead(Plan.FAR);")),
        file("Bot/src/bob/Plan.java", "package bob; class Plan { static int FAR = 99; }"),
    ];
    home.write("class/bob.zip", zip_of(&bob));
    home.write("class/cy.java", robot("", "Bot", "ahead(99)"));
    let table = home.json("tournament --config course.toml --class class");
    assert_eq!(table["standings"].as_array().unwrap().len(), 2, "{table}");
    let rejected = &table["rejected"];
    assert!(
        rejected[0].to_string().contains("cy.java:4: ';' expected") && rejected[1].is_null(),
        "{table}"
    );
}

#[test]
fn a_dropped_robot_plays_and_saving_its_helper_loads_it_again() {
    let Some(home) = java_home() else { return };
    let file = home.write("desktop/Mine.java", robot("", "Mine", "ahead(Plan.FAR);"));
    home.write("desktop/Plan.java", "class Plan { static int FAR = 99; }");
    let mut window = Window::open(&home);
    window.click("Agents");
    window.drop_file(&file);
    window.wait_for("Mine.java");
    home.write("plugins/Mine/Plan.java", "class Plan {\n static int FAR = \"far\"; }");
    window.wait_for("Plan.java:2: incompatible types");
}

#[test]
fn without_robocode_a_robot_is_listed_with_the_remedy_and_the_rest_works() {
    let home = Home::new();
    home.write("plugins/Bot.java", robot("", "Bot", ""));
    let lacking = "--robocode absent";
    let reason = home.json(&format!("list {lacking}"))["rejected"][0]["reason"].to_string();
    assert!(reason.contains("absent has none; install Robocode"), "{reason}");
    home.json(&format!("match tanks walls spin-bot {SHORT} {lacking}"));
    home.run(&format!("tournament --preset tanks-class {lacking}"))
        .assert_fails(1, &["robocode.jar"]);
    assert!(home.run(&format!("doctor {lacking}")).stdout.contains("No agent in java can run"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_jdk_that_is_too_old_is_named_with_the_command_that_installs_another() {
    let home = Home::new();
    home.write("Bot.java", robot("", "Bot", ""));
    home.write("old/release", "JAVA_VERSION=\"1.8.0_402\"\n");
    let wrapper = ["env", "JAVA_HOME=old", "PATH=/nowhere"];
    let output = home.start_under(&wrapper, ["match", "tanks", "Bot.java", "walls"]).finish();
    output.assert_fails(1, &["17 or later", "old is Java 1.8.0_402", "apt install default-jdk"]);
}
