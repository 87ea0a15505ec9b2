//! What is measured of an agent, and what happens where it cannot be.

use std::process::Command;

use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompRule};
use serde_json::Value;

use crate::support::plugins::rogue;
use crate::support::{Home, with_failing_call};

fn is_in_force(report: &Value, name: &str) -> bool {
    let mut protections = report["protections"].as_array().expect("there is a list").iter();
    protections.any(|protection| protection["name"] == name && protection["in_force"] == true)
}

#[test]
fn short_sleeps_use_up_the_budget() {
    let home = Home::new();
    let line = "match dilemma rogue rogue --set games=1 --set rounds=900 --set spread=0 --set match-seconds=0.3";
    home.write("plugins/agent.so", rogue("MISDEED=naps MILLISECONDS=1 FROM=1 TO=999"));
    for options in ["", "--isolation match"] {
        // The second seat sleeps while the host waits for the first.
        for seat in home.json(&format!("{line} {options}"))["seats"].as_array().unwrap() {
            let fault = &seat["fault"];
            assert!(fault["message"].to_string().contains("used up its 300ms"), "{seat}");
            assert!(fault["turn"].as_u64() < Some(330), "{seat}");
        }
    }
    home.write("plugins/agent.so", rogue("MISDEED=waits MILLISECONDS=4 FROM=1 TO=999"));
    assert_eq!(home.json(line)["seats"][0]["fault"]["kind"], "timeout");
}

/// Runs the rest of its arguments with a `/proc` of their own that hides what they may not trace.
const HIDEPID: [&str; 9] = [
    "unshare",
    "--user",
    "--map-root-user",
    "--mount",
    "--pid",
    "--fork",
    "sh",
    "-c",
    r#"mount -t proc -o hidepid=ptraceable proc /proc && exec setpriv --bounding-set=-all "$0" "$@""#,
];

#[test]
fn time_and_memory_are_measured_under_hidepid() {
    let trial = Command::new(HIDEPID[0]).args(&HIDEPID[1..]).arg("true").output();
    if !trial.is_ok_and(|output| output.status.success()) {
        assert!(std::env::var_os("CI").is_none(), "a /proc with hidepid cannot be mounted");
        return;
    }
    let home = Home::new();
    let run = |line: &str| home.start_under(&HIDEPID, line.split_whitespace()).finish().json();
    let fault_of = |definitions, setting| {
        home.write("plugins/agent.so", rogue(definitions));
        run(&format!("match dilemma rogue joss --json --set {setting}"))["seats"][0]["fault"].take()
    };
    assert_eq!(fault_of("MISDEED=thinks MILLISECONDS=400", "match-seconds=0.6"), Value::Null);
    assert_eq!(fault_of("MISDEED=scatters_pages", "memory-mib=16")["kind"], "memory");
    assert!(is_in_force(&run("doctor --json"), "memory-limit"));
}

#[test]
fn an_agent_that_cannot_be_measured_does_not_play() {
    let home = Home::new();
    // Here `/proc` is that of the outer namespace, where each id is another process's.
    let foreign = ["unshare", "--user", "--map-root-user", "--pid", "--fork"];
    if !Command::new(foreign[0]).args(&foreign[1..]).arg("true").status().unwrap().success() {
        assert!(std::env::var_os("CI").is_none(), "no namespace can be made");
        return;
    }
    let output = home.start_under(&foreign, ["match", "dilemma", "joss", "bully"]).finish();
    output.assert_fails(1, &["cannot be measured"]);
}

#[test]
fn the_doctor_is_not_taken_in_by_a_call_that_succeeds_and_does_nothing() {
    let home = Home::new();
    let report_without =
        |call| with_failing_call(call, Vec::new(), 0, || home.run("doctor --json"));

    let report = report_without(libc::SYS_seccomp);
    assert!(report.status == Some(1) && report.stdout.contains("does not apply it"), "{report:?}");

    let address_space =
        SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, libc::RLIMIT_AS.into());
    let data = SeccompCondition::new(
        1,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::Eq,
        libc::RLIMIT_DATA.into(),
    );
    let is_setting =
        || SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Ne, 0).unwrap();
    let rules = [address_space, data]
        .map(|limit| SeccompRule::new(vec![limit.unwrap(), is_setting()]).unwrap());
    let report =
        with_failing_call(libc::SYS_prlimit64, rules.into(), 0, || home.run("doctor --json"));
    assert!(report.status == Some(1) && !is_in_force(&report.json(), "memory-limit"), "{report:?}");

    let report = report_without(libc::SYS_landlock_restrict_self).json();
    assert!(!is_in_force(&report, "landlock") && is_in_force(&report, "seccomp"), "{report}");
}
