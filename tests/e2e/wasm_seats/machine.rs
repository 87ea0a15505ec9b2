//! The workers that modules run in, and what the machine may do to them.

use rustix::process::{Pid, Signal, kill_process};

use super::faults::MISDEEDS;
use super::rogue::Rogue;
use super::support::{TAKES, TEN_ROUNDS};
use crate::support::{Home, Running, eventually, processes_of};

/// About half a second of real time, in one decision.
const THINKS: &str = "(call $think (i32.const 1_000_000_000))";

fn await_thinker(running: &Running) -> Pid {
    eventually("an agent to think", || {
        let mut processes = processes_of(running.id()).into_iter();
        let thinker = processes.find(|it| it.name == "agon-worker" && it.cpu_ticks >= 8)?;
        Pid::from_raw(thinker.id as i32)
    })
}

#[test]
fn one_worker_plays_every_match_whatever_its_seats_do() {
    let home = Home::new();
    let mut names = String::from("joss grudger");
    for (number, (deed, ..)) in MISDEEDS.into_iter().enumerate() {
        let name = format!("rogue-{number}");
        let module = Rogue { name: &name, deed, ..Rogue::default() }.module();
        home.write(&format!("plugins/{name}.wasm"), module);
        names += &format!(" {name}");
    }
    home.write("plugins/taker.wasm", Rogue::always("taker", TAKES).module());
    home.json("list");

    // A gauntlet's first entrant is in every match.
    let line = format!(
        "tournament dilemma taker {names} --format gauntlet --jobs 1 --disqualify-after 0 \
         --set decision-seconds=0.05 --repeat 2 {TEN_ROUNDS} --json -v"
    );
    let output = home.run(&line);
    let (table, log) = (output.json(), output.stderr);
    let faults = table["incidents"].as_array().unwrap().iter().map(|row| row["matches"].as_u64());
    assert_eq!(faults.sum::<Option<u64>>(), Some(2 * MISDEEDS.len() as u64), "{table}");
    assert_eq!(log.matches("starting a worker for modules seats=2").count(), 1, "{log}");
    assert!(!log.contains("played again by seat"), "{log}");
}

#[test]
fn a_signal_from_outside_changes_no_result() {
    let home = Home::new();
    home.write("plugins/agent.wasm", Rogue { deed: THINKS, ..Rogue::default() }.module());
    let line = format!("tournament dilemma rogue joss --repeat 1 --jobs 1 {TEN_ROUNDS} --json");
    let undisturbed = home.run(&line).json();
    assert_eq!(undisturbed["standings"][0]["faults"], 0);
    for signal in [Signal::KILL, Signal::SEGV, Signal::ILL, Signal::STOP] {
        let running = home.start(line.split_whitespace());
        // It may just have ended.
        kill_process(await_thinker(&running), signal).ok();
        assert_eq!(running.finish().json()["digest"], undisturbed["digest"], "{signal:?}");
    }
}

#[test]
fn a_module_that_spins_with_no_limit_ends_with_the_host() {
    let home = Home::new();
    home.write("plugins/agent.wasm", Rogue::always("rogue", "(loop (br 0))").module());
    let line = "tournament dilemma rogue joss --set decision-seconds=0 --set match-seconds=0";
    for signal in [Signal::INT, Signal::KILL] {
        let running = home.start(line.split_whitespace());
        await_thinker(&running);
        running.signal(signal);
        assert_ne!(running.finish().status, Some(0));
    }
}

#[test]
fn too_little_address_space_is_the_machines_failure() {
    let home = Home::new();
    home.write("plugins/agent.wasm", Rogue::default().module());
    let listing = home.start_under(&["prlimit", "--as=3000000000"], ["list"]);
    listing.finish().assert_fails(1, &["agent.wasm", "ulimit -v", "WebAssembly"]);
    assert_eq!(home.json("list")["rejected"], serde_json::json!([]));
}
