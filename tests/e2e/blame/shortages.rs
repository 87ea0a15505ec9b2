//! Limits that Agon inherits, and a machine that has too little.

use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompRule};

use crate::support::plugins::{rogue, rust_agents};
use crate::support::{Home, Output, with_failing_call};

/// `limit` is an option of `prlimit`, which sets the hard limit as well.
#[track_caller]
fn run_under(home: &Home, limit: &str, line: &str) -> Output {
    home.start_under(&["prlimit", limit], line.split_whitespace()).finish()
}

#[test]
fn three_hundred_submissions_play_under_256_descriptors() {
    let home = Home::new();
    let libraries = [rogue(""), rust_agents().to_vec()];
    for student in 0..300 {
        home.write(&format!("class/s{student}.so"), &libraries[student % 2]);
    }
    let line = "tournament dilemma --class class --format single-elimination --set games=1 --jobs 4 --json";
    let table = run_under(&home, "--nofile=256", line).json();
    let standings = table["standings"].as_array().unwrap();
    assert_eq!(standings.len(), 300);
    assert!(standings.iter().all(|row| row["status"] == "ok" && row["faults"] == 0), "{table}");
}

#[test]
fn too_few_descriptors_stop_the_run_or_change_nothing() {
    let home = Home::new();
    for student in ["ann", "bo", "cy"] {
        home.write(&format!("class/{student}/deep/bot.so"), rogue(&format!("NAME={student:?}")));
    }
    let line = "tournament dilemma --class class --seed 1 --set games=1 --jobs 3 --json";
    let digest = home.run(line).json()["digest"].take();
    let mut statuses = Vec::new();
    for most in (5..30).step_by(3).chain([64]) {
        let output = run_under(&home, &format!("--nofile={most}"), line);
        if output.status == Some(0) {
            assert_eq!(output.json()["digest"], digest, "{most}");
        } else {
            output.assert_fails(1, &["error: "]);
        }
        statuses.push(output.status);
    }
    assert_eq!((statuses[0], statuses.last()), (Some(1), Some(&Some(0))));
}

#[test]
fn a_machine_that_forks_no_worker_rejects_no_library() {
    let sibling = libc::CLONE_PARENT as u64;
    let flags =
        SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(sibling), sibling);
    let rules = vec![SeccompRule::new(vec![flags.unwrap()]).unwrap()];
    let home = Home::new();
    home.write("plugins/agent.so", rogue(""));
    let output = with_failing_call(libc::SYS_clone, rules, libc::EAGAIN, || home.run("list"));
    output.assert_fails(1, &["ulimit -u"]);
    assert_eq!(home.json("list")["rejected"], serde_json::json!([]));
}

#[test]
fn a_folder_that_the_machine_fails_to_list_is_not_taken_for_empty() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue(""));
    let output =
        with_failing_call(libc::SYS_getdents64, Vec::new(), libc::ENOMEM, || home.run("list"));
    output.assert_fails(1, &["plugins", "cannot be read"]);
}

#[test]
fn an_agent_has_its_whole_stack_under_a_low_hard_limit() {
    let home = Home::new();
    for options in ["", "--unconfined", "--isolation match"] {
        let fault_of = |misdeed| {
            home.write("plugins/agent.so", rogue(misdeed));
            let line = format!("match dilemma rogue joss --json {options}");
            run_under(&home, "--stack=4194304", &line).json()["seats"][0]["fault"].take()
        };
        assert_eq!(fault_of("MISDEED=fills_stack"), serde_json::Value::Null, "{options}");
        assert!(
            fault_of("MISDEED=recurses").to_string().contains("overflowed its stack"),
            "{options}"
        );
    }
}

#[test]
fn an_inherited_limit_on_memory_is_no_agents_fault() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=takes_a_gigabyte"));
    for (limit, name) in [("--as=1000000000", "ulimit -v"), ("--data=1000000000", "ulimit -d")] {
        for options in ["", "--unconfined"] {
            let line = format!("match dilemma rogue joss --json {options} --set memory-mib=");
            run_under(&home, limit, &format!("{line}2048")).assert_fails(1, &[name, "memory-mib"]);
            let past_its_own = run_under(&home, limit, &format!("{line}64")).json();
            assert_eq!(past_its_own["seats"][0]["fault"]["kind"], "memory");
        }
    }
}

#[test]
fn memory_that_the_machine_lacks_is_no_agents_fault() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=takes_60_gigabytes"));
    let output = home.run("match dilemma rogue joss --set memory-mib=65536 --json");
    // A machine that large, or one that promises any amount, grants it.
    if output.status == Some(0) {
        assert!(output.json()["seats"][0]["fault"].is_null(), "{output:?}");
    } else {
        output.assert_fails(1, &["cannot give an agent its 65536 MiB"]);
    }
}

#[test]
fn a_limit_on_file_size_is_named() {
    for limit in ["--fsize=0", "--fsize=1000000"] {
        run_under(&Home::new(), limit, "tournament dilemma joss bully")
            .assert_fails(1, &["ulimit -f"]);
    }
}
