//! A course whose file has the class built as WebAssembly.

use std::collections::BTreeMap;
use std::fs;

use agon_engine::runtime::NATIVE;
use agon_referee::AgentSpec;
use agon_tournament::store::Store;

use super::*;
use crate::support::modules::c_module;
use crate::support::plugins::rogue;
use crate::support::repository;

const COURSE: &str = "game = 'dilemma'\nclass = true\ntarget = 'wasm'\n\
    practice = ['opponent.c']\n[settings]\ngames = 1\nrounds = 5\n";
const STARTER: &str = "plugin-api/templates/c/dilemma-player.c";
/// A function's name, which a module keeps unless it is stripped.
const SECRET: &str = "only_the_teacher_knows";

fn starter(template: &str) -> String {
    fs::read_to_string(repository(template)).expect("the starter is there")
}

/// The C starter, which builds as nothing but WebAssembly.
pub(super) fn wasm_only(name: &str) -> String {
    format!(
        "#ifndef __wasm__\n#error native\n#endif\n{}",
        starter(STARTER).replace("my-agent", name)
    )
}

/// The runtime of each entrant, by its label.
fn runtimes(home: &Home) -> BTreeMap<String, String> {
    let table = Store::of(&home.engine()).and_then(|store| store.table(1)).expect("it is stored");
    let seats = table.spec.entrants.iter().map(|entrant| &entrant.seat);
    let runtime =
        |agent: &AgentSpec| agent.runtime.as_ref().map_or(NATIVE, |own| &own.name).to_owned();
    seats.filter_map(|seat| Some((seat.label.clone(), runtime(seat.agent.as_ref()?)))).collect()
}

#[test]
fn source_is_built_as_modules_and_ready_files_enter_as_they_are() {
    if !has_clang() || !has_rust_target() {
        return;
    }
    let home = Home::new();
    home.share_builds();
    home.write("course.toml", COURSE);
    home.write("class/in-c/agent.c", wasm_only("in-c"));
    // A build beside its source is spare.
    home.write("class/in-c/agent.wasm", "an old build");
    home.write("class/in-cpp/agent.cpp", starter("plugin-api/templates/cpp/dilemma-player.cpp"));
    home.write("class/in-rust/lib.rs", starter("plugin-api/templates/rust/dilemma-player.rs"));
    home.write("class/module.wasm", c_module(STARTER, &[]));
    home.write("class/both/a.so", rogue(""));
    home.write("class/both/b.wasm", c_module(STARTER, &[]));
    home.write("class/library.so", rogue(""));
    home.write("class/broken/agent.c", wasm_only("broken") + "int oops = nowhere;");

    let played = home.run("tournament --config course.toml --class class --yes");
    assert_eq!(played.status, Some(0), "{played:?}");
    for words in ["Left out broken: it did not build", "library.so is a native library"] {
        assert!(played.stderr.contains(words), "{played:?}");
    }
    home.write("late.c", wasm_only("late"));
    home.json("enter 1 late.c --reason late");
    let mut runtimes = runtimes(&home);
    assert_eq!(runtimes.remove("library").unwrap(), "native");
    assert_eq!(
        Vec::from_iter(runtimes.keys()),
        ["both", "in-c", "in-cpp", "in-rust", "late", "module"]
    );
    assert!(runtimes.values().all(|runtime| runtime == "wasm"), "{runtimes:?}");

    home.json("build class --course course.toml --to built --yes");
    for student in ["in-c", "in-cpp", "in-rust"] {
        assert_is_module(&home, &format!("built/{student}/agent.wasm"));
    }
}

#[test]
fn a_kit_has_modules_for_opponents_and_its_project_is_built_and_checked_as_one() {
    if !has_clang() {
        return;
    }
    let teacher = Home::new();
    teacher.write("week-9.toml", COURSE);
    let secret = format!("__attribute__((used, noinline)) void {SECRET}(void) {{}}");
    teacher.write("opponent.c", wasm_only("medium") + &secret);
    let kit = teacher.json("kit week-9.toml --to week-9.zip --lang c");
    assert_eq!(kit["opponents"][0], "practice/medium.wasm:medium");

    let student = Home::new();
    let zip = fs::File::open(teacher.path("week-9.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(student.path("")).unwrap();
    let opponent = fs::read(student.path("week-9/practice/medium.wasm")).unwrap();
    assert!(!String::from_utf8_lossy(&opponent).contains(SECRET));
    // The course's file is enough.
    fs::remove_file(student.path("week-9/agon.toml")).unwrap();
    student.write("week-9/agent.c", wasm_only("mine"));
    assert!(student.json("dev week-9 --once").to_string().contains("medium"));
    assert_eq!(student.json("check week-9")["files"][0]["fit"], true);
    student.json("pack week-9 --target wasm");
    assert_eq!(
        student.json("check week-9.wasm --course week-9/course.toml")["files"][0]["fit"],
        true
    );

    let in_python = student.json("new snake --course week-9/course.toml --lang python");
    assert_eq!(in_python["library"], "agent.py");
    assert!(!student.path("snake/agon.toml").exists());
}
