//! Robots that say what each call did. Three are held to what they said in Robocode itself.

use agon_abi::record::{Drawing, Shape, Watch, all_of, kind};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_referee::Replay;
use serde_json::Value;

use super::{assert_sound, copy, home_with_samples};
use crate::support::{Home, repository};

fn home_with_probes() -> Option<Home> {
    let home = home_with_samples()?;
    copy(&repository("tests/plugins/robots/probes"), &home, "robots/probes", |_| true);
    Some(home)
}

fn play(home: &Home, probe: &str, rest: &str) -> (Value, Replay) {
    let played =
        home.json(&format!("match tanks robots/probes/{probe} {rest} --seed 1 --replay it.agon"));
    (played, replay_file::open(catalog(), &home.path("it.agon")).expect("the replay opens"))
}

/// A probe marks its own lines with `>`.
fn said(replay: &Replay) -> Vec<&str> {
    replay.log_of(0).map(|(_, line)| line).filter(|line| line.starts_with('>')).collect()
}

fn warnings(played: &Value) -> Vec<&str> {
    let warnings = played["seats"][0]["warnings"].as_array().expect("a seat has warnings");
    warnings.iter().map(|warning| warning["message"].as_str().expect("it is text")).collect()
}

#[track_caller]
fn plays_as_in_robocode(home: &Home, probe: &str, rest: &str) -> Value {
    let (played, replay) =
        play(home, &format!("{probe}.java"), &format!("{rest} --set decision-seconds=5"));
    let recorded = repository(&format!("tests/reference/robots/{probe}.txt"));
    let recorded = std::fs::read_to_string(recorded).expect("it was recorded");
    assert_eq!(said(&replay), recorded.lines().collect::<Vec<_>>());
    played
}

#[test]
fn events_conditions_bullets_and_files_behave_as_in_robocode() {
    let Some(home) = home_with_probes() else { return };
    let rest = "robots/sample/TrackFire.class --set rounds=2 --set starts=200,150,20/600,450,0";
    let played = plays_as_in_robocode(&home, "Eventful", rest);
    let [warning] = warnings(&played)[..] else { panic!("{played}") };
    assert!(warning.contains("a handler may fail (Eventful.java:"), "{warning}");
}

#[test]
fn junior_and_rate_control_robots_move_as_in_robocode() {
    let Some(home) = home_with_probes() else { return };
    for probe in ["Curver", "Rater"] {
        let rest = "sitting-duck --set rounds=1 --set starts=200,150,20/750,550,0";
        assert_sound(&plays_as_in_robocode(&home, probe, rest));
    }
}

#[test]
fn a_message_reaches_all_one_a_class_or_its_sender_and_never_an_enemy() {
    let Some(home) = home_with_probes() else { return };
    let (played, replay) = play(&home, "Crew.team", "fire --set rounds=1 --set turn-limit=20");
    assert_sound(&played);
    let expected = [
        "> 200.0 3 probes.Mate (2)/probes.Mate (3)",
        "> true false",
        "> 2 probes.Mate (2): got 0 with 120.0",
        "> 2 probes.Mate (3): got 0 with 120.0",
        "> 5 probes.Mate (3): got 1 with 120.0",
        "> 8 probes.Mate (2): got 2 with 120.0",
        "> 8 probes.Mate (3): got 2 with 120.0",
        "> 10 probes.Captain: 3",
        "> refused",
    ];
    assert_eq!(said(&replay), expected);
}

#[test]
fn a_robot_s_mistakes_cost_it_a_round_or_a_turn_and_never_the_match() {
    let Some(home) = home_with_probes() else { return };
    let rest = "track-fire --set rounds=4 --set starts=200,150,0/600,450,0";
    let (played, replay) = play(&home, "Careless.java", rest);
    assert!(played["seats"][0]["fault"].is_null(), "{played}");
    let rounds = ["> round 0", "> round 1", "> round 2", "> round 3"];
    assert_eq!(said(&replay), [&rounds[..], &["> skipped 0", "> drove 20"]].concat());

    let [thrown, looped, _late] = warnings(&played)[..] else { panic!("{played}") };
    assert!(thrown.contains("disabled") && thrown.contains("in run (Careless.java:"), "{thrown}");
    assert!(looped.contains("disabled") && looped.contains("must call execute()"), "{looped}");
    // A disabled tank has no energy to lose, so only two rounds give points for damage.
    let damage = played["seats"][1]["parts"]["bullet_damage"].as_f64();
    assert_eq!(damage.map(f64::round), Some(200.0));
}

#[test]
fn painting_becomes_the_debug_drawing_and_changes_nothing_else() {
    let Some(home) = home_with_probes() else { return };
    let rest = "sitting-duck --set rounds=1 --set turn-limit=4 --set decision-seconds=5";
    let (played, replay) = play(&home, "Painter.java", rest);
    assert_sound(&played);
    let unrecorded = home.json(&format!("match tanks robots/probes/Painter.java {rest} --seed 1"));
    assert_eq!(played["digest"], unrecorded["digest"]);

    let shown = |turn| {
        let note = replay.notes.iter().find(|note| note.seat == 0 && note.turn == turn);
        &note.expect("it shows something").shown
    };
    let green = |shape| Drawing { color: [0, 255, 0, 128], shape };
    let expected = [
        Drawing {
            color: [255, 0, 0, 255],
            shape: Shape::Line { from: [1.0, 2.0], to: [3.0, 4.0] },
        },
        green(Shape::Circle { center: [100.0, 200.0], radius: 10.0 }),
        green(Shape::Rect { min: [100.0, 200.0], max: [130.0, 240.0] }),
        green(Shape::Text { at: [100.0, 200.0], text: "ab".into() }),
        green(Shape::Line { from: [100.0, 200.0], to: [100.0, 250.0] }),
    ];
    assert_eq!(all_of(kind::DRAW, shown(2)).collect::<Vec<Drawing>>(), expected);
    assert_eq!(all_of(kind::DRAW, shown(3)).collect::<Vec<Drawing>>(), expected[1..]);
    let watched = |turn| all_of(kind::WATCH, shown(turn)).map(|watch: Watch| watch.name);
    assert!(watched(1).eq(["kept", "removed"]) && watched(3).eq(["kept"]));
}
