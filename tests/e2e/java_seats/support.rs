//! Java sources for the tests, and a home in which Agon's own Java is compiled already.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::Value;

use crate::support::{Home, skip_without};

pub const SHORT: &str = "--seed 1 --set rounds=1 --set turn-limit=20";

/// `None` if there is no JDK or no Robocode. Under CI that is a failure.
pub fn java_home() -> Option<Home> {
    static COMPILED: OnceLock<Option<BTreeMap<PathBuf, Vec<u8>>>> = OnceLock::new();
    let compiled = COMPILED.get_or_init(|| {
        let home = Home::new();
        home.write("First.java", robot("", "First", ""));
        let tried = home.run(&format!("match tanks First.java walls {SHORT}"));
        if tried.stderr.contains("it needs ") {
            return None;
        }
        assert_eq!(tried.status, Some(0), "{tried:?}");
        let files = std::fs::read_dir(home.path("compiled")).expect("there is a cache").flatten();
        let read = |path: PathBuf| std::fs::read(path).expect("it can be read");
        Some(files.map(|file| (file.file_name().into(), read(file.path()))).collect())
    });
    let Some(compiled) = compiled else {
        skip_without("A JDK with Robocode");
        return None;
    };
    let home = Home::new();
    for (name, bytes) in compiled {
        home.write(&Path::new("compiled").join(name).to_string_lossy(), bytes);
    }
    Some(home)
}

/// A robot that runs these statements as each round starts, after this line at the top of its file.
pub fn robot(top: &str, name: &str, statements: &str) -> String {
    format!(
        "{top}\npublic class {name} extends robocode.AdvancedRobot {{\n    public void run() {{\n\
         {statements}\n    }}\n}}\n"
    )
}

/// Plays an agent against a sitting duck, and gives the result with the first seat's log.
#[track_caller]
pub fn play(home: &Home, agent: &str, options: &str) -> (Value, String) {
    let played =
        home.json(&format!("match tanks {agent} sitting-duck {options} --replay last.agon"));
    let replay = agon_engine::replay_file::open(agon_builtin::catalog(), &home.path("last.agon"));
    let lines: Vec<_> =
        replay.expect("it is saved").log_of(0).map(|(_, line)| line.to_string()).collect();
    (played, lines.join("\n"))
}

/// The first seat's log, where it has no fault and no warning.
#[track_caller]
pub fn log_of_sound(home: &Home, agent: &str, options: &str) -> String {
    let (played, log) = play(home, agent, options);
    let seat = &played["seats"][0];
    assert!(seat["fault"].is_null() && seat["warnings"][0].is_null(), "{seat}\n{log}");
    log
}
