//! An author's project: `new`, `dev`, `pack` and `check`, and what they say when they cannot build.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::*;
use crate::support::plugins::succeed;
use crate::support::{has_tools, repository};

const BRIEFLY: &str = "--once --against joss --set games=1 --set rounds=5";

fn plugins(home: &Home) -> Vec<String> {
    let entries = fs::read_dir(home.path("plugins")).expect("a folder").flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}

fn edit(home: &Home, file: &str, old: &str, new: &str) {
    let source = fs::read_to_string(home.path(file)).expect("it is there");
    assert!(source.contains(old), "{file} lacks {old}");
    home.write(file, source.replacen(old, new, 1));
}

#[test]
fn a_project_keeps_its_target_and_only_its_latest_build_is_among_the_plugins() {
    if !has_clang() || !has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let made = home.json("new bot --game dilemma --lang c --target wasm");
    assert_eq!((&made["target"], &made["library"]), (&"wasm".into(), &"bot.wasm".into()));
    home.json(&format!("dev bot {BRIEFLY}"));
    assert_is_module(&home, "bot/bot.wasm");
    assert_eq!(plugins(&home), ["bot.wasm"]);
    home.json(&format!("dev bot {BRIEFLY} --target native"));
    assert_eq!(plugins(&home), ["bot.so"]);

    let zipped = home.json("pack bot")["files"].to_string();
    assert!(zipped.contains("agent.c") && !zipped.contains("bot."), "{zipped}");
    edit(&home, "bot/agent.c", "#include", "#ifndef __wasm__\n#error native\n#endif\n#include");
    assert_eq!(home.json("check bot")["files"][0]["fit"], true);
}

#[test]
fn c_and_cpp_files_make_one_module_and_an_error_has_its_place() {
    if !has_clang() {
        return;
    }
    let home = Home::new();
    home.json("new bot --game dilemma --lang cpp");
    // The headers of an earlier release, which know nothing of modules.
    home.write(
        "bot/agon/include/agon_abi.h",
        fs::read(repository("tests/abi/v1/agon_abi.h")).unwrap(),
    );
    home.write("bot/parts/helper.c", "#include <agon.h>\nint class = 3;");
    home.write("bot/more.cpp", "#include <agon.hpp>\nint more() { throw 1; }");
    let packed = home.json("pack bot --target wasm");
    assert_eq!((&packed["to"], &packed["agents"][0]), (&"bot.wasm".into(), &"bot".into()));
    assert_eq!(home.json("check bot.wasm")["files"][0]["fit"], true);

    let sound = fs::read(home.path("bot.wasm")).unwrap();
    home.write("bot/more.cpp", "\nint more = nowhere;");
    home.run("pack bot --target wasm").assert_fails(1, &["more.cpp:2:12", "nowhere"]);
    edit(&home, "bot/agent.cpp", "AGON_EXPORT", "// AGON_EXPORT");
    home.write("bot/more.cpp", "");
    home.run("pack bot --target wasm").assert_fails(1, &["no Agon entry point", "AGON_EXPORT"]);
    assert!(fs::read(home.path("bot.wasm")).unwrap() == sound);
}

#[test]
fn a_rust_project_with_an_old_sdk_is_told_what_to_run_and_then_panics_with_its_place() {
    if !has_rust_target() {
        return;
    }
    let home = Home::new();
    home.json("new elder --game dilemma");
    // The first release's SDK has `abi_stable` for every target.
    let for_native_only = r#"[target.'cfg(not(target_family = "wasm"))'.dependencies]"#;
    edit(&home, "elder/agon/abi/Cargo.toml", for_native_only, "");
    let refused = run_building(&home, "pack elder --target wasm");
    refused.assert_fails(1, &["elder/agon", "too old"]);
    let (_, command) = refused.stderr.rsplit_once("run: ").unwrap();
    succeed(Command::new("sh").args(["-c", command]).current_dir(home.path("elder")));
    share_sdk(&home.path("elder"));

    let source = fs::read_to_string(home.path("elder/src/lib.rs")).unwrap();
    let (line, act) = (1..).zip(source.lines()).find(|(_, text)| text.contains("fn act(")).unwrap();
    let misdeed = r#"print!("last words"); assert!(seen.round == 0, "on purpose");"#;
    edit(&home, "elder/src/lib.rs", act, &format!("{act} {misdeed}"));
    json_building(&home, "pack elder --target wasm --to plugins/elder.wasm");
    let played = home.json("match dilemma elder joss --replay it.agon");
    let fault = &played["seats"][0]["fault"];
    assert_eq!(fault["kind"], "panic", "{fault}");
    let cause = format!("it panicked: on purpose (src/lib.rs:{line})");
    assert_eq!(fault["message"], format!("elder (seat 1) failed in round 1: {cause}"));
    assert!(home.run("replay it.agon --verify --log").stdout.contains("last words"));

    // The linker's name for a wrapper that would run the constructors before every call.
    let module = fs::read(home.path("plugins/elder.wasm")).unwrap();
    let names = String::from_utf8_lossy(&module);
    assert!(names.contains("__wasm_call_ctors") && !names.contains("command_export"));
}

#[test]
fn a_missing_toolchain_is_the_machine_s_failure_with_the_command_that_installs_it() {
    let home = Home::new();
    let bare = ["env", "-u", "WASI_SDK_PATH", "PATH=/nowhere", "CARGO_HOME=/nowhere"];
    let run = |line: &str| home.start_under(&bare, line.split(' ')).finish();
    let mut languages = vec![("rust", "rustup target add wasm32-wasip1")];
    // One that is there is found with no help from the path.
    if !Path::new("/opt/wasi-sdk").exists() {
        languages.extend([("c", "apt install clang"), ("cpp", "apt install clang")]);
    }
    let doctor = run("doctor");
    for (language, command) in languages {
        home.json(&format!("new {language}/bot --game dilemma --lang {language} --target wasm"));
        let words = ["this machine cannot build", command];
        run(&format!("pack {language}/bot --target wasm")).assert_fails(1, &words);
        run(&format!("build {language} --target wasm --to built")).assert_fails(1, &words);
        assert!(!home.path("built").exists());
        assert!(doctor.stdout.contains(command), "{doctor:?}");
    }
    assert_eq!(doctor.status, Some(0));
}

#[test]
fn a_request_that_makes_no_sense_is_explained() {
    let home = Home::new();
    home.run("new bot --game tanks --target web").assert_fails(2, &["unknown target", "wasm"]);
    home.run("new bot --game tanks --lang python --target wasm")
        .assert_fails(1, &["Rust, C or C++"]);
    assert!(!home.path("bot").exists());
    home.write("scanner.rules", "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN");
    home.run("dev scanner.rules --once --target wasm").assert_fails(1, &["needs no build"]);
    home.run("tournament dilemma --target wasm").assert_fails(1, &["needs a --class"]);

    home.json("new bot --game tanks --lang c");
    home.run("pack bot --target wasm --to bot/agent.c").assert_fails(1, &["must end in .wasm"]);
    home.write("bot/agon.toml", "target = 'web'");
    let refused = home.run("dev bot --once");
    assert!((refused.stdout + &refused.stderr).contains("agon.toml"));
}
