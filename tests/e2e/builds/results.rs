//! What honest submissions give, what is remembered, and whose fault a failure is.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use agon_toolchain::Progress;
use rustix::process::{Pid, Signal, kill_process};

use super::*;
use crate::support::{BINARY, eventually, has_tools, processes_of, repository, with_failing_call};

#[test]
fn c_and_cpp_files_make_one_library_each_under_its_own_standard() {
    if !has_tools(&["c++"]) {
        return;
    }
    let home = Home::new();
    let c = "#include <agon.h>\n_Static_assert(__STDC_VERSION__ == 201112L, \"\");\n\
             #include \"part.c\"\nint one(void) { int class = 1; return class; }";
    let cpp = "#include <vector>\nstatic_assert(__cplusplus == 201703L);\n\
               extern \"C\" int one(); int twice() { return 2 * one(); }";
    let files = [("-a.c", c), ("part.c", "int once_only;"), ("src/b.cpp", cpp)];
    let [compiled] = build(&home, [stage(&home, "mixed", &files)]);
    assert_eq!(compiled.log(), "");
    assert_eq!(compiled.plugins[0].name, "agent.so");
}

#[test]
fn char_is_signed_on_every_processor() {
    let home = Home::new();
    let source = "_Static_assert((char)-1 < 0, \"char is unsigned\");";
    let [compiled] = build(&home, [stage(&home, "signed", &[("a.c", source)])]);
    assert_eq!((compiled.plugins.len(), compiled.log()), (1, String::new()));
}

#[test]
fn a_global_named_like_one_of_the_c_library_s_is_the_agent_s_own() {
    let home = Home::new();
    let source = agent_in_c()
        .replace("typedef struct memory", "int step;\ntypedef struct memory")
        .replace("memory *bot = self;", "memory *bot = self; step++;");
    assert!(source.contains("int step;") && source.contains("step++"));
    home.write("class/ana.c", source);
    home.json("build class --yes");
    let played = home.json("match dilemma my-agent cooperator");
    assert!(played["seats"][0]["score"].as_f64().unwrap() > 0.0, "{played}");
    assert!(played["seats"][0]["fault"].is_null(), "{played}");
}

#[test]
fn a_starter_and_a_lone_file_are_built_on_the_one_build_of_the_sdk() {
    let home = Home::new();
    home.share_builds();
    home.json("new whole --game dilemma");
    // The cache is shared, and lasts. This makes the source new to it.
    let comment = format!("// {}\n", home.path("").display());
    let source = fs::read_to_string(home.path("whole/src/lib.rs")).unwrap() + &comment;
    // Any crate that cargo began to compile again would be newer than the project's source.
    let script = r#"
        let deps = std::path::Path::new(&std::env::var("OUT_DIR").unwrap()).join("../../../deps");
        let date = |file: &std::path::Path| file.metadata().unwrap().modified().unwrap();
        let files: Vec<_> = deps.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        assert!(files.iter().any(|file| file.to_str().unwrap().contains("libagon_sdk")));
        assert!(files.iter().all(|file| date(file) < date("build.rs".as_ref())));"#;
    home.write("whole/build.rs", format!("{comment}fn main() {{ {script} }}"));
    let lone = stage(&home, "lone", &[("lib (1).rs", &source)]);
    for compiled in build(&home, [home.path("whole"), lone]) {
        assert_eq!((compiled.log().as_str(), compiled.is_reused), ("", false));
        let checked = home.json(&format!("check {}", compiled.plugins[0].file.display()));
        assert!(checked.to_string().contains("\"whole\""), "{checked}");
    }
}

#[test]
fn only_what_has_changed_is_built_again() {
    let home = Home::new();
    let stage_all = |text: &str| {
        let source = format!("__attribute__((used)) const char text[] = \"{text}\";");
        let broken = [("Cargo.toml", MANIFEST), ("src/lib.rs", "fn f() { g() }")];
        [
            stage(&home, "edited", &[("a.c", &source)]),
            stage(&home, "same", &[("a.c", "int same;")]),
            stage(&home, "broken", &broken),
        ]
    };
    let first = build(&home, stage_all("first draft"));
    assert!(first.iter().all(|compiled| !compiled.is_reused));
    assert_logged(&first[2], &["--> src/lib.rs:1:10", "cargo failed"]);
    assert_eq!(first[2].refusals, [""; 0]);

    let second = build(&home, stage_all("second draft"));
    assert_eq!(second.each_ref().map(|compiled| compiled.is_reused), [false, true, true]);
    assert!(library_holds(&second[0], "second draft"));
    assert_eq!((&second[1].plugins, second[2].log()), (&first[1].plugins, first[2].log()));
}

#[test]
fn a_second_build_in_one_home_says_that_it_waits() {
    let home = Home::new();
    let staged = [stage(&home, "ana", &[("a.c", "int a;")])];
    let first = File::open(home.write("build/lock", "")).unwrap();
    first.lock().unwrap();
    let mut first = Some(first);
    let mut on_progress = |progress: Progress| match progress {
        Progress::Waiting => drop(first.take()),
        _ => assert!(first.is_none()),
    };
    let options = BuildOptions::of(&home.engine());
    let built = Toolchain::new(&Cancel::never()).build_all(&staged, &options, &mut on_progress);
    assert_eq!(built.unwrap()[0].errors, None);
}

#[test]
fn a_compiler_that_is_broken_or_missing_is_the_machine_s_failure() {
    let home = Home::new();
    home.write("class/ana.c", "int faultless;");
    let compiler = home.write("tools/bin/cc", "#!/bin/sh\necho 'error: no headers' >&2; exit 1");
    fs::set_permissions(compiler, PermissionsExt::from_mode(0o755)).unwrap();
    for (path, words) in [("tools/bin", "on this machine"), ("nowhere", "is it installed?")] {
        let mut agon = Command::new(BINARY);
        agon.args(["build", "class", "--yes", "--to", "built", "--home", "."]);
        let output = agon.current_dir(home.path("")).env("PATH", home.path(path)).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(words), "{said}");
        assert!(!home.path("built/ana.c").exists());
    }
}

#[test]
fn a_compiler_that_is_killed_from_outside_costs_the_submission_nothing() {
    let home = Home::new();
    stage_script(&home, "class/ana", "std::thread::sleep(std::time::Duration::from_secs(2));");
    let agon = home.start(["build", "class", "--json"]);
    let script = eventually("the build script to run", || {
        processes_of(agon.id()).into_iter().find(|process| process.name.starts_with("build-script"))
    });
    kill_process(Pid::from_raw(script.id as i32).unwrap(), Signal::KILL).unwrap();
    let built = agon.finish().json();
    assert!(built["submissions"][0]["errors"].is_null(), "{built}");
}

#[test]
fn doctor_says_whether_builds_are_confined() {
    let home = Home::new();
    assert_eq!(home.json("doctor")["builds_confined"], true);
    assert_eq!(home.json("doctor --unconfined")["builds_confined"], false);
    assert!(home.run("doctor").stdout.contains("builds are confined"));
}

#[test]
fn consent_is_asked_only_where_there_is_no_jail() {
    let home = Home::new();
    home.write("class/ana.c", agent_in_c());
    let without_landlock = |line: &'static str| {
        let call = libc::SYS_landlock_create_ruleset;
        with_failing_call(call, Vec::new(), libc::ENOSYS, || home.run(line))
    };
    without_landlock("build class --to built").assert_fails(1, &["Landlock", "nothing was built"]);
    without_landlock("check class/ana.c").assert_fails(1, &["cannot be confined", "--yes"]);
    assert!(!home.path("built").exists());
    assert!(without_landlock("doctor").stdout.contains("builds are NOT confined"));
    for agreed in ["build class --yes", "build class --unconfined", "check class/ana.c --yes"] {
        assert_eq!(without_landlock(agreed).status, Some(0), "{agreed}");
    }
    assert!(!home.run("build class").stderr.contains("unconfined"));
}

fn agent_in_c() -> String {
    fs::read_to_string(repository("plugin-api/templates/c/dilemma-player.c")).expect("a starter")
}
