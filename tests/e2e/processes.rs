//! Agents' processes under load, and when the host is stopped.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{LiveMatch, Settings};
use agon_games::Seed;
use agon_referee::Replay;
use agon_tournament::store::Store;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::plugins::rogue;
use crate::support::{Home, Running, eventually, processes_of};

const NO_TIME_LIMITS: &str = "--set decision-seconds=0 --set match-seconds=0";

/// Starts a command, and waits until one of its agents is spinning.
pub fn start_spinning(home: &Home, line: &str) -> Running {
    home.write("plugins/agent.so", rogue("MISDEED=spins"));
    let running = home.start(format!("{line} {NO_TIME_LIMITS}").split_whitespace());
    let spinning = || {
        processes_of(running.id())
            .into_iter()
            .find(|it| it.name == "agon-worker" && it.cpu_ticks > 20)
    };
    eventually("an agent to spin", spinning);
    running
}

#[test]
fn no_process_outlives_an_interrupted_or_killed_host() {
    for (signal, status) in [(Signal::INT, Some(1)), (Signal::TERM, Some(1)), (Signal::KILL, None)]
    {
        let home = Home::new();
        let running = start_spinning(&home, "match dilemma rogue joss");
        running.signal(signal);
        // Finishing waits for every process of the session.
        assert_eq!(running.finish().status, status);
    }
}

#[test]
fn closing_a_match_ends_its_spinning_agent() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=spins"));
    let engine = home.engine();
    let roster = Roster::scan(&engine).unwrap();
    let limits = [("decision-seconds", "0"), ("match-seconds", "0")];
    let settings = Settings::new(&catalog().latest("dilemma").unwrap(), limits).unwrap();
    let entrants = ["rogue", "joss"].map(|name| roster.entrant("dilemma", name).unwrap());
    let prepared = roster.prepare(&settings, Seed(1), entrants.into()).unwrap();

    let mut replay = Replay::new(prepared.spec.clone());
    let live = LiveMatch::start(&engine, prepared, Arc::new(|| {})).unwrap();
    eventually("the third round", || {
        live.catch_up(&mut replay);
        (replay.outcome.turns == 2).then_some(())
    });
    let (_, first_line) = replay.log_of(0).next().unwrap();
    let process = std::path::Path::new("/proc").join(first_line.strip_prefix("process ").unwrap());
    assert!(process.exists());
    drop(live);
    eventually("the process to be reaped", || (!process.exists()).then_some(()));
}

#[test]
fn cancelling_during_a_long_think_keeps_the_finished_matches() {
    let home = Home::new();
    let running = start_spinning(&home, "tournament dilemma joss bully rogue --jobs 1 --json");
    running.signal(Signal::INT);
    let output = running.finish();
    assert_eq!((output.status, &output.json()["matches"]), (Some(1), &1.into()), "{output:?}");
    let store = Store::of(&home.engine()).unwrap();
    let kept = store.table(1).unwrap().results;
    assert_eq!(kept.len(), 1);
    assert_eq!(store.replay(1, kept[0].fixture.number).unwrap().outcome, kept[0].outcome);
}

#[test]
fn a_crowded_busy_machine_costs_no_agent_its_time() {
    let home = Home::new();
    // Each decision takes a fifth of the limit in CPU time, and more than the limit by the wall clock.
    home.write("plugins/agent.so", rogue("MISDEED=thinks MILLISECONDS=10 FROM=1 TO=99"));
    let cores = std::thread::available_parallelism().unwrap().get();
    let done = AtomicBool::new(false);
    let output = std::thread::scope(|scope| {
        for _ in 0..cores {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let (jobs, settings) =
            (4 * cores, "--set games=1 --set rounds=8 --set spread=0 --set decision-seconds=0.05");
        let output = home.run(&format!(
            "tournament dilemma rogue rogue --repeat {jobs} --jobs {jobs} {settings} --json"
        ));
        done.store(true, Relaxed);
        output
    });
    for standing in output.json()["standings"].as_array().unwrap() {
        assert!(standing["faults"] == 0 && standing["score"] == 2.0, "{standing}");
    }
}

#[test]
fn one_seed_gives_one_table_with_1_job_and_with_8() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=segfaults"));
    let table = |seed, jobs| {
        let agents = "random joss learner zd-extort-2 awesome-bot coalition@role=follower rogue";
        let mut table = home.json(&format!(
            "tournament dilemma {agents} --self-play --set noise=0.05 --seed {seed} --jobs {jobs}"
        ));
        table["id"].take();
        table
    };
    let alone = table(7, 1);
    assert_eq!(alone["matches"], 28);
    assert_eq!(alone, table(7, 8));
    assert_ne!(alone["digest"], table(8, 8)["digest"]);
}

#[test]
fn a_killed_zygote_is_replaced_and_changes_no_result() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=500"));
    let line = "tournament dilemma rogue joss bully --seed 1 --jobs 1 --json";
    let running = home.start(line.split_whitespace());
    eventually("the tournament to begin", || home.path("agon.db").exists().then_some(()));
    let zygote = eventually("the zygote", || {
        let mut zygotes =
            processes_of(running.id()).into_iter().filter(|it| it.name == "agon-zygote");
        zygotes.next().filter(|_| zygotes.next().is_none())
    });
    kill_process(Pid::from_raw(zygote.id as i32).unwrap(), Signal::KILL).unwrap();
    assert_eq!(running.finish().json()["digest"], home.run(line).json()["digest"]);
}
