//! The robots that Robocode ships, beside the bundled tanks that follow them.

use serde_json::Value;

use super::{assert_sound, home_with_samples};

/// A slow first turn on a busy machine would be skipped, and change the match.
const UNHURRIED: &str = "--set decision-seconds=5";

const PORTS: [(&str, &str); 9] = [
    ("SittingDuck", "sitting-duck"),
    ("Walls", "walls"),
    ("SpinBot", "spin-bot"),
    ("Crazy", "crazy"),
    ("Tracker", "tracker"),
    ("RamFire", "ram-fire"),
    ("Corners", "corners"),
    ("Fire", "fire"),
    ("TrackFire", "track-fire"),
];

fn class(name: &str) -> String {
    format!("robots/{name}.class")
}

fn scores(played: &Value) -> Vec<f64> {
    let seats = played["seats"].as_array().expect("a match has seats");
    seats.iter().map(|seat| seat["score"].as_f64().expect("a seat has a score")).collect()
}

/// One command that differs, from any of the nine, changes the digest.
#[test]
fn the_samples_give_the_digest_of_their_ports() {
    let Some(home) = home_with_samples() else { return };
    let samples = PORTS.map(|(sample, _)| class(&format!("sample/{sample}"))).join(" ");
    let ports = PORTS.map(|(_, port)| port).join(" ");
    let [java, rust] = [samples, ports].map(|seats| {
        home.json(&format!("match tanks {seats} --seed 1 --set rounds=4 {UNHURRIED}"))
    });
    assert_sound(&java);
    assert_eq!(java["digest"], rust["digest"]);
}

/// The port finds the same aim by another formula, which rounds otherwise, so the digests differ.
#[test]
fn the_sample_sentry_plays_as_its_port_does() {
    let Some(home) = home_with_samples() else { return };
    let line = format!("--seed 1 --set rounds=3 {UNHURRIED}");
    let sentry = class("samplesentry/BorderGuard");
    let java = home.json(&format!("match tanks walls corners {sentry} {line}"));
    let rust = home.json(&format!("match tanks walls corners --set sentries=1 {line}"));
    assert_sound(&java);
    assert_eq!(java["turns"], rust["turns"]);
    for (java, rust) in scores(&java).into_iter().zip(scores(&rust)) {
        assert!((java - rust).abs() < 1e-6, "{java} and {rust}");
    }
}

#[test]
fn the_samples_that_have_no_port_play_and_shoot() {
    let Some(home) = home_with_samples() else { return };
    let shooters = [
        "sample/MyFirstRobot",
        "sample/MyFirstJuniorRobot",
        "sample/PaintingRobot",
        "sample/VelociRobot",
        "sampleex/Alien",
        "sampleex/AlienComposition",
        "sampleex/MasterAndSlave",
        "sampleex/ProxyOfGreyEminence",
    ];
    let seats = format!("{} {}", shooters.map(class).join(" "), class("sample/Target"));
    let played = home.json(&format!("match tanks {seats} --seed 1 --set rounds=2 {UNHURRIED}"));
    assert_sound(&played);
    for (seat, name) in shooters.iter().enumerate() {
        assert!(played["seats"][seat]["parts"]["bullet_damage"].as_f64() > Some(0.0), "{name}");
    }
}

/// Its droids have no radar, so they hit only where their leader's messages say.
#[test]
fn the_sample_team_s_droids_shoot_where_they_are_told() {
    let Some(home) = home_with_samples() else { return };
    let team = "robots/sampleteam/MyFirstTeam.team";
    let played =
        home.json(&format!("match tanks {team} sitting-duck --seed 1 --set rounds=2 {UNHURRIED}"));
    assert_sound(&played);
    let damage = |seat: usize| played["seats"][seat]["parts"]["bullet_damage"].as_f64();
    assert_eq!(damage(0), Some(0.0), "the leader never fires");
    assert!((1..5).flat_map(damage).sum::<f64>() > 150.0, "{played}");
}
