//! Signals from outside, and those that an agent sends itself.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use agon_tournament::store::Store;
use rustix::process::{Pid, Signal, kill_process};

use crate::faults::{assert_fault, play};
use crate::support::plugins::rogue;
use crate::support::{Home, Output, Running, eventually, processes_of, without_cpu_time};

const SHORT: &str = "--seed 1 --set games=1 --set rounds=10 --set spread=0 --json";
const THINKS: &str = "MISDEED=thinks MILLISECONDS=400";

fn send(id: u32, signal: Signal) {
    // It may just have ended.
    kill_process(Pid::from_raw(id as i32).expect("an id is positive"), signal).ok();
}

/// The workers of a session that are well into a long thought.
fn thinkers(session: u32) -> Vec<u32> {
    let processes = processes_of(session).into_iter();
    let thinking =
        processes.filter(|process| process.name == "agon-worker" && process.cpu_ticks >= 8);
    thinking.map(|process| process.id).collect()
}

fn await_thinker(running: &Running) -> u32 {
    eventually("an agent to think", || thinkers(running.id()).pop())
}

/// Lets a command run to its end, and signals each of its workers that thinks.
fn finish_harassed(running: Running, signal: Signal) -> Output {
    let (session, is_over) = (running.id(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            eventually("the command to end", || {
                for thinker in thinkers(session) {
                    send(thinker, signal);
                }
                is_over.load(Relaxed).then_some(())
            });
        });
        let output = running.finish();
        is_over.store(true, Relaxed);
        output
    })
}

#[test]
fn a_signal_from_outside_changes_no_result() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(THINKS));
    let common = [Signal::KILL, Signal::TERM, Signal::SEGV, Signal::STOP];
    let rare = [Signal::HUP, Signal::INT, Signal::ABORT, Signal::SYS, Signal::FPE];
    for (options, signals) in [
        ("", [&common[..], &rare].concat()),
        ("--isolation match", common.into()),
        ("--unconfined", common.into()),
    ] {
        let line = format!("match dilemma rogue joss {SHORT} --set decision-seconds=0.8 {options}");
        let undisturbed = without_cpu_time(home.run(&line).json());
        for signal in signals {
            let running = home.start(line.split_whitespace());
            send(await_thinker(&running), signal);
            let disturbed = without_cpu_time(running.finish().json());
            assert_eq!(disturbed, undisturbed, "{signal:?} {options}");
        }
    }
}

#[test]
fn a_worker_that_is_stopped_and_continued_is_not_charged_for_it() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(THINKS));
    let line = format!("match dilemma rogue joss {SHORT} --set match-seconds=0.6");
    let running = home.start(line.split_whitespace());
    let thinker = await_thinker(&running);
    send(thinker, Signal::STOP);
    std::thread::sleep(std::time::Duration::from_millis(700));
    send(thinker, Signal::CONT);
    let result = running.finish().json();
    assert!(result["seats"][0]["fault"].is_null(), "{result}");
}

#[test]
fn workers_that_keep_being_killed_stop_a_tournament_which_then_resumes() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(THINKS));
    let line = format!("tournament dilemma joss bully rogue --jobs 1 {SHORT}");
    let stopped = finish_harassed(home.start(line.split_whitespace()), Signal::KILL);
    stopped.assert_fails(1, &["SIGKILL", "no agent is to blame", "resume"]);
    assert_eq!(home.json("resume 1")["digest"], home.run(&line).json()["digest"]);
}

#[test]
fn a_library_whose_worker_is_killed_while_it_loads_is_not_rejected() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(&format!("{THINKS} IN_CONSTRUCTOR")));
    finish_harassed(home.start(["list"]), Signal::KILL).assert_fails(1, &["agent.so", "SIGKILL"]);

    let running = home.start(["list", "--json"]);
    send(await_thinker(&running), Signal::TERM);
    assert_eq!(running.finish().json()["rejected"], serde_json::json!([]));
}

#[test]
fn ending_the_whole_tree_stores_no_fault() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(THINKS));
    let line = format!("tournament dilemma rogue joss bully --repeat 2 --jobs 2 {SHORT}");
    let running = home.start(line.split_whitespace());
    await_thinker(&running);
    // The host comes last, so that it sees its workers die before it is told to stop.
    for process in processes_of(running.id()).iter().filter(|process| process.id != running.id()) {
        send(process.id, Signal::TERM);
    }
    std::thread::sleep(std::time::Duration::from_millis(100));
    running.signal(Signal::TERM);
    running.finish().assert_fails(1, &["resume"]);
    home.json("resume 1");
    let results = Store::of(&home.engine()).unwrap().table(1).unwrap().results;
    assert!(
        results.iter().flat_map(|result| &result.outcome.seats).all(|seat| seat.fault.is_none())
    );
}

#[test]
fn a_stopped_zygote_is_replaced() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(THINKS));
    let line = format!("tournament dilemma rogue joss bully --jobs 1 {SHORT}");
    let running = home.start(line.split_whitespace());
    await_thinker(&running);
    for zygote in processes_of(running.id()).iter().filter(|process| process.name == "agon-zygote")
    {
        send(zygote.id, Signal::STOP);
    }
    assert_eq!(running.finish().json()["matches"], 3);
}

#[test]
fn an_agent_that_signals_itself_gets_the_fault() {
    for (misdeed, words) in [
        ("kills_itself", "killed itself"),
        ("terminates_itself", "ended itself with signal 15"),
        ("raises_segv", "SIGSEGV"),
    ] {
        let library = rogue(&format!("MISDEED={misdeed}"));
        for options in ["", "--unconfined"] {
            assert_fault(&play(&library, "rogue", options), "crash", 3, words);
        }
    }
    let seat = play(&rogue("MISDEED=scribbles_and_kills_itself"), "rogue", "");
    assert_fault(&seat, "crash", 3, "killed itself");
}

#[test]
fn an_agent_that_kills_itself_stops_no_tournament() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=kills_itself"));
    home.write("plugins/early.so", rogue("MISDEED=kills_itself IN_CONSTRUCTOR"));
    let table = home.json("tournament dilemma rogue joss bully --isolation match");
    assert_eq!(table["standings"][2]["faults"], 2, "{table}");
    assert!(home.json("list")["rejected"][0]["reason"].to_string().contains("killed itself"));
}
