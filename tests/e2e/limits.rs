//! Input past the limits of `docs/limits.md`, and files that are no files.

use std::fs::File;
use std::process::Command;

use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_games::wire;
use agon_referee::{Note, Replay};
use serde_json::json;

use crate::support::plugins::succeed;
use crate::support::replays::{Parts, replay_holding};
use crate::support::{Home, repository};

/// Each command that reads a file, and its limit in MiB.
const READERS: [(&str, u64); 7] = [
    ("replay FILE --verify", 256),
    ("comprpg stats FILE", 1),
    ("comprpg show FILE", 1),
    ("match comprpg random random --load FILE", 1),
    ("match pyramid runner mummy --set layout=FILE", 1),
    ("tournament --config FILE", 1),
    ("tanks simulate FILE", 32),
];

#[test]
fn every_reader_refuses_a_large_file_a_device_a_folder_and_an_idle_pipe() {
    let home = Home::new();
    succeed(Command::new("mkfifo").arg(home.path("idle")));
    for (line, mib) in READERS {
        File::create(home.path("large")).unwrap().set_len((mib << 20) + 1).unwrap();
        let limit = format!("limit of {mib} MiB");
        for (file, cause) in
            [("large", &*limit), ("/dev/zero", &limit), ("plugins", "a folder"), ("idle", "a pipe")]
        {
            home.run(&line.replace("FILE", file)).assert_fails(1, &[file, cause]);
        }
    }
}

#[test]
fn a_pipe_that_is_written_to_is_read_whole() {
    let home = Home::new();
    let history = repository("tests/data/comprpg/history.txt");
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"(sleep 0.2; cat "$1") | "$0" comprpg stats /dev/stdin"#]);
    shell.arg(crate::support::BINARY).arg(&history).env("AGON_HOME", home.path(""));
    let expected = std::fs::read_to_string(history.with_extension("csv")).unwrap();
    assert_eq!(succeed(&mut shell), expected);
}

fn sound_replay(home: &Home, line: &str) -> Replay {
    home.json(&format!("match {line} --seed 1 --replay sound.agon"));
    replay_file::open(catalog(), &home.path("sound.agon")).expect("it opens")
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let refusal = replay_file::decode(catalog(), file).map(drop).expect_err(cause);
    assert!(refusal.contains(cause), "{refusal}");
}

#[test]
fn a_replay_that_unpacks_to_too_much_is_refused_before_it_is_unpacked() {
    let lengths = |lengths: &[u32]| {
        let (last, whole) = lengths.split_last().unwrap();
        let parts =
            whole.iter().map(|len| [&len.to_le_bytes()[..], &vec![0; *len as usize]].concat());
        replay_holding(&[parts.collect::<Vec<_>>().concat(), last.to_le_bytes().into()].concat())
    };
    assert_refused(&lengths(&[(32 << 20) + 1]), "header is over the limit of 32 MiB");
    assert_refused(&lengths(&[0, u32::MAX]), "actions is over the limit of 256 MiB");
    assert_refused(&lengths(&[1, 256 << 20]), "unpacked size is over the limit of 256 MiB");
    assert_refused(&lengths(&[0, 0, (160 << 20) + 1]), "output is over the limit of 160 MiB");
    // zstd's magic, no flags, and a window of 16 MiB.
    assert_refused(b"AGONPLAY\x01\0\0\0\x28\xb5\x2f\xfd\0\x70\x01\0\0", "too much memory");
}

#[test]
fn a_replay_whose_counts_are_past_a_limit_or_disagree_is_refused() {
    let home = Home::new();
    let replay = sound_replay(&home, "dilemma joss random --set games=1");
    let sound = Parts::of(&replay);
    for (place, value, cause) in [
        ("/spec/seats", json!(vec![json!({"label": ""}); 20_000]), "limit of 20,000 values"),
        ("/spec/seats", json!([]), "takes 2 agents, not 0"),
        ("/spec/rules_version", json!(2), "version 2 of the dilemma rules"),
        ("/spec/settings/games", json!("100001"), "`games` must be"),
        ("/spec/settings/payoffs", json!("1,".repeat(100_000)), "`payoffs` must be 4 numbers"),
        ("/outcome/digest", json!("\n"), "has no digest"),
        ("/outcome/seats", json!([]), "is for 0 seats"),
        ("/outcome/turns", json!(4_000_001), "limit of 4,000,000 turns"),
        ("/outcome/turns", json!(1000), "more than its actions hold"),
        ("/outcome/seats/1/rank", json!(0), "gives seat 2 rank 0"),
        ("/outcome/seats/0/score", json!(1e300), "a score of 1e300"),
        (
            "/outcome/seats/0/fault",
            json!({"kind": "crash", "turn": 99, "message": ""}),
            "after the end",
        ),
    ] {
        let mut parts = sound.clone();
        *parts.header.pointer_mut(place).unwrap() = value;
        assert_refused(&parts.pack(), cause);
    }

    let note = || replay.notes[0].clone();
    for (debug, cause) in [
        (wire::encode(&1_250_001u32), "limit of 1,250,000 calls"),
        (wire::encode(&vec![note(); 3]), "more than 2 calls to seat 1 in turn 0"),
        (wire::encode(&vec![Note { seat: 2, ..note() }]), "seat 3 in turn 0, which"),
        (wire::encode(&vec![Note { turn: 99, ..note() }]), "seat 1 in turn 99, which"),
        (
            wire::encode(&vec![Note { shown: vec![0; (1 << 20) + 1].into(), ..note() }]),
            "limit of 1 MiB",
        ),
    ] {
        assert_refused(&Parts { debug, ..sound.clone() }.pack(), cause);
    }
    assert_refused(&[sound.pack(), vec![0]].concat(), "data after its end");
}

#[test]
fn commas_and_quotes_in_a_replays_text_do_not_count_as_values() {
    let home = Home::new();
    let mut replay = sound_replay(&home, "dilemma joss random");
    let params = &mut replay.spec.seats[0].agent.as_mut().unwrap().params;
    params.set("a", "\\");
    params.set("b", "\",".repeat(50_000));
    assert_eq!(replay_file::decode(catalog(), &replay_file::encode(&replay).unwrap()), Ok(replay));
}

#[test]
fn actions_that_no_referee_records_never_reach_the_rules() {
    let home = Home::new();
    let sound = Parts::of(&sound_replay(&home, "comprpg random random"));
    // An answer is entry 2, and this one is a list of 2,000 orders.
    let orders = wire::encode(&(1u8, vec![[1u8, 0, 0]; 2000]));
    let actions = [wire::encode(&(2u8, orders)), sound.actions.clone()].concat();
    home.write("long.agon", Parts { actions, ..sound.clone() }.pack());
    home.run("replay long.agon --verify").assert_fails(1, &["long.agon", "damaged at turn 1"]);

    let mut parts = Parts { debug: vec![0], ..sound };
    parts.header["outcome"]["turns"] = json!(3);
    home.write("more.agon", parts.pack());
    home.run("replay more.agon --verify").assert_fails(1, &["more.agon", "after its last turn, 3"]);
}
