//! Agents that fail. Each gets the right fault, the other seat plays on, and no process is left.

use serde_json::Value;

use crate::support::Home;
use crate::support::plugins::{rogue, rust_agents};

const TEN_ROUNDS: &str = "--seed 1 --set games=1 --set rounds=10 --set spread=0";

/// Plays ten rounds against `tit-for-tat`, and returns the first seat's part of the result.
#[track_caller]
pub fn play(library: &[u8], agent: &str, options: &str) -> Value {
    let home = Home::new();
    home.write("plugins/agent.so", library);
    let mut result =
        home.json(&format!("match dilemma {agent} tit-for-tat {TEN_ROUNDS} --log {options}"));
    assert_eq!(result["turns"], 10);
    let other = &result["seats"][1];
    assert!(other["fault"].is_null() && other["score"].as_f64() >= Some(1.0), "{other}");
    result["seats"][0].take()
}

#[track_caller]
pub fn assert_fault(seat: &Value, kind: &str, turn: u32, words: &str) {
    let fault = &seat["fault"];
    assert!(fault["kind"] == kind && fault["turn"] == turn, "{seat}");
    assert!(
        fault["message"].as_str().is_some_and(|it| it.contains(words) && it.contains("seat 1")),
        "{fault}"
    );
    assert!(seat["score"] == 0.0 && seat["rank"] == 2, "{seat}");
}

/// The seat survived with exactly one warning, and scored what giving throughout scores.
#[track_caller]
pub fn assert_warning(seat: &Value, words: &str) {
    assert!(seat["fault"].is_null() && seat["score"] == 2.0, "{}", seat["fault"]);
    let warnings = seat["warnings"].as_array().expect("there is a list");
    assert!(
        warnings.len() == 1 && warnings[0]["message"].to_string().contains(words),
        "{warnings:?}"
    );
}

pub fn log_of(seat: &Value) -> String {
    let lines = seat["log"].as_array().expect("there is a log").iter();
    lines.filter_map(|line| line["text"].as_str()).collect::<Vec<_>>().join("\n")
}

macro_rules! fault_tests {
    ($($(#[$only:meta])* $name:ident: $library:expr, $agent:literal, $options:literal => $kind:literal in $turn:literal, $words:literal;)+) => {
        $($(#[$only])*
        #[test]
        fn $name() {
            assert_fault(&play(&$library, $agent, $options), $kind, $turn, $words);
        })+
    };
}

fault_tests! {
    panic: rust_agents(), "rascal@deed=panic", "" => "panic" in 3, "the index is 7 (tests/plugins/rust/src/lib.rs:";
    panic_while_loading: rust_agents(), "rascal@deed=panic-in-new", "" => "panic" in 0, "could not load: it panicked: born unlucky";
    refused_setup: rust_agents(), "rascal@deed=refuse", "" => "load" in 0, "could not load: not today";
    abort: rogue("MISDEED=aborts"), "rogue", "" => "crash" in 3, "aborted";
    segfault: rogue("MISDEED=segfaults"), "rogue", "" => "crash" in 3, "invalid memory address";
    stack_overflow_in_c: rogue("MISDEED=recurses"), "rogue", "" => "crash" in 3, "overflowed its stack";
    stack_overflow_in_rust: rust_agents(), "rascal@deed=recurse", "" => "crash" in 3, "overflowed its stack";
    exit_with_time_limits_off: rogue("MISDEED=exits"), "rogue", "--set decision-seconds=0 --set match-seconds=0" => "crash" in 3, "exited with status 3";
    endless_loop: rogue("MISDEED=spins"), "rogue", "--set decision-seconds=0.2" => "timeout" in 3, "200ms of CPU time";
    endless_loop_while_loading: rogue("MISDEED=spins IN_CREATE"), "rogue", "--set load-seconds=0.3" => "timeout" in 0, "300ms of CPU time";
    endless_block: rogue("MISDEED=blocks"), "rogue", "--set decision-seconds=0.2" => "timeout" in 3, "blocked";
    #[cfg(target_os = "linux")]
    stopping_itself: rogue("MISDEED=stops_itself"), "rogue", "--set decision-seconds=0.2" => "timeout" in 3, "blocked";
    slow_on_every_move: rogue("MISDEED=thinks MILLISECONDS=600 FROM=1 TO=99"), "rogue", "--set match-seconds=1.4" => "timeout" in 3, "for the whole match";
    memory_hog_in_c: rogue("MISDEED=hogs"), "rogue", "--set memory-mib=32" => "memory" in 3, "more than 32 MiB";
    memory_hog_in_rust: rust_agents(), "rascal@deed=hog", "" => "memory" in 3, "more than 256 MiB";
    #[cfg(target_os = "linux")]
    memory_hidden_in_page_tables: rogue("MISDEED=scatters_pages"), "rogue", "--set memory-mib=16" => "memory" in 3, "more than 16 MiB";
    oversized_reply: rogue("MISDEED=replies_too_much"), "rogue", "" => "illegal" in 3, "64 KiB";
    #[cfg(target_os = "linux")]
    scribbling_ones: rogue("MISDEED=scribbles_ones"), "rogue", "" => "illegal" in 3, "overwrote its channel";
    #[cfg(target_os = "linux")]
    scribbling_zeros: rogue("MISDEED=scribbles_zeros"), "rogue", "" => "illegal" in 3, "overwrote its channel";
    #[cfg(target_os = "linux")]
    scribbling_lengths: rogue("MISDEED=scribbles_lengths"), "rogue", "" => "illegal" in 3, "overwrote its channel";
    #[cfg(target_os = "linux")]
    scribbling_with_no_reply: rogue("MISDEED=scribbles_and_spins"), "rogue", "" => "illegal" in 3, "overwrote its channel";
    #[cfg(target_os = "linux")]
    spawning_in_rust: rust_agents(), "rascal@deed=spawn", "" => "forbidden" in 3, "start a new process";
}

#[cfg(target_os = "linux")]
#[test]
fn sleeping_on_every_move_uses_up_the_budget_too() {
    let seat = play(
        &rogue("MISDEED=naps MILLISECONDS=800 FROM=1 TO=99"),
        "rogue",
        "--set match-seconds=0.5",
    );
    assert!(seat["fault"]["message"].to_string().contains("for the whole match"), "{seat}");
}

#[test]
fn a_garbage_or_missing_reply_counts_as_a_give() {
    for misdeed in ["MISDEED=replies_garbage", "MISDEED=replies_nothing"] {
        let seat = play(&rogue(misdeed), "rogue", "");
        assert_warning(&seat, "neither play");
        assert!(seat["warnings"][0]["turn"] == 3 && seat["warnings"][0]["count"] == 8);
    }
}

#[test]
fn an_output_flood_is_capped_and_the_moves_count() {
    let seat = play(&rogue("MISDEED=floods FROM=1 TO=99"), "rogue", "");
    assert_warning(&seat, "printed more than 1024 KiB");
    let log = log_of(&seat);
    assert!((1 << 20..(1 << 20) + 100).contains(&log.len()), "{}", log.len());
    assert!(log.ends_with("the rest is dropped]"));
}

#[test]
fn too_much_drawing_is_dropped_and_the_move_counts() {
    assert_warning(&play(rust_agents(), "rascal@deed=over-draw", ""), "showed more than");
}

#[test]
fn a_slow_loader_that_thinks_quickly_misses_no_turn() {
    for place in ["IN_CONSTRUCTOR", "IN_CREATE"] {
        let library = rogue(&format!("MISDEED=thinks MILLISECONDS=400 {place}"));
        let seat = play(&library, "rogue", "--set decision-seconds=0.1 --set match-seconds=0.2");
        assert!(seat["fault"].is_null() && seat["score"] == 2.0, "{seat}");
    }
}

#[test]
fn agents_that_cannot_load_never_earn_a_draw() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("REFUSES"));
    for seat in home.json("match dilemma rogue rogue")["seats"].as_array().unwrap() {
        assert!(
            seat["fault"]["kind"] == "load" && seat["rank"] == 2 && seat["score"] == 0.0,
            "{seat}"
        );
    }
    let table = home.json("tournament dilemma rogue rogue defector");
    for standing in &table["standings"].as_array().unwrap()[1..] {
        assert!(
            standing["status"] != "ok" && standing["draws"] == 0 && standing["score"] == 0.0,
            "{standing}"
        );
    }
}

#[test]
fn an_agents_escape_codes_never_reach_the_terminal() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=prints_escapes"));
    let printed = home.run("match dilemma rogue joss --log").stdout;
    assert!(
        printed.contains("after printing: \u{fffd}[2Jcleared") && !printed.contains('\x1b'),
        "{printed}"
    );
}

#[test]
fn a_late_tank_skips_its_turn_until_thirty_in_a_row_are_a_timeout() {
    let idle = agon_games::wire::encode(&agon_games::tanks::protocol::Commands::default()).len();
    let play = |definitions: &str| {
        let home = Home::new();
        home.write("plugins/agent.so", rogue(&format!("TANK={idle} {definitions}")));
        home.json("match tanks rogue sitting-duck --set rounds=1 --set turn-limit=60")["seats"][0]
            .take()
    };
    let once = play("MISDEED=thinks MILLISECONDS=200");
    let warning = &once["warnings"][0];
    assert!(once["fault"].is_null() && warning["turn"] == 3 && warning["count"] == 1, "{once}");
    assert!(warning["message"].to_string().contains("skipped"), "{once}");
    for definitions in ["MISDEED=thinks MILLISECONDS=200 FROM=1 TO=99", "MISDEED=spins"] {
        let fault = &play(definitions)["fault"];
        assert_eq!(fault["kind"], "timeout", "{definitions}");
        assert!(fault["message"].to_string().contains("30 turns in a row at 50ms"), "{fault}");
    }
}
