//! Bundles, shards and merging.

use agon_tournament::store::Store;
use serde_json::Value;

use crate::support::plugins::rogue;
use crate::support::{Home, eventually};

const LEAGUE: &str =
    "tournament dilemma joss random learner rogue grudger --repeat 2 --seed 9 --set noise=0.05";

fn without_id(mut table: Value) -> Value {
    table["id"].take();
    table
}

/// Bundles the league in one home, and plays three shards in another that has no plugins.
fn sharded(misdeed: &str) -> (Home, Value) {
    let (author, cluster) = (Home::new(), Home::new());
    author.write("plugins/agent.so", rogue(misdeed));
    author.json(&format!("{LEAGUE} --bundle {}", cluster.path("cup.bundle").display()));
    for index in 1..=3 {
        cluster.json(&format!("tournament --bundle cup.bundle --shard {index}/3"));
    }
    (cluster, without_id(author.json(LEAGUE)))
}

#[test]
fn merged_shards_give_the_table_of_a_single_run() {
    // The second entrant is disqualified part of the way through, which no shard can know.
    for misdeed in ["PLAY=1", "REFUSES"] {
        let (cluster, single_run) = sharded(misdeed);
        let merged = cluster.json("merge cup.3-of-3.shard cup.1-of-3.shard cup.2-of-3.shard");
        assert_eq!(without_id(merged), single_run, "{misdeed}");
    }
}

#[test]
fn merged_melees_give_the_table_of_a_single_run_when_entrants_are_disqualified() {
    let home = Home::new();
    let idle = agon_games::wire::encode(&agon_games::tanks::protocol::Commands::default()).len();
    let faults = [("a", "REFUSES"), ("b", "MISDEED=hogs"), ("c", "MISDEED=aborts")];
    for (file, fault) in faults {
        home.write(&format!("plugins/{file}.so"), rogue(&format!("TANK={idle} {fault}")));
    }
    let melees = "tournament tanks walls a:rogue crazy b:rogue fire c:rogue --seats 3 --repeat 8 \
        --seed 4 --set rounds=1 --set turn-limit=80 --set memory-mib=32 --set decision-seconds=0";
    for index in 1..=3 {
        home.json(&format!("{melees} --shard {index}/3"));
    }
    home.run("merge tanks.1-of-3.shard tanks.3-of-3.shard").assert_fails(1, &["shards: 2/3\n"]);
    let merged = without_id(home.json("merge tanks.2-of-3.shard"));
    let again = home.json("merge tanks.1-of-3.shard tanks.2-of-3.shard tanks.3-of-3.shard");
    assert_eq!([&without_id(again), &without_id(home.json(melees))], [&merged; 2]);

    let standings = merged["standings"].as_array().unwrap().iter();
    let out = standings.filter(|it| it["status"] == "disqualified").map(|it| &it["faults"]);
    assert_eq!(out.collect::<Vec<_>>(), [3, 3]);
}

#[test]
fn merging_names_missing_shards_and_can_be_repeated() {
    let (cluster, single_run) = sharded("");
    cluster.run("merge cup.2-of-3.shard").assert_fails(1, &["shards: 1/3, 3/3"]);
    cluster
        .run("merge cup.1-of-3.shard cup.2-of-3.shard cup.1-of-3.shard")
        .assert_fails(1, &["shards: 3/3"]);
    let merged = cluster.json("merge cup.3-of-3.shard");
    assert_eq!(cluster.json("merge cup.1-of-3.shard cup.bundle"), merged);
    assert_eq!(without_id(merged), single_run);

    let store = Store::of(&cluster.engine()).unwrap();
    assert_eq!(store.list().unwrap().len(), 1);
    assert!(store.replay(1, 20).is_ok());
}

#[test]
fn a_foreign_or_broken_file_is_refused_and_nothing_is_merged() {
    let (cluster, _) = sharded("");
    cluster.json("tournament dilemma joss random --seed 10 --shard 1/3");
    let foreign = "dilemma.1-of-3.shard";
    cluster
        .run(&format!("merge cup.2-of-3.shard {foreign}"))
        .assert_fails(1, &[foreign, "another tournament"]);
    cluster.write("notes.shard", "not a shard, but long enough that it might have been one");
    cluster.run("merge cup.2-of-3.shard notes.shard").assert_fails(1, &["notes.shard"]);
    assert_eq!(Store::of(&cluster.engine()).unwrap().list().unwrap(), []);

    let overwriting = format!("tournament --bundle cup.bundle --shard 1/3 --out {foreign}");
    cluster.run(&overwriting).assert_fails(1, &["holds another tournament"]);
}

/// Copies the first shard as `odd.shard`, and changes the copy.
fn tamper(cluster: &Home, sql: &str) {
    std::fs::copy(cluster.path("cup.1-of-3.shard"), cluster.path("odd.shard")).expect("a copy");
    let copy = rusqlite::Connection::open(cluster.path("odd.shard")).expect("it opens");
    copy.execute_batch(sql).expect("it is changed");
}

#[test]
fn a_shard_that_is_newer_altered_or_past_a_limit_is_refused() {
    let (cluster, _) = sharded("");
    let endless_view = "DROP TABLE matches; CREATE VIEW matches AS WITH RECURSIVE n(number) AS
        (SELECT 1 UNION ALL SELECT number + 1 FROM n) SELECT number FROM n";
    let spec_with = |change| format!("UPDATE specs SET spec = json_set(spec, {change})");
    for (sql, words) in [
        ("PRAGMA user_version = 99", "newer Agon"),
        (&spec_with("'$.version', 99"), "newer Agon"),
        (&spec_with("'$.config.repeat', 4000000000"), "the limit is 1,000,000"),
        ("PRAGMA application_id = 0", "not a bundle"),
        (endless_view, "altered"),
        ("UPDATE images SET size = 1 << 31", "limit of 2,048 MiB"),
        ("UPDATE images SET size = 100", "plugin is damaged"),
        ("UPDATE matches SET result = hex(zeroblob(600000))", "limit of 1 MiB"),
        ("UPDATE matches SET result = json_set(result, '$.outcome.seats', json('[]'))", "damaged"),
    ] {
        tamper(&cluster, sql);
        cluster.run("merge odd.shard cup.2-of-3.shard").assert_fails(1, &["odd.shard", words]);
    }
    let vast = std::fs::File::options().write(true).open(cluster.path("odd.shard")).unwrap();
    vast.set_len(17 << 30).unwrap();
    cluster.run("merge odd.shard").assert_fails(1, &["limit of 16 GiB"]);
    cluster.run("merge plugins").assert_fails(1, &["not a file"]);
    assert_eq!(Store::of(&cluster.engine()).unwrap().list().unwrap(), []);
}

#[test]
fn a_shard_cannot_put_its_code_in_the_place_of_a_plugin_of_ours() {
    let (cluster, single_run) = sharded("");
    // A forger's checksums would be true. A file of the first format is given true ones.
    let swap = "UPDATE plugins SET image = (SELECT hash FROM images WHERE hash != image);
        UPDATE specs SET spec = json_set(spec, '$.name', 'Odd');
        PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE tbl_name NOT IN
            ('tournaments', 'specs', 'struck', 'matches', 'images', 'plugins', 'sqlite_sequence');
        PRAGMA writable_schema = RESET; VACUUM; PRAGMA user_version = 1; DELETE FROM matches";
    tamper(&cluster, swap);
    cluster.run("merge odd.shard").assert_fails(1, &["shards: 1/3, 2/3, 3/3"]);
    cluster.run("merge cup.bundle").assert_fails(1, &["agon resume 2"]);
    assert_eq!(without_id(cluster.json("resume 2")), single_run);
}

#[test]
fn a_killed_shard_keeps_its_matches_and_goes_on() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=300"));
    let line = "tournament dilemma rogue joss --seed 1 --repeat 80 --shard 1/2 --out a.shard";
    let running = home.start(line.split(' ').chain(["--jobs", "1"]));
    eventually("a match", || {
        let path = Some(home.path("a.shard")).filter(|path| path.exists())?;
        let shard = rusqlite::Connection::open(path).ok()?;
        shard.query_row("SELECT 1 FROM matches", [], |_| Ok(())).ok()
    });
    running.signal(rustix::process::Signal::KILL);
    running.finish();
    let partial = home.run("merge a.shard --json");
    partial.assert_fails(1, &["shards: 1/2, 2/2"]);
    assert_ne!(partial.json()["matches"], 0);
    assert_eq!(home.json(&format!("{line} --jobs 20"))["matches"], 40);
    home.run("merge a.shard").assert_fails(1, &["shards: 2/2"]);
}

#[test]
fn what_cannot_be_sharded_says_why() {
    let home = Home::new();
    home.run("tournament dilemma --format swiss --bundle a.bundle")
        .assert_fails(1, &["depend on results"]);
    home.run("tournament dilemma --shard 1/2").assert_fails(1, &["--seed"]);
    home.run("tournament dilemma --seed 1 --shard 0/2").assert_fails(2, &["from 1 to N"]);
    home.write("taken.bundle", "precious");
    home.run("tournament dilemma --bundle taken.bundle").assert_fails(1, &["exists already"]);
}
