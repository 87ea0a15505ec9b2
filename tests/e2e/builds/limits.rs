//! A tool in the jail meets each limit, and leaves no process behind.

use std::process::Command;
use std::time::Duration;

use agon_base::tool::Limits;
use agon_sandbox::{Breach, ToolPolicy, ToolRun, run_confined_tool};
use rustix::process::Signal;

use super::*;
use crate::support::{eventually, processes_of};

const MIB: u64 = 1 << 20;

fn run_script(script: &str) -> ToolRun {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let policy = ToolPolicy {
        own_folder: folder.path().to_owned(),
        readable: ["/usr", "/bin", "/lib", "/etc/ld.so.cache", "/dev/zero"].map(Into::into).into(),
        memory_bytes: 64 * MIB,
        disk_bytes: 8 * MIB,
        files: 100,
        tasks: 20,
    };
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).env_clear().current_dir(&folder);
    let limits = Limits { time: Some(Duration::from_secs(60)), output_bytes: MIB };
    run_confined_tool(shell, &policy, limits, &Cancel::never())
}

#[test]
fn each_limit_covers_all_of_a_tool_s_processes_together() {
    let fill = "head -c 3000000 /dev/zero";
    let cases = [
        // Each `dd` holds its block until it is read.
        (
            "for n in 1 2 3; do dd if=/dev/zero bs=30M | sleep 60 & done; wait",
            Breach::Memory(64 * MIB),
        ),
        (&format!("for n in 1 2 3; do {fill} > $n; done"), Breach::Disk(8 * MIB)),
        ("cat /dev/zero > endless", Breach::Disk(8 * MIB)),
        (
            &format!("exec 3>a 4>b 5>c; rm a b c; {fill} >&3; {fill} >&4; {fill} >&5; sleep 60"),
            Breach::Disk(8 * MIB),
        ),
        ("touch $(seq 200)", Breach::Files(100)),
        ("for n in $(seq 30); do sleep 60 & done; wait", Breach::Tasks(20)),
    ];
    for (script, breach) in cases {
        let run = run_script(script);
        assert_eq!(run.breach, Some(breach), "{script}: {run:?}");
    }
    let one_after_another = run_script("for n in $(seq 60); do sleep 0; done");
    assert!(one_after_another.result.is_ok() && one_after_another.breach.is_none());
}

#[test]
fn a_tool_makes_moves_and_removes_its_own_files_and_no_others() {
    let home = Home::new();
    let outside = home.write("kept", "");
    let own = run_script("mkdir a && touch a/b && chmod 700 a/b && mv a/b c && rmdir a && rm c");
    assert!(own.result.is_ok() && own.refusals.is_empty(), "{own:?}");

    let run = run_script(&format!("mv {outside:?} a; rm -f {outside:?}; chmod 700 {outside:?}"));
    assert!(run.refusals.contains(&format!("writing {}", outside.display())), "{run:?}");
    assert!(run.refusals.iter().any(|refusal| refusal.contains("permissions")), "{run:?}");
    assert!(outside.exists());
}

#[test]
fn no_process_outlives_a_tool() {
    let run = run_script("sleep 60 & echo $!; setsid sleep 60");
    let Err(agon_base::tool::ToolError::Failed(output)) = run.result else { panic!("{run:?}") };
    let status = std::fs::read_to_string(format!("/proc/{}/status", output.stdout.trim()));
    assert!(!status.unwrap_or_default().contains("VmSize"));
    assert_eq!(run.refusals, ["starting a process that outlives the build"]);
}

#[test]
fn no_process_outlives_an_agon_that_is_killed() {
    let home = Home::new();
    stage_script(&home, "class/slow", "std::thread::sleep(std::time::Duration::from_secs(170));");
    let agon = home.start(["build", "class", "--yes"]);
    eventually("the build script to run", || {
        processes_of(agon.id()).into_iter().find(|process| process.name.starts_with("build-script"))
    });
    agon.signal(Signal::KILL);
    assert_eq!(agon.finish().status, None);
}
