//! The result card: on the command line, in the exports and in the window.

use agon_builtin::catalog;
use agon_engine::replay_file;
use egui::Key;
use serde_json::{Value, json};

use crate::support::plugins::rogue;
use crate::support::window::Window;
use crate::support::{Home, repository};

const TEN_ROUNDS: &str = "--set games=2 --set rounds=10 --set spread=0 --seed 1";

fn seats(played: &Value) -> &[Value] {
    played["seats"].as_array().expect("it has seats")
}

#[track_caller]
fn assert_parts_make_the_score(seat: &Value) {
    let parts = seat["parts"].as_object().expect("it has parts").values();
    let sum: Option<f64> = parts.map(Value::as_f64).sum();
    let gap = sum.zip(seat["score"].as_f64()).map(|(sum, score)| (sum - score).abs());
    assert!(gap.is_some_and(|gap| gap < 1e-9) && seat["parts"] != json!({}), "{seat}");
}

#[test]
fn parts_make_the_score_in_every_game() {
    let home = Home::new();
    for line in [
        "dilemma joss learner --set noise=0.1",
        "tanks chaser walls ram-fire --set rounds=2 --set sentries=1 --set decision-seconds=5",
        "comprpg aggressor guardian",
        "pyramid explorer mummy --set games=2 --set decision-seconds=5",
        "dungeon turtle brawler random --set games=5",
    ] {
        let played = home.json(&format!("match {line} --seed 2"));
        for seat in seats(&played) {
            assert_parts_make_the_score(seat);
            assert!(seat["cpu_seconds"].is_f64(), "{seat}");
            let last_round = seat["rounds"].as_array().unwrap().last().unwrap();
            assert_eq!(last_round["last_turn"], played["turns"], "{line}");
        }
    }
}

#[test]
fn a_card_says_how_a_dilemma_went() {
    let home = Home::new();
    let line = format!("match dilemma tit-for-tat defector {TEN_ROUNDS}");
    let played = home.json(&line);
    let seat = &played["seats"][0];
    let parts = json!({"both_gave": 0.0, "took_alone": 0.0, "gave_alone": 0.0, "both_took": 0.9, "fault": 0.0});
    assert_eq!(seat["parts"], parts);
    assert_eq!(seat["rates"]["cooperation"], 0.1);
    assert_eq!(seat["rates"]["gave_after_take"], 0.0);
    assert_eq!(seat["rates"]["gave_after_give"], Value::Null);
    assert_eq!(
        seat["rounds"][1],
        json!({"score": 0.9, "place": 2, "result": "lost", "last_turn": 20})
    );
    assert_eq!(played["limits"], json!({"match_seconds": 30.0, "decision_seconds": 5.0}));

    let text = home.run(&line).stdout;
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for row in ["Took alone 0.000 0.300", "Cooperation 10.0% 0.0%", "Game 2 lost, 0.900 won, 1.200"]
    {
        assert!(words.contains(row), "{row} in {text}");
    }
    assert!(words.contains("Whole match, of 30s") && !words.contains("Fault"), "{text}");
}

#[test]
fn cpu_time_is_each_seats_own_and_outlasts_a_fault() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=spins"));
    let played = home.json("match dilemma rogue joss --set decision-seconds=0.2");
    let [spinner, other] = [0, 1].map(|seat| &played["seats"][seat]);
    assert_eq!(spinner["fault"]["kind"], "timeout");
    for key in ["cpu_seconds", "slowest_decision_seconds"] {
        assert!(spinner[key].as_f64() >= Some(0.2), "{spinner}");
        assert!(other[key].as_f64() < spinner[key].as_f64(), "{other}");
    }
    assert_parts_make_the_score(spinner);
    assert!(spinner["parts"]["fault"].as_f64() < Some(0.0), "{spinner}");

    let unconfined = home.json("match dilemma joss joss --unconfined");
    assert!(unconfined["seats"][0]["cpu_seconds"].is_f64());
    // Only a confined process is shared.
    if cfg!(target_os = "linux") {
        let together = home.json("match dilemma joss joss --isolation match");
        assert_eq!(together["seats"][0]["cpu_seconds"], Value::Null);
    }
}

#[test]
fn what_the_first_release_stored_has_cards_with_no_cpu_time() {
    let home = Home::new();
    let kept = |name: &str| std::fs::read(repository("tests/stored/v1").join(name)).unwrap();
    for game in catalog().built_in().iter().map(|rules| rules.info.name) {
        home.write("old.agon", kept(&format!("{game}.agon")));
        for seat in seats(&home.json("replay old.agon")) {
            assert_parts_make_the_score(seat);
            assert_eq!(seat["cpu_seconds"], Value::Null);
        }
    }
    home.write("agon.db", kept("agon.db"));
    for id in [1, 5, 6, 7, 8] {
        home.json(&format!("export {id} --to out"));
        let cards = std::fs::read(home.path("out/cards.json")).unwrap();
        let cards: Vec<Value> = serde_json::from_slice(&cards).unwrap();
        assert_eq!(home.json(&format!("results {id}"))["matches"], cards.len());
        cards.iter().flat_map(seats).for_each(assert_parts_make_the_score);
    }
}

#[test]
fn a_replay_whose_result_is_forged_has_no_card() {
    let home = Home::new();
    home.json("match dilemma cooperator defector --replay match.agon");
    let mut replay = replay_file::open(catalog(), &home.path("match.agon")).unwrap();
    replay.outcome.seats[0].score = 3.0;
    replay_file::save(&home.path("match.agon"), &replay).unwrap();
    let shown = home.run("replay match.agon --json");
    shown.assert_fails(0, &["no result card", "not what its actions give"]);
    assert_eq!(shown.json()["seats"][0]["parts"], json!({}));
}

#[test]
fn the_card_opens_at_the_end_and_leads_back_to_a_round() {
    let home = Home::new();
    home.json(&format!("match dilemma tit-for-tat defector {TEN_ROUNDS} --replay a.agon"));
    let mut window = Window::open(&home);
    window.wait_for("Inspect learner");
    window.drop_file(&home.path("a.agon"));
    window.wait_for("Inspect defector");
    window.press(Key::End);
    window.wait_for("Result: defector wins");
    window.wait_for("Took alone: tit-for-tat 0.000; defector 0.300");
    window.click("Close the result card");
    assert!(!window.shows("Result: "));

    window.click("Result card");
    window.click("Game 2: tit-for-tat lost");
    assert!(!window.shows("Result: "));
    window.wait_for("Game 2, round ");
    window.press(Key::Home);
    window.click("Result card");
    window.wait_for("Cooperation: tit-for-tat 10.0%");
}
