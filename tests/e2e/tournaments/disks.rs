//! Full, read-only and shared disks, used folders, and being interrupted.

use std::process::Command;

use rustix::process::Signal;

use super::*;
use crate::support::plugins::{c_plugin, rogue};
use crate::support::{BINARY, Output, eventually, repository};

/// Runs a script in the home, with `$0` for Agon.
fn run_script(home: &Home, shell: &[&str], script: &str) -> Output {
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-ec", script, BINARY]).current_dir(home.path(""));
    let output = command.env("AGON_HOME", home.path("")).output().expect("the shell starts");
    let text = |bytes| String::from_utf8(bytes).expect("it is UTF-8");
    Output {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[test]
fn results_are_read_and_exported_from_a_full_disk_and_a_read_only_home() {
    let may_mount = Command::new("unshare").args(["-rm", "true"]).status();
    if !may_mount.is_ok_and(|status| status.success()) {
        return eprintln!("this system allows no private mounts, so a test skips them");
    }
    let home = Home::new();
    let old = std::fs::read(repository("tests/stored/v1/agon.db")).unwrap();
    home.write("old/agon.db", &old);
    home.write("agon.db", &old);
    let expected = home.json("results 1");
    home.write("new/agon.db", std::fs::read(home.path("agon.db")).unwrap());
    // A run that was killed has its latest changes in the log.
    let writer = rusqlite::Connection::open(home.path("agon.db")).unwrap();
    writer.execute("DELETE FROM tournaments WHERE id = 9", []).unwrap();
    for file in ["agon.db", "agon.db-wal"] {
        home.write(&format!("logged/{file}"), std::fs::read(home.path(file)).unwrap());
    }

    let spoilers = [
        ("cat /dev/zero >disk/fill 2>/dev/null || true", "the disk is full"),
        ("mount -o remount,bind,ro disk", "it is read-only"),
    ];
    for (store, listed) in [("old", "9"), ("new", "9"), ("logged", "8")] {
        for (spoil, cause) in spoilers {
            let script = format!(
                "mkdir -p disk; mount -t tmpfs -o size=2m tmpfs disk; cp {store}/* disk; {spoil}
                 export AGON_HOME=disk
                 test $(\"$0\" results --json | grep -c '\"state\"') = {listed}
                 \"$0\" export 1 --to out --replays >/dev/null
                 \"$0\" results 1 --json
                 \"$0\" delete 1"
            );
            let output = run_script(&home, &["unshare", "-rm", "sh"], &script);
            output.assert_fails(1, &["agon.db", cause]);
            assert_eq!(output.json(), expected, "{store}, where {cause}");
        }
    }
}

#[test]
fn a_limit_on_file_size_is_an_error_in_the_system_s_words() {
    let home = Home::new();
    home.json("tournament dilemma joss bully --repeat 40");
    let output = run_script(&home, &["sh"], "ulimit -f 4; \"$0\" export 1 --to out");
    output.assert_fails(1, &["cannot be written", "File too large"]);
}

#[test]
fn a_home_on_a_network_has_no_write_ahead_log() {
    let home = Home::new();
    home.write("nfs.so", c_plugin("tests/plugins/c/on_nfs.c", &[]));
    let has_log = |store: &str| std::fs::read(home.path(store)).unwrap()[18] == 2;
    let expected = home.json("tournament dilemma joss bully --seed 1");
    assert!(has_log("agon.db"));
    let script =
        "export LD_PRELOAD=$PWD/nfs.so; \"$0\" results 1 --json; \"$0\" results --home new >&2";
    assert_eq!(run_script(&home, &["sh"], script).json(), expected);
    assert!(!has_log("agon.db") && !has_log("new/agon.db"));
    home.json("tournament dilemma joss bully");
    assert!(!has_log("agon.db"), "the server sees the same disk as a local one");
}

#[test]
fn of_two_copies_that_start_one_shard_the_second_is_refused() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=300"));
    let line = "tournament dilemma rogue joss --seed 1 --repeat 400 --shard 1/1 --out a.shard";
    let first = home.start(line.split(' ').chain(["--jobs", "1"]));
    eventually("the shard", || home.path("a.shard").exists().then_some(()));
    home.run(line).assert_fails(1, &["a.shard", "another copy of Agon is writing it"]);
    first.signal(Signal::INT);
    first.finish().assert_fails(1, &["interrupted"]);
}

#[test]
fn an_export_takes_the_place_of_the_last_and_of_nothing_else() {
    let home = Home::new();
    home.json("tournament dilemma joss bully grudger random --format single-elimination");
    home.json("tournament dilemma cooperator defector");
    home.json("export 1 --to out --replays");
    home.json("match dilemma joss prober --replay out/replays/3.agon");
    home.write("out/notes.txt", "mine");
    home.json("export 2 --to out --replays");
    let exists = |name: &str| home.path(&format!("out/{name}")).exists();
    assert_eq!(["bracket.svg", "replays/2.agon"].map(exists), [false; 2]);
    assert_eq!(["notes.txt", "replays/1.agon", "replays/3.agon"].map(exists), [true; 3]);

    let theirs = home.write("course/marks.csv", "name,essay\n");
    home.run("export 2 --to course").assert_fails(1, &["marks.csv", "not replaced"]);
    assert_eq!(std::fs::read_to_string(theirs).unwrap(), "name,essay\n");
    assert_eq!(std::fs::read_dir(home.path("course")).unwrap().count(), 1);
}

#[test]
fn a_tournament_s_replay_holds_no_rule_file() {
    let home = Home::new();
    let rules = std::fs::read_to_string(repository("plugins/tanks/rules/circler.rules")).unwrap();
    home.write("plugins/mine.rules", rules);
    home.json("tournament tanks mine circler --set rounds=1 --set turn-limit=50");
    home.json("export 1 --to out --replays");
    let path = home.path("out/replays/1.agon");
    let replay = agon_engine::replay_file::open(agon_builtin::catalog(), &path).unwrap();
    for seat in &replay.spec.seats {
        let text = &seat.agent.as_ref().unwrap().params.0["rules"];
        assert_eq!(text.contains("withheld"), seat.label == "mine", "{text}");
    }
    assert_eq!(home.json("replay out/replays/1.agon --verify")["verified"], true);
}

#[test]
fn ctrl_c_is_answered_while_the_store_keeps_a_command_waiting() {
    let home = Home::new();
    home.json("tournament dilemma joss bully --seed 1 --shard 1/2 --out a.shard");
    home.run("merge a.shard");
    home.json("tournament dilemma joss bully --seed 2 --repeat 2 --shard 1/2 --out b.shard");
    home.run("merge b.shard").assert_fails(1, &["agon resume 2"]);
    let writer = rusqlite::Connection::open(home.path("agon.db")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    for line in ["resume 2", "merge b.shard"] {
        std::fs::remove_file(home.path("running/2.lock")).unwrap();
        let running = home.start(line.split(' '));
        eventually("its claim", || home.path("running/2.lock").exists().then_some(()));
        running.signal(Signal::INT);
        let output = running.finish();
        output.assert_fails(1, &["interrupted"]);
        assert!(!output.stderr.contains("locked"), "it waited for the store: {output:?}");
    }
}
