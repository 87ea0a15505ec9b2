//! Bundles, shards and merging.

use serde_json::Value;

use crate::support::Home;
use crate::support::plugins::rogue;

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
fn merging_names_missing_shards_and_can_be_repeated() {
    let (cluster, single_run) = sharded("");
    cluster.run("merge cup.2-of-3.shard").assert_fails(1, &["shards: 1/3, 3/3"]);
    cluster
        .run("merge cup.1-of-3.shard cup.2-of-3.shard cup.1-of-3.shard")
        .assert_fails(1, &["shards: 3/3"]);
    let merged = cluster.json("merge cup.3-of-3.shard");
    assert_eq!(cluster.json("merge cup.1-of-3.shard cup.bundle"), merged);
    assert_eq!(without_id(merged), single_run);

    let store = cluster.engine().store().unwrap();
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
    assert_eq!(cluster.engine().store().unwrap().list().unwrap(), []);

    let overwriting = format!("tournament --bundle cup.bundle --shard 1/3 --out {foreign}");
    cluster.run(&overwriting).assert_fails(1, &["holds another tournament"]);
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
