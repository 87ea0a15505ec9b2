//! Killing, pausing, resuming and deleting.

use std::process::Command;
use std::time::Duration;

use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_games::Seed;
use agon_league::Config;
use agon_tournament::Tournament;
use agon_tournament::store::{State, Store};
use rustix::process::Signal;

use super::*;
use crate::support::plugins::rogue;
use crate::support::{BINARY, eventually};

fn played(store: &Store) -> usize {
    store.list().expect("the store lists").first().map_or(0, |it| it.summary.played)
}

#[test]
fn killed_twenty_times_it_ends_as_an_unbroken_run_does() {
    let (unbroken, home) = (Home::new(), Home::new());
    let napper = rogue("MISDEED=naps MILLISECONDS=40");
    let line = format!(
        "tournament dilemma {} random joss --format double-elimination --best-of 25 --seed 5 \
         --set games=1 --set noise=0.1",
        "rogue ".repeat(8)
    );
    unbroken.write("plugins/agent.so", &napper);
    let expected = unbroken.json(&format!("{line} --jobs 16"));

    let plugin = home.write("plugins/agent.so", &napper);
    let (store, mut random) = (Store::of(&home.engine()).unwrap(), Seed(20).for_rules());
    for kill in 0..20 {
        let (line, before) = (if kill == 0 { &line } else { "resume" }, played(&store));
        let running = home.start(line.split_whitespace().chain(["--jobs", "1"]));
        if kill % 4 == 0 {
            eventually("more matches", || (played(&store) > before).then_some(()));
        }
        std::thread::sleep(Duration::from_millis(random.below(300) as u64));
        running.signal(Signal::KILL);
        assert_eq!(running.finish().status, None, "it ended before kill {kill}");
        match kill {
            5 => drop(home.write("plugins/agent.so", rogue("PLAY=1"))),
            12 => std::fs::remove_file(&plugin).unwrap(),
            _ => {}
        }
    }
    assert_eq!(home.json("resume --jobs 16"), expected);
    assert_eq!(home.json("results 1"), expected);
}

#[test]
fn stopped_between_the_halves_of_a_pair_everything_agrees_on_the_count() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=1500"));
    let store = Store::of(&home.engine()).unwrap();
    let running = home.start("tournament dilemma rogue joss --repeat 2 --jobs 1".split(' '));
    eventually("the first half", || (played(&store) == 1).then_some(()));
    running.signal(Signal::TERM);
    running.finish().assert_fails(1, &["after 1 of 2 matches", "agon resume 1"]);

    let table = home.json("results 1");
    assert_eq!([&table["matches"], &standing(&table, "joss")["matches"]], [1, 1]);
    home.json("export 1 --to out --replays");
    assert_eq!(
        (csv_rows(&home, "out/matches.csv").len(), exported_matches(&home, &table).len()),
        (1, 1)
    );
    assert_eq!(std::fs::read_dir(home.path("out/replays")).unwrap().count(), 1);
    assert_eq!(home.json("replay out/replays/1.agon --verify")["verified"], true);
    assert_eq!(home.json("resume")["matches"], 2);
}

#[test]
fn two_copies_share_a_home() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=200"));
    let store = Store::of(&home.engine()).unwrap();
    let running = home.start("tournament dilemma rogue joss --repeat 999 --jobs 1".split(' '));
    eventually("a match", || (played(&store) > 0).then_some(()));

    assert_eq!(home.json("tournament dilemma joss bully grudger")["id"], 2);
    assert_eq!(home.json("results")["tournaments"][1]["state"], "running");
    home.run("resume 1").assert_fails(1, &["tournament 1 is running"]);
    home.run("delete 1").assert_fails(1, &["tournament 1 is running"]);
    home.json("pause 1");
    running.finish().assert_fails(1, &["which are kept"]);
    assert_eq!(store.list().unwrap()[1].state, State::Paused);

    home.json("cancel 1");
    assert_eq!(home.json("resume")["id"], 2, "a cancelled one is passed over");
    home.json("delete 1");
    home.run("results 1").assert_fails(1, &["no tournament 1"]);
    assert!(store.replay(1, 1).is_err() && store.tournament(&home.engine(), 2).is_ok());
}

#[test]
fn a_full_disk_stops_the_run_and_it_resumes_afterwards() {
    let home = Home::new();
    let (engine, agents) = (home.engine(), ["random", "joss"].map(String::from).to_vec());
    let mut config = Config { agents, repeat: 300, seed: Some(Seed(1)), ..Config::new("dilemma") };
    config.settings.set("log-kib", 1);
    config.settings.set("games", 1);
    let tournament =
        Tournament::new(catalog(), &Roster::bundled(&engine).unwrap(), &config).unwrap();

    // A limit on file size stands in for the disk. It must leave room for a worker's shared
    // memory, so the store's log is first made larger than that.
    let mut store = Store::of(&engine).unwrap();
    let log_size = || home.path("agon.db-wal").metadata().unwrap().len();
    while log_size() < 3 << 20 {
        store.create(&tournament).unwrap();
    }
    let script =
        format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" resume 1", log_size() / 512 + 200);
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &script, BINARY]).env("AGON_HOME", home.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("full") && message.contains("resume tournament 1"), "{message}");
    assert!(!store.table(1).unwrap().is_complete());
    assert_eq!(home.json("resume 1")["digest"], home.json("resume 2")["digest"]);
}

#[test]
fn a_hanging_entrant_is_disqualified_alike_with_1_job_and_with_8() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=spins"));
    let run = |agents: &str, jobs: u32| {
        let settings = "--repeat 20 --seed 1 --set spread=0 --set decision-seconds=0.1";
        let mut table = home.json(&format!("tournament dilemma {agents} {settings} --jobs {jobs}"));
        let id = table["id"].take().as_i64().unwrap();
        assert_eq!(
            table["matches"],
            played(&Store::of(&home.engine()).unwrap()),
            "tournament {id}"
        );
        table
    };
    let (alone, without) = (run("rogue bully grudger prober", 1), run("bully grudger prober", 2));
    assert_eq!(alone, run("rogue bully grudger prober", 8));
    assert_eq!([&alone["matches"], &standing(&alone, "rogue")["faults"]], [63, 3]);
    assert_eq!(standing(&alone, "rogue")["status"], "disqualified");
    assert_eq!(standings(&alone)[..3], *standings(&without));
}
