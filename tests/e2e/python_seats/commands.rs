//! Python agents on the command line, and what is said when Python is lacking.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::support::*;
use crate::support::Home;
use crate::support::plugins::{rogue as c_rogue, succeed};

#[test]
fn any_agent_is_named_by_its_file_or_folder() {
    if !has_python() {
        return;
    }
    let home = Home::new();
    home.write("mine.py", bot("", "Play.TAKE"));
    home.write("work/tools.py", "");
    home.write("work/strategy.py", bot("import tools", "Play.GIVE"));
    home.write("native.so", c_rogue(""));
    let played = home.json(&format!("match dilemma ./mine.py work {TEN_ROUNDS}"));
    assert!(played["seats"][0]["score"] == 3.0 && played["seats"][1]["score"] == 0.0, "{played}");
    let table = home.json("tournament dilemma mine.py work/strategy.py:bot native.so joss");
    assert_eq!(table["matches"], 6);
    home.run("match dilemma ./absent.py joss").assert_fails(1, &["absent.py", "no such file"]);
    home.run("match tanks mine.py walls").assert_fails(1, &["no agent for tanks"]);
}

#[test]
fn the_workbench_keeps_compares_and_branches_python_agents() {
    if !has_python() {
        return;
    }
    let home = Home::new();
    home.write("work/strategy.py", bot("import plan", "Play[plan.NAME]"));
    for name in ["GIVE", "TAKE"] {
        home.write("work/plan.py", format!("NAME = '{name}'"));
        let output = home.run("dev work --once");
        assert_eq!(output.status, Some(0), "{output:?}");
    }
    let listed = home.json("list");
    assert!(
        listed["agents"][0]["runtime"] == "python" && listed["rejected"][0].is_null(),
        "{listed}"
    );
    assert_eq!(home.json("check work/strategy.py")["files"][0]["fit"], true);
    home.json("compare dilemma bot.v1 bot.v2");

    let played = home.json(&format!("match dilemma bot cooperator {TEN_ROUNDS} --replay a.agon"));
    assert_eq!(played["seats"][0]["score"], 3.0);
    let branched = home.json("branch a.agon --turn 5 --seat 1=bot.v1");
    assert_eq!(branched["seats"][0]["score"], 2.5, "{branched}");
    home.run("reopen a.agon work/strategy.py --seat 1 --unconfined")
        .assert_fails(1, &["traceback"]);
}

/// With this interpreter, the file is listed with these words, and a class is stopped.
#[track_caller]
fn assert_lacking(home: &Home, python: &str, words: &[&str]) {
    let listed = home.json(&format!("list --python {python}"));
    let reason = listed["rejected"][0]["reason"].as_str().unwrap_or_default();
    assert!(words.iter().all(|word| reason.contains(word)), "{words:?} in {reason:?}");
    home.json(&format!("match dilemma joss bully --python {python}"));
    let class = home.run(&format!("tournament --preset dilemma-class --python {python}"));
    class.assert_fails(1, words);
}

#[test]
fn with_no_python_or_an_old_one_the_rest_works_and_a_class_stops() {
    let home = Home::new();
    home.write("plugins/bot.py", bot("", "Play.GIVE"));
    home.write("plugins/native.so", c_rogue(""));
    assert_lacking(&home, "./absent", &["Python 3.9", "there is no `./absent`", "install"]);
    assert!(home.json("doctor --python ./absent")["interpreters"][0]["path"].is_null());

    let facts = r#"{"version": [3, 8, 18], "implementation": "CPython"}"#;
    let old = home.write("old", format!("#!/bin/sh\necho '{facts}'\n"));
    std::fs::set_permissions(old, std::fs::Permissions::from_mode(0o755)).unwrap();
    assert_lacking(&home, "./old", &["Python 3.9", "is CPython 3.8.18"]);
}

#[test]
fn a_missing_package_holds_up_only_the_files_that_need_it() {
    if !has_python() {
        return;
    }
    let home = Home::new();
    let python = std::env::var_os("AGON_PYTHON").unwrap_or_else(|| "python3".into());
    succeed(Command::new(python).args(["-m", "venv", "--without-pip"]).arg(home.path("bare")));
    home.write("plugins/bot.py", bot("", "Play.GIVE"));
    for (source, words) in [
        ("def strategy(history, memory):\n    return 1, None", "-m pip install numpy"),
        ("import axelrod", "--no-deps numpy scipy pyyaml axelrod"),
    ] {
        home.write("plugins/needy.py", source);
        assert_lacking(&home, "bare/bin/python", &[words]);
    }
    home.json("match dilemma bot joss --python bare/bin/python");
    let doctor = home.run("doctor --python bare/bin/python").stdout;
    assert!(doctor.contains("bare/bin/python") && doctor.contains("install numpy"), "{doctor}");

    let library = std::fs::read_dir(home.path("bare/lib")).unwrap().next().unwrap().unwrap().path();
    let install = |name: &str, source| {
        std::fs::write(library.join("site-packages").join(name), source).unwrap()
    };
    install("numpy.py", "raise ImportError('built for another Python')");
    home.write("plugins/needy.py", bot("import numpy", "Play.GIVE"));
    assert_lacking(&home, "bare/bin/python", &["built for another Python"]);

    // A remembered verdict does not outlast a change to the installation.
    home.write("plugins/needy.py", bot("import later", "Play.GIVE"));
    let reason = || home.json("list --python bare/bin/python")["rejected"][0]["reason"].take();
    assert!(reason().to_string().contains("No module named 'later'"));
    install("later.py", "raise ValueError('it is there now')");
    assert_eq!(reason().to_string().contains("it is there now"), has_landlock(&home.engine()));
}

#[test]
fn a_spec_names_the_minor_version_of_python() {
    if has_python() {
        let replay = Arena::new().play(&bot("import sys\nprint(sys.version)", "Play.GIVE"), "");
        let runtime = replay.spec.seats[0].agent.as_ref().unwrap().runtime.as_ref().unwrap();
        assert!(runtime.name == "python" && runtime.version.matches('.').count() == 1);
        assert!(log_of(&replay).starts_with(&format!("{}.", runtime.version)));
    }
}
