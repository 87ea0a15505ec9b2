//! Teams of Robocode's robots: packaged, loose, and named by a battle.

use serde_json::{Value, json};

use super::support::*;
use crate::classes::zip_of;

const LEADER: &str = "package ab;
public class Lead extends robocode.TeamRobot {
    public void run() {
        try { broadcastMessage(new Order()); } catch (java.io.IOException failed) { out.println(failed); }
        execute();
    }
}";
const DROID: &str = r#"package ab;
public class Drone extends robocode.TeamRobot implements robocode.Droid {
    public void onMessageReceived(robocode.MessageEvent event) {
        out.println(getEnergy() + " " + getName() + " from " + event.getSender() + ": "
                + ((Order) event.getMessage()).words);
    }
}"#;
const ORDER: &str = r#"package ab;
public class Order implements java.io.Serializable { String words = "go"; }"#;

fn assert_sound(played: &Value) {
    for seat in played["seats"].as_array().expect("it is a list") {
        assert!(seat["fault"].is_null() && seat["warnings"] == json!([]), "{seat}");
    }
}

#[test]
fn a_team_plays_from_a_jar_and_from_a_source_tree() {
    let Some(home) = java_home() else { return };
    let files = [
        ("ab/Lead.java", LEADER),
        ("ab/Drone.java", DROID),
        ("ab/Order.java", ORDER),
        ("ab/Crew.team", "team.members=ab.Lead*,ab.Drone [1.0],ab.Drone"),
    ];
    home.write(
        "plugins/ab.Crew_1.0.jar",
        zip_of(&files.map(|(name, text)| (name.into(), text.into()))),
    );
    for (name, text) in files {
        home.write(&format!("tree/{name}"), text);
    }
    for team in ["Crew", "tree"] {
        let played = home.json(&format!("match tanks {team} walls {SHORT} --log"));
        assert_sound(&played);
        assert_eq!(played["teams"][0]["seats"], json!([1, 2, 3]));
        assert_eq!(played["seats"][2]["log"][0]["text"], "120.0 ab.Drone (3) from ab.Lead: go");
    }
}

#[test]
fn a_battle_finds_the_team_that_came_with_robocode() {
    let Some(home) = java_home() else { return };
    home.write(
        "a.battle",
        "robocode.battle.selectedRobots=sampleteam.MyFirstTeam,sample.SittingDuck",
    );
    let played = home.json("match a.battle --set rounds=1 --set turn-limit=150 --seed 1");
    assert_sound(&played);
    let shots = |seat: usize| played["seats"][seat]["rates"]["shots"].as_f64();
    assert!((1..5).all(|droid| shots(droid) > Some(0.0)), "the leader tells each droid to fire");
}
