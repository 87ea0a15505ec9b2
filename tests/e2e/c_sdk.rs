//! The C and C++ headers: the context's calls, exceptions, and the state machine example.

use std::collections::BTreeSet;
use std::process::Command;

use agon_abi::record::{CurrentState, Diagram, Drawing, Shape, Watch, all_of, kind};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_games::{Random, Seed};
use agon_referee::Replay;
use serde::de::DeserializeOwned;

use crate::support::plugins::{c_plugin, succeed};
use crate::support::{Home, repository};

fn home_with(source: &str) -> Home {
    let home = Home::new();
    home.write("plugins/it.so", c_plugin(source, &[]));
    home
}

fn record(home: &Home, line: &str) -> Replay {
    let played = home.json(&format!("match {line} --seed 7 --replay it.agon"));
    assert!(
        played["seats"].as_array().expect("seats").iter().all(|it| it["fault"].is_null()),
        "{played}"
    );
    replay_file::open(catalog(), &home.path("it.agon")).expect("the replay opens")
}

fn shown<T: DeserializeOwned>(replay: &Replay, seat: u8, kind: u32) -> Vec<T> {
    let notes = replay.notes.iter().filter(|note| note.seat == seat);
    notes.flat_map(|note| all_of(kind, &note.shown)).collect()
}

#[track_caller]
fn assert_fault(home: &Home, agent: &str, kind: &str, words: &str) {
    let played = home.json(&format!("match dilemma {agent} cooperator"));
    let fault = &played["seats"][0]["fault"];
    assert_eq!(fault["kind"], kind, "{agent}: {fault}");
    assert!(fault["message"].as_str().expect("a message").contains(words), "{agent}: {fault}");
}

#[test]
fn all_headers_compile_together_under_each_standard() {
    if !crate::support::has_tools(&["c++"]) {
        return;
    }
    let home = Home::new();
    let games =
        catalog().built_in().iter().map(|it| format!("#include <agon/{}.h>\n", it.info.name));
    let look_ahead =
        ["comprpg", "dungeon"].map(|game| format!("#include <agon/{game}_look_ahead.h>\n"));
    let source = home.write("all.c", games.chain(look_ahead).collect::<String>());
    for (language, standard) in [("c", "c11"), ("c", "c2x"), ("c++", "c++17"), ("c++", "c++20")] {
        let mut compiler = Command::new("cc");
        compiler.args(["-fsyntax-only", "-x", language, &format!("-std={standard}")]);
        compiler.args(["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]);
        succeed(compiler.arg("-I").arg(repository("plugin-api/include")).arg(&source));
    }
}

#[test]
fn the_context_gives_c_what_it_gives_rust() {
    let home = home_with("tests/plugins/c/context.c");
    let settings = "--set games=1 --set rounds=9 --set noise=0.25 --set payoffs=3,-0.5,5,1";
    let replay = record(&home, &format!("dilemma probe probe@depth=200@mood=wild {settings}"));
    let log = |seat| replay.log_of(seat).map(|(_, line)| line).collect::<Vec<_>>();
    assert_eq!(log(0)[..2], ["be nice -3 0.1 calm", "9 0.25 -0.5 1"]);
    assert_eq!(log(1)[0], "be nice 200 0.1 wild");

    let mut random = Random::from_key(Seed(7).for_seat(1));
    let mut draw =
        |_| format!("{} {} {}", random.bits(), random.below(1000), random.range(-50..=50));
    assert_eq!(log(1)[2..], (0..20).map(&mut draw).collect::<Vec<_>>());

    let watch = Watch { name: "text".into(), value: "café caf? 7".into() };
    assert_eq!(shown::<Watch>(&replay, 0, kind::WATCH), [watch]);
    let drawings: Vec<Drawing> = shown(&replay, 0, kind::DRAW);
    assert_eq!(drawings[0].shape, Shape::Rect { min: [1.0, 2.0], max: [3.0, 4.0] });
    let shape = Shape::Text { at: [5.0, 6.0], text: "here".into() };
    assert_eq!(drawings[1], Drawing { color: [1, 2, 3, 4], shape });

    home.run("match dilemma probe@depth=301 joss").assert_fails(1, &["from -300 to 300"]);
    home.run("match dilemma probe@mood=odd joss").assert_fails(1, &["one of calm, wild"]);
    assert_fault(&home, "probe@refuse=true", "load", "not today");
    assert_fault(&home, "probe@motto=typo", "panic", "no integer parameter `rate`");
    assert_fault(&home, "unfinished", "load", "no `act` function");
}

#[test]
fn a_cpp_exception_is_a_fault_with_its_message() {
    if !crate::support::has_tools(&["c++"]) {
        return;
    }
    let home = home_with("tests/plugins/c/throws.cpp");
    for call in ["create", "act", "notice"] {
        assert_fault(&home, &format!("thrower@in={call}"), "panic", &format!("thrown in {call}"));
    }
    assert_fault(&home, "thrower@in=new", "memory", "");
}

#[test]
fn the_cpp_mummy_hunts_and_shows_its_state_machines() {
    if !crate::support::has_tools(&["c++"]) {
        return;
    }
    let home = home_with("plugins/examples/cpp/mummy.cpp");
    let replay = record(&home, "pyramid explorer cpp-mummy --set seconds=20 --set games=2");
    let diagrams: Vec<Diagram> = shown(&replay, 1, kind::DIAGRAM);
    assert_eq!((diagrams.len(), diagrams[0].transitions.len()), (10, 6));

    let states: Vec<CurrentState> = shown(&replay, 1, kind::STATE);
    let names: BTreeSet<&str> = states.iter().map(|state| &*state.name).collect();
    assert_eq!(names, ["Chase", "Cower", "Search", "Wander"].into());
    for state in &states {
        let Some(via) = state.via else { continue };
        let via = &diagrams[0].transitions[via as usize];
        assert!(via.to.is_none_or(|to| to == state.state), "{state:?}");
        assert!(via.from.is_none_or(|from| Some(from) == state.previous), "{state:?}");
    }
}
