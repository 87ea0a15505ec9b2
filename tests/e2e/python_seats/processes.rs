//! Python seats under load, under signals from outside, and when the host is stopped.

use std::sync::Arc;

use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{LiveMatch, Settings};
use agon_games::Seed;
use agon_referee::Replay;
use rustix::process::{Pid, Signal, kill_process};

use super::support::*;
use crate::support::{Home, Running, eventually, processes_of};

const NO_TIME_LIMITS: &str = "--set decision-seconds=0 --set match-seconds=0";

/// Waits for a process of this name that has used some CPU time.
fn await_process(running: &Running, name: &str, cpu_ticks: u64) -> Pid {
    let found = eventually(name, || {
        let mut processes = processes_of(running.id()).into_iter();
        processes.find(|process| process.name == name && process.cpu_ticks >= cpu_ticks)
    });
    Pid::from_raw(found.id as i32).expect("an id is positive")
}

#[test]
fn no_process_outlives_an_interrupted_or_killed_host() {
    with_and_without_landlock(|| {
        let home = Home::new();
        home.write("plugins/rogue.py", rogue("deed='spins'"));
        for (signal, status) in [(Signal::INT, Some(1)), (Signal::KILL, None)] {
            let line = format!("match dilemma rogue joss {NO_TIME_LIMITS}");
            let running = home.start(line.split_whitespace());
            await_process(&running, "agon-worker", 10);
            running.signal(signal);
            // Finishing waits for every process of the session.
            assert_eq!(running.finish().status, status);
        }
    });
}

#[test]
fn closing_a_match_ends_its_spinning_agent() {
    with_and_without_landlock(|| {
        let Arena { home, engine } = Arena::new();
        let play = "Play.GIVE if seen.round < 3 else all(iter(lambda: 1, 0))";
        home.write("plugins/bot.py", bot("import os\nprint(os.getpid())", play));
        let roster = Roster::scan(&engine).unwrap();
        let limits = [("decision-seconds", "0"), ("match-seconds", "0")];
        let settings = Settings::new(&catalog().latest("dilemma").unwrap(), limits).unwrap();
        let entrants = ["bot", "joss"].map(|name| roster.entrant("dilemma", name).unwrap());
        let prepared = roster.prepare(&settings, Seed(1), entrants.into()).unwrap();

        let mut replay = Replay::new(prepared.spec.clone());
        let live = LiveMatch::start(&engine, prepared, Arc::new(|| {})).unwrap();
        eventually("the third round", || {
            live.catch_up(&mut replay);
            (replay.outcome.turns == 2).then_some(())
        });
        let process = std::path::Path::new("/proc").join(log_of(&replay));
        assert!(process.join("status").exists());
        drop(live);
        eventually("the process to be reaped", || (!process.exists()).then_some(()));
    });
}

#[test]
fn a_tournament_that_is_cancelled_or_killed_resumes_without_its_files() {
    with_and_without_landlock(|| {
        let home = Home::new();
        let file = home.write("plugins/rogue.py", rogue("deed='thinks', seconds=0.3"));
        let line = format!("tournament dilemma joss bully rogue --jobs 1 {TEN_ROUNDS} --json");
        let unbroken = home.run(&line).json()["digest"].take();
        for signal in [Signal::INT, Signal::KILL] {
            let running = home.start(line.split_whitespace());
            await_process(&running, "agon-worker", 5);
            running.signal(signal);
            let output = running.finish();
            assert!(signal == Signal::KILL || output.json()["matches"].as_u64() >= Some(1));
        }
        std::fs::remove_file(file).unwrap();
        for id in [2, 3] {
            assert_eq!(home.json(&format!("resume {id}"))["digest"], unbroken);
        }
    });
}

#[test]
fn a_signal_from_outside_to_a_seat_or_its_zygote_changes_no_result() {
    with_and_without_landlock(|| {
        let home = Home::new();
        home.write("plugins/rogue.py", rogue("deed='thinks', seconds=0.3"));
        let line = format!("tournament dilemma rogue joss bully --jobs 1 {TEN_ROUNDS} --json");
        let undisturbed = home.run(&line).json();
        for (name, signal) in [
            ("agon-worker", Signal::KILL),
            ("agon-worker", Signal::INT),
            ("agon-worker", Signal::SEGV),
            ("agon-python", Signal::KILL),
        ] {
            let running = home.start(line.split_whitespace());
            await_process(&running, "agon-worker", 5);
            kill_process(await_process(&running, name, 5), signal).unwrap();
            let result = running.finish().json();
            assert_eq!(result["standings"], undisturbed["standings"], "{signal:?} to {name}");
        }
    });
}

#[test]
fn four_jobs_for_each_core_cost_no_agent_its_time() {
    with_and_without_landlock(|| {
        let home = Home::new();
        // Each decision takes a quarter of the limit in CPU time, and all of it by the wall clock.
        home.write("plugins/rogue.py", rogue("deed='thinks', seconds=0.01, first=1, last=99"));
        let jobs = 4 * std::thread::available_parallelism().unwrap().get();
        let table = home.json(&format!(
            "tournament dilemma rogue rogue --repeat {jobs} --jobs {jobs} --set games=1 \
             --set rounds=5 --set spread=0 --set decision-seconds=0.04"
        ));
        for standing in table["standings"].as_array().unwrap() {
            assert!(standing["faults"] == 0 && standing["score"] == 2.0, "{standing}");
        }
    });
}
