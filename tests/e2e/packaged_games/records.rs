//! Replays and stores outlive a game's file.

use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_games::package::Moment;
use agon_games::wire;
use agon_referee::Transcript;
use agon_tournament::store::Store;
use serde_json::Value;

use super::{CONNECT_FOUR, agent, home_with};
use crate::support::{Home, repository};

#[test]
fn a_replay_is_verified_by_its_game_and_read_without_it() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    let played = home.json("match connect-four random random --seed 1 --replay it.agon");
    assert_eq!(home.json("replay it.agon --verify")["verified_by"], "game");
    let seen = home.run("inspect it.agon --seat 2 --turn 2").stdout;
    assert!(seen.contains("board") && seen.contains("moves"), "{seen}");
    home.run("reopen it.agon bot.so --seat 1 --unconfined")
        .assert_fails(1, &["it.agon", "only a match of a built-in game"]);

    // The digest covers the moves and the final scores, so only the game can tell this from the truth.
    let mut forged = replay_file::open(catalog(), &home.path("it.agon")).unwrap();
    let mut moments: Vec<Moment> = (0..).map_while(|turn| forged.transcript.moment(turn)).collect();
    moments[1].tables[0].scores[0] = 0.75;
    let bytes = moments.iter().flat_map(|moment| wire::encode(&wire::encode(moment)));
    forged.transcript = Transcript::from_bytes(bytes.collect()).unwrap();
    replay_file::save(&home.path("forged.agon"), &forged).unwrap();
    home.run("replay forged.agon --verify")
        .assert_fails(1, &["do not give what it records after turn 1"]);

    std::fs::remove_file(home.path("plugins/game0.py")).unwrap();
    let alone = home.json("replay it.agon --verify --python /nowhere");
    assert_eq!((&alone["verified_by"], &alone["moves"]), (&"record".into(), &played["moves"]));
}

#[test]
fn a_store_and_a_bundle_keep_the_game_that_they_began_with() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    home.write("plugins/left.py", agent("left", "connect-four", "return state.moves[0]"));
    let line = "tournament connect-four left random --repeat 6 --seed 1";
    let whole = home.json(line);
    home.json(&format!("{line} --bundle it.bundle"));
    home.write("plugins/game0.py", CONNECT_FOUR.replace(">= 4", ">= 2"));

    let elsewhere = Home::new();
    let bundle = home.path("it.bundle");
    elsewhere.json(&format!("tournament --bundle {} --shard 1/1 --out it.shard", bundle.display()));
    assert_eq!(elsewhere.json("merge it.shard")["standings"], whole["standings"]);

    home.write("late.py", agent("late", "connect-four", "return state.moves[-1]"));
    home.json("enter 1 late.py");
    let replay = Store::of(&home.engine()).unwrap().replay(1, 7).unwrap();
    assert!(replay.transcript.has_text() && replay.outcome.turns >= 7, "four in a line still win");
}

#[test]
fn what_was_stored_with_packaged_games_gives_what_it_gave() {
    let (home, kept) = (Home::new(), repository("tests/stored/games"));
    for file in std::fs::read_dir(&kept).unwrap().flatten() {
        std::fs::copy(file.path(), home.path(&file.file_name().to_string_lossy())).unwrap();
    }
    let record: Value =
        serde_json::from_slice(&std::fs::read(kept.join("record.json")).unwrap()).unwrap();
    for entry in record.as_array().unwrap() {
        let now = home.json(entry["line"].as_str().unwrap());
        for key in ["digest", "standings", "moves", "verified_by"] {
            assert_eq!(now[key], entry["prints"][key], "{key} of {}", entry["line"]);
        }
    }
}
