//! The tanks' parts, against the scores that Robocode gave in the recorded rounds.

use agon_games::card::Figure;
use agon_games::tanks::protocol::{Commands, Driver, Point};
use agon_games::tanks::{Battle, Start, Tanks};
use agon_games::{Events, Game, Move, Role, Seed, Table, Values, wire};
use serde_json::Value;

use crate::support::repository;

const ROBOCODES_SIX: [&str; 6] = [
    "survival",
    "last_survivor",
    "bullet_damage",
    "bullet_kill_bonus",
    "ram_damage",
    "ram_kill_bonus",
];

/// The recordings that go on to the end of their round.
fn finished_rounds() -> Vec<Value> {
    let files = std::fs::read_dir(repository("tests/reference/tanks")).expect("they are kept");
    let paths = files.flatten().map(|file| file.path());
    let traces =
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "zst")).map(|path| {
            let text = zstd::decode_all(&std::fs::read(path).expect("it is kept")[..]);
            serde_json::from_slice::<Value>(&text.expect("it unpacks")).expect("it is JSON")
        });
    traces.filter(|trace| !trace["result"].is_null()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("it is a number")
}

fn settings_of(trace: &Value) -> Values {
    let mut settings = Values::defaults(&Tanks::info().settings);
    settings.set("rounds", 1);
    settings.set("width", &trace["field"]["width"]);
    settings.set("height", &trace["field"]["height"]);
    settings.set("cooling", &trace["gun_cooling_rate"]);
    settings.set("inactivity", &trace["inactivity_turns"]);
    settings.set("border", &trace["sentry_border"]);
    settings
}

fn commands_in(trace: &Value, turn: u32) -> Vec<Commands> {
    let of_tank = |tank: &Value| {
        let given = list(&tank["commands"]).iter().find(|given| given["turn"] == turn);
        let given = given.unwrap_or(&Value::Null);
        Commands {
            ahead: given["set_ahead"].as_f64(),
            turn_right: given["set_turn_right"].as_f64(),
            turn_gun_right: given["set_turn_gun_right"].as_f64(),
            turn_radar_right: given["set_turn_radar_right"].as_f64(),
            fire: given["set_fire"].as_f64(),
            scan: given["scan"] == true,
            max_velocity: given["set_max_velocity"].as_f64(),
            max_turn_rate: given["set_max_turn_rate"].as_f64(),
            adjust_gun_for_body: given["set_adjust_gun_for_robot_turn"].as_bool(),
            adjust_radar_for_body: given["set_adjust_radar_for_robot_turn"].as_bool(),
            adjust_radar_for_gun: given["set_adjust_radar_for_gun_turn"].as_bool(),
            ..Commands::default()
        }
    };
    list(&trace["tanks"]).iter().map(of_tank).collect()
}

#[track_caller]
fn assert_as_recorded(trace: &Value, seat: usize, figures: &[Figure]) {
    for figure in figures {
        let recorded = number(&trace["result"]["scores"][seat][figure.key]);
        let is_close = figure.value.is_some_and(|value| (value - recorded).abs() < 1e-6);
        assert!(is_close, "{}, tank {seat}: {figure:?}, not {recorded}", trace["name"]);
    }
}

#[test]
fn the_parts_of_every_recorded_round_are_robocodes() {
    let traces = finished_rounds();
    assert_eq!(traces.len(), 6);
    for trace in &traces {
        let starts = list(&trace["tanks"]).iter().map(|tank| Start {
            at: Point::new(number(&tank["x"]), number(&tank["y"])),
            heading: number(&tank["heading"]),
            sentry: tank["sentry"] == true,
        });
        let settings = Driver::settings(&settings_of(trace));
        let mut battle = Battle::new(settings, &starts.collect::<Vec<_>>());
        let mut dice = Seed(0).for_rules();
        while !battle.is_round_over {
            let commands = commands_in(trace, battle.turn + 1).into_iter().map(Some);
            battle.step(&commands.collect::<Vec<_>>(), &mut dice);
        }
        for seat in 0..battle.tanks.len() {
            let parts = battle.parts(seat);
            assert_eq!(parts.iter().map(|part| part.key).collect::<Vec<_>>(), ROBOCODES_SIX);
            assert_as_recorded(trace, seat, &parts);
        }
    }
}

/// A match draws its sentries' starts, so it can follow only the recordings that have none.
#[test]
fn a_match_from_the_recorded_starts_gives_robocodes_parts_and_places() {
    let mut traces = finished_rounds();
    traces.retain(|trace| list(&trace["tanks"]).iter().all(|tank| tank["sentry"] == false));
    assert_eq!(traces.len(), 4);
    for trace in &traces {
        let tanks = list(&trace["tanks"]);
        let starts =
            tanks.iter().map(|tank| format!("{},{},{}", tank["x"], tank["y"], tank["heading"]));
        let mut settings = settings_of(trace);
        settings.set("starts", starts.collect::<Vec<_>>().join("/"));
        let table = Table::new(&settings, tanks.len(), 0);
        let mut game = Tanks::start(&table, Seed(0).for_rules()).unwrap();
        while !game.is_over() {
            let answers: Vec<_> =
                commands_in(trace, game.shown().turn + 1).iter().map(wire::encode).collect();
            let moves: Vec<_> = answers.iter().map(|answer| Move::Answer(answer)).collect();
            game.step(&moves, &mut Events::default());
        }
        assert_eq!(trace["result"]["turn"], game.round_log().unwrap().results()[0].last_turn);
        for seat in 0..tanks.len() {
            let figures = game.figures(seat);
            assert_as_recorded(trace, seat, &figures.parts);
            assert_as_recorded(trace, seat, &figures.rates[..3]);
        }
    }
}
