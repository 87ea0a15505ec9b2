//! What `agon check` learns from playing an agent briefly.

use serde_json::Value;

use crate::support::plugins::{c_plugin, rogue};
use crate::support::{Home, repository};

fn checked(library: Vec<u8>) -> Value {
    let home = Home::new();
    home.write("agent.so", library);
    home.run("check agent.so --json").json()["files"][0]["agents"][0].take()
}

#[test]
fn think_time_is_set_against_the_limit() {
    let agent = checked(rogue("MISDEED=thinks MILLISECONDS=20"));
    let trial = &agent["trial"];
    assert!(trial["longest_think_seconds"].as_f64() >= Some(0.019), "{trial}");
    assert!(trial["mean_think_seconds"].as_f64() < trial["longest_think_seconds"].as_f64());
    assert_eq!(trial["limit_seconds"], 5.0);
    assert!(agent["reason"].is_null() && agent["warnings"] == Value::Array(vec![]), "{agent}");
}

#[test]
fn refused_calls_and_illegal_moves_are_warnings_and_a_fault_is_unfit() {
    for misdeed in ["starts_thread", "replies_garbage"] {
        let agent = checked(rogue(&format!("MISDEED={misdeed}")));
        assert!(agent["reason"].is_null(), "{agent}");
        assert!(agent["warnings"][0].as_str().unwrap().starts_with("round 3: "), "{agent}");
    }
    let agent = checked(rogue("MISDEED=segfaults"));
    assert!(
        agent["reason"].as_str().unwrap().starts_with("crash: rogue (seat 1) failed in round 3")
    );
}

#[test]
fn play_that_differs_between_two_runs_of_a_seed_is_found() {
    let source = format!(
        "#define FROM 1\n#define TO 9999\n#define MISDEED() {{ struct timespec now; \
         clock_gettime(CLOCK_MONOTONIC, &now); play = now.tv_nsec / 1000 % 2; }}\n#include {:?}\n",
        repository("tests/plugins/c/rogue.c")
    );
    let home = Home::new();
    let agent = checked(c_plugin(home.write("clock.c", source).to_str().unwrap(), &[]));
    assert!(agent["trial"]["unrepeatable_at"].is_u64(), "{agent}");
    assert!(agent["warnings"].to_string().contains("two runs of one seed differ"));
}
