//! Finding agents in the plugin folders: under which limits, at what cost, and by which names.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use agon_base::Error;
use agon_engine::roster::{Roster, Watcher};
use serde_json::Value;

use crate::support::plugins::rogue;
use crate::support::{Home, eventually, repository, without_cpu_time};

/// The example agent `c-grudge`, with more code beside it.
fn grudge_with(home: &Home, name: &str, code: &str) {
    let example = std::fs::read_to_string(repository("plugins/examples/c/grudge.c"));
    let source = home.write("source.c", example.expect("the example") + code);
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-I"]).arg(repository("plugin-api/include")).arg(source);
    assert!(compiler.arg("-o").arg(home.path(name)).status().expect("cc runs").success());
}

const LARGE: &str = "char table[300 << 20];";
const SLOW: &str = "#include <unistd.h>
    __attribute__((constructor)) static void start(void) { sleep(7); }";

fn own_agents(list: &Value) -> Vec<(&str, &str)> {
    let agents = list["agents"].as_array().into_iter().flatten();
    let names = agents.filter_map(|agent| agent["name"].as_str().zip(agent["source"].as_str()));
    names.filter(|(_, source)| *source != "bundled").collect()
}

/// How many files a command loaded to judge them.
fn files_judged(home: &Home, line: &str) -> usize {
    let output = home.run(&format!("{line} -v"));
    assert_eq!(output.status, Some(0), "{output:?}");
    output.stderr.lines().filter(|line| line.contains("roster::scan")).count()
}

#[test]
fn an_agent_that_needs_more_memory_to_load_plays_when_it_is_given_that() {
    let home = Home::new();
    grudge_with(&home, "plugins/large.so", LARGE);
    home.run("match dilemma c-grudge joss").assert_fails(1, &["memory limit"]);
    let more = "--set memory-mib=1024 --set games=1";
    assert!(
        home.json(&format!("match dilemma c-grudge joss {more}"))["seats"][0]["fault"].is_null()
    );
    home.json(&format!("tournament dilemma c-grudge joss {more} --bundle league.bundle"));
    assert_eq!(home.json("tournament --bundle league.bundle --shard 1/1")["matches"], 1);
    home.run("match dilemma c-grudge joss").assert_fails(1, &["memory limit"]);

    let engine = home.engine();
    let watcher = Watcher::start(&engine, std::sync::Arc::new(|| {}));
    eventually("its rejection", || watcher.roster()?.files.first()?.problem.clone());
    engine.allow_loading_under([("memory-mib", "1024")]);
    eventually("its agent", || watcher.roster()?.find("dilemma", "c-grudge").ok().map(drop));
}

#[test]
fn a_slow_loader_is_waited_for_once_and_plays_when_it_is_given_time() {
    let home = Home::new();
    grudge_with(&home, "plugins/slow.so", SLOW);
    assert_eq!(files_judged(&home, "list"), 1);
    assert_eq!(files_judged(&home, "match dungeon brawler turtle"), 0);
    assert!(home.run("list").stdout.contains("Rejected slow.so: timeout while loading"));
    let played = home.json("match dilemma c-grudge joss --set load-seconds=20 --set games=1");
    assert!(played["seats"][0]["fault"].is_null(), "{played}");
}

#[test]
fn a_remembered_file_lists_and_plays_as_before_until_it_changes() {
    let home = Home::new();
    home.write("plugins/a.so", rogue(""));
    std::fs::copy(repository("plugins/tanks/rules/circler.rules"), home.path("plugins/Mine.rules"))
        .unwrap();
    let lines = [
        "list",
        "match dilemma rogue joss --seed 1",
        "match tanks Mine walls --seed 1 --set rounds=1 --set turn-limit=200",
    ];
    for line in lines {
        std::fs::remove_file(home.path("verdicts")).ok();
        let afresh = without_cpu_time(home.json(line));
        assert_eq!((files_judged(&home, line), without_cpu_time(home.json(line))), (0, afresh));
    }
    home.write("plugins/a.so", "no longer a library");
    assert_eq!(files_judged(&home, "list"), 1);
    assert_eq!(home.json("list")["rejected"][0]["file"], "a.so");

    let mut verdicts = std::fs::read(home.path("verdicts")).unwrap();
    *verdicts.last_mut().unwrap() ^= 1;
    home.write("verdicts", verdicts);
    assert_eq!(files_judged(&home, "list"), 2, "damaged verdicts are not believed");
}

#[test]
fn a_file_that_changes_after_its_verdict_is_recalled_does_not_play_under_it() {
    let home = Home::new();
    home.write("plugins/a.so", rogue(""));
    let engine = home.engine();
    Roster::scan(&engine).unwrap();
    let roster = Roster::scan(&engine).unwrap();
    home.write("plugins/a.so", rogue("PLAY=1"));
    let refusal = roster.entrant("dilemma", "rogue").unwrap_err();
    assert!(matches!(&refusal, Error::Host(why) if why.contains("it changed")), "{refusal}");
}

#[test]
fn a_mistyped_plugin_folder_is_refused_and_not_made() {
    let home = Home::new();
    for command in ["list", "tournament dilemma", "match dilemma joss joss"] {
        let output = home.run(&format!("{command} --plugins plugnis"));
        output.assert_fails(1, &["plugnis: there is no such plugin folder"]);
    }
    assert!(!home.path("plugnis").exists());
}

#[test]
fn every_file_has_a_name_of_its_own() {
    let home = Home::new();
    for name in [&b"Ren\xe9.so"[..], b"Ren\xe8.so", "René.so".as_bytes(), b"a.so (1)"] {
        std::fs::write(home.path("plugins").join(OsStr::from_bytes(name)), rogue("")).unwrap();
    }
    let list = home.json("list");
    let mut sources: Vec<_> = own_agents(&list).into_iter().map(|(_, source)| source).collect();
    sources.sort_unstable();
    assert_eq!(sources, ["Renè.so", "René.so", "René.so#2", "a.so (1)"]);
    for (name, _) in own_agents(&list) {
        assert_eq!(
            home.start(["match", "dilemma", name, "joss"]).finish().status,
            Some(0),
            "{name}"
        );
    }
}

#[test]
fn cargo_s_own_copies_are_left_out_in_its_newer_layout_too() {
    let home = Home::new();
    home.write("bot/target/debug/libbot.so", rogue(""));
    home.write("bot/target/debug/build/bot/0123abcd/out/libbot.so", rogue(""));
    assert_eq!(own_agents(&home.json("list --plugins bot/target/debug")), [("rogue", "libbot.so")]);
}
