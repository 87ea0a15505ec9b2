//! The same source plays the same natively and as a module. `scaffold` holds the starters to that.

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Settings, replay_file};
use agon_games::Seed;
use agon_referee::Recording;

use crate::support::modules::{c_module, has_clang, has_rust_target, rust_module};
use crate::support::plugins::c_plugin;
use crate::support::{Home, has_tools};

/// Each agent of the game's bundled crate plays one match natively, and one as a module. `rivals`
/// has a bundled agent for each seat, and the agent takes the first seat that is for its role.
fn bundled_agents_give_their_native_digests(game: &str, rivals: [&str; 2], set: &[(&str, &str)]) {
    if !has_rust_target() {
        return;
    }
    let home = Home::new();
    home.write("plugins/all.wasm", rust_module(&format!("agon-{game}-agents")));
    let engine = home.engine();
    let roster = Roster::scan(&engine).expect("the folder is scanned");
    let rules = &catalog().latest(game).expect("it is a game");
    // Neither kind of clock may decide anything, even on a busy machine.
    let changes = set.iter().copied().chain([("decision-seconds", "60")]);
    let settings = Settings::new(rules, changes).expect("they are its settings");
    let outcome = |place: &str, name: &str, seat: usize| {
        let mut names = rivals.map(|rival| format!("bundled:{rival}"));
        names[seat] = format!("{place}:{name}");
        let entrants = names.map(|name| roster.entrant(game, &name).expect("it is listed"));
        let prepared = roster.prepare(&settings, Seed(7), entrants.into()).expect("they can meet");
        let played = prepared.play(&engine, Recording::Actions, &Cancel::never());
        let outcome = played.expect("it is played").outcome;
        assert!(outcome.seats.iter().all(|seat| seat.fault.is_none()), "{name}: {outcome:?}");
        (outcome.turns, outcome.digest)
    };
    let mut compared = 0;
    // A team has no code but its members'.
    for agent in roster.of_game(game).filter(|agent| agent.is_bundled() && !agent.is_team()) {
        let (name, role) = (&agent.declared.name, agent.declared.role);
        let seat = usize::from(rules.info.role_of(0) != role);
        assert_eq!(outcome("all.wasm", name, seat), outcome("bundled", name, seat), "{name}");
        compared += 1;
    }
    assert!(compared >= 4, "{compared}");
}

#[test]
fn the_bundled_agents_of_the_dilemma() {
    let set = [("games", "2"), ("rounds", "60")];
    bundled_agents_give_their_native_digests("dilemma", ["joss"; 2], &set);
}

#[test]
fn the_bundled_tanks() {
    let set = [("rounds", "1"), ("turn-limit", "400")];
    bundled_agents_give_their_native_digests("tanks", ["circler"; 2], &set);
}

#[test]
fn the_bundled_agents_of_comprpg() {
    bundled_agents_give_their_native_digests("comprpg", ["random"; 2], &[("games", "2")]);
}

#[test]
fn the_bundled_agents_of_the_pyramid() {
    let set = [("games", "1"), ("seconds", "10")];
    bundled_agents_give_their_native_digests("pyramid", ["runner", "zombie"], &set);
}

#[test]
fn the_bundled_agents_of_the_dungeon() {
    bundled_agents_give_their_native_digests("dungeon", ["brawler"; 2], &[("games", "1")]);
}

/// Plays a match with `IT` as the source's library, and again with it as its module.
#[track_caller]
fn assert_plays_and_prints_alike(source: &str, line: &str) {
    let home = Home::new();
    home.write("plugins/it.so", c_plugin(source, &[]));
    home.write("plugins/it.wasm", c_module(source, &[]));
    let [native, module] = ["it.so", "it.wasm"].map(|file| {
        let played =
            home.json(&format!("match {} --seed 7 --replay it.agon", line.replace("IT", file)));
        let seats = played["seats"].as_array().expect("seats");
        assert!(seats.iter().all(|seat| seat["fault"].is_null()), "{played}");
        let replay = replay_file::open(catalog(), &home.path("it.agon")).expect("the replay opens");
        let notes =
            replay.notes.iter().filter(|note| !(note.log.is_empty() && note.shown.is_empty()));
        let shown: Vec<_> =
            notes.map(|note| (note.turn, note.log.clone(), note.shown.clone())).collect();
        (played["digest"].clone(), shown)
    });
    assert!(!native.1.is_empty());
    assert_eq!(module, native);
}

#[test]
fn the_context_gives_a_module_what_it_gives_a_library() {
    if has_clang() {
        let line = "dilemma IT:probe IT:probe@depth=200@mood=wild --set games=1 --set rounds=9";
        assert_plays_and_prints_alike("tests/plugins/c/context.c", line);
    }
}

#[test]
fn the_cpp_mummy_hunts_alike() {
    if has_clang() && has_tools(&["c++"]) {
        let line = "pyramid explorer IT:cpp-mummy --set seconds=10 --set games=1";
        assert_plays_and_prints_alike("plugins/examples/cpp/mummy.cpp", line);
    }
}

#[test]
fn constructors_run_once_and_a_range_is_not_cut_to_32_bits() {
    if has_clang() && has_tools(&["c++"]) {
        let line = "dilemma IT:portable joss --set games=1 --set rounds=5";
        assert_plays_and_prints_alike("tests/plugins/c/portable.cpp", line);
    }
}

#[test]
fn a_throw_a_failed_new_and_a_full_stack_are_faults() {
    if !has_clang() {
        return;
    }
    let home = Home::new();
    home.write("plugins/thrower.wasm", c_module("tests/plugins/c/throws.cpp", &[]));
    home.write("plugins/portable.wasm", c_module("tests/plugins/c/portable.cpp", &[]));
    for (agent, kind, words) in [
        ("thrower@in=create", "panic", "thrown in create"),
        ("thrower@in=act", "panic", "thrown in act"),
        ("thrower@in=new", "memory", ""),
        ("portable@misdeed=throw", "panic", "no std::exception"),
        ("portable@misdeed=recurse", "crash", ""),
    ] {
        let played = home.json(&format!("match dilemma {agent} cooperator"));
        let fault = &played["seats"][0]["fault"];
        assert_eq!(fault["kind"], kind, "{agent}: {fault}");
        assert!(fault["message"].as_str().unwrap().contains(words), "{agent}: {fault}");
    }
}
