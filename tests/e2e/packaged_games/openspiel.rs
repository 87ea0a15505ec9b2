//! OpenSpiel's games, against OpenSpiel itself.

use std::process::Command;

use agon_base::{Cancel, Result};
use agon_engine::roster::Roster;
use agon_engine::{Engine, Settings, replay_file};
use agon_games::Seed;
use agon_games::package::frame::Frame;
use agon_referee::{Patience, Recording, Replay, TextWanted, transcribe, verify};

use super::{agent, assert_no_fault};
use crate::support::plugins::succeed;
use crate::support::{Home, python_with};

const GAMES_FOR_TWO_OR_MORE: &str = "\
import pyspiel
for kind in pyspiel.registered_games():
    if kind.default_loadable and (seats := pyspiel.load_game(kind.short_name).num_players()) > 1:
        print(kind.short_name, seats)";

/// Each argument is a game's name and a history, in which a simultaneous turn has a move for each.
const SCORES_OF_HISTORIES: &str = "\
import sys, pyspiel
for line in sys.argv[1:]:
    name, *actions = line.split()
    state, actions = pyspiel.load_game(name).new_initial_state(), list(map(int, actions))
    while actions:
        if state.is_simultaneous_node():
            state.apply_actions([actions.pop(0) for _ in range(state.num_players())])
        else:
            state.apply_action(actions.pop(0))
    assert state.is_terminal()
    print(state.returns())";

fn play_at_random(
    engine: &Engine,
    name: &str,
    seats: usize,
    recording: Recording,
) -> Result<Replay> {
    let rules = engine.find_game_named(&format!("openspiel:{name}"))?;
    let roster = Roster::bundled(engine)?;
    let entrants = vec![roster.entrant(rules.info.name, "random")?; seats];
    let prepared = roster.prepare(&Settings::new(&rules, [])?, Seed(1), entrants)?;
    let replay = prepared.play(engine, recording, &Cancel::never())?;
    let saved = replay_file::encode(&replay).expect("it can be saved");
    let replay = replay_file::decode(engine.catalog(), &saved).expect("it can be read again");
    assert!(replay.outcome.seats.iter().all(|seat| seat.fault.is_none()), "{name}");
    verify(&rules, &replay)?;
    transcribe(&rules, &replay, TextWanted::No, &Patience::endless())?;
    Ok(replay)
}

#[test]
fn nearly_all_of_its_games_play_and_verify() {
    let Some(python) = python_with("pyspiel") else { return };
    let listed = succeed(Command::new(python).args(["-c", GAMES_FOR_TWO_OR_MORE]));
    let games: Vec<_> = listed.lines().filter_map(|line| line.split_once(' ')).collect();
    let home = Home::new();
    let (engine, mut failures) = (home.engine(), Vec::new());
    let dilemma = engine.catalog().latest("dilemma").unwrap();
    for (name, seats) in &games {
        // So that each game's workers end with it.
        let engine = engine.with_only_game(&dilemma);
        let played = play_at_random(&engine, name, seats.parse().unwrap(), Recording::Actions);
        failures.extend(played.err().map(|why| format!("{name}: {why}")));
    }
    println!("{} of {} play. {failures:#?}", games.len() - failures.len(), games.len());
    assert!(games.len() >= 99 && failures.len() <= 4, "{failures:#?}");
}

#[test]
fn the_same_moves_give_the_same_scores_in_openspiel_itself() {
    let Some(python) = python_with("pyspiel") else { return };
    let unlike_kinds = [
        ("breakthrough", 2),
        ("pig", 2),
        ("leduc_poker", 2),
        ("goofspiel", 2),
        ("matrix_pd", 2),
        ("hearts", 4),
        ("hanabi", 2),
        ("phantom_ttt", 2),
        ("first_sealed_auction", 2),
        ("matching_pennies_3p", 3),
    ];
    let home = Home::new();
    let (engine, mut histories, mut scores) = (home.engine(), Vec::new(), Vec::new());
    for (name, seats) in unlike_kinds {
        let replay = play_at_random(&engine, name, seats, Recording::Debug).unwrap();
        let end = replay.transcript.moment(replay.outcome.turns).unwrap();
        let frame: Frame = serde_json::from_str(&end.frames[0].1).unwrap();
        histories.push(format!("{name} {}", frame.text.rsplit_once("History:").unwrap().1));
        scores.push(Vec::from_iter(replay.outcome.seats.iter().map(|seat| seat.score)));
    }
    let direct = succeed(Command::new(python).args(["-c", SCORES_OF_HISTORIES]).args(histories));
    let direct: Vec<Vec<f64>> =
        direct.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(scores, direct);
}

#[test]
fn parameters_are_settings_and_agents_can_look_ahead() {
    let Some(_) = python_with("pyspiel") else { return };
    let home = Home::new();
    let act = "assert len(state.view['tensor']) == 3 * 4 * 5 and state.view['names'][0]\n\
               return max(state.moves, key=lambda move: state.after(move).play_out()[state.seat])";
    home.write("plugins/bot.py", agent("bot", "openspiel:connect_four", act));
    let settings = "--set rows=4 --set columns=5 --set x_in_row=3 --set tensor=true";
    assert_no_fault(
        &home.json(&format!("match openspiel:connect_four bot mcts@tries=9 {settings}")),
    );
    assert_no_fault(&home.json("match openspiel:kuhn_poker random random random random"));
    home.run("match openspiel:ches random random").assert_fails(1, &["nearest: `openspiel:chess`"]);
}
