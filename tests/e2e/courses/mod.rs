//! The students' side of a class: from the teacher's kit to the zip that is handed in.

mod following;
mod hand_in;
mod kit;
mod python;
mod window;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::support::{Home, repository};

const COURSE: &str = r#"
# The answer is tit-for-tat.
name = "Week 9"
game = "dilemma"
class = true
seed = "123456789123456789123456789"
house = ["hidden-gem"]
practice = ["joss", "opponents/medium.c@patience=2"]

[settings]
games = 1
rounds = 7
spread = 0
decision-seconds = 0.25
"#;
const PRIVATE_COMMENT: &str = "only_the_teacher_knows";

/// The C starter under another name, with a line more at the start of each decision.
fn agent_source(name: &str, line: &str) -> String {
    let starter = fs::read_to_string(repository("plugin-api/templates/c/dilemma-player.c"));
    let first_line = "memory *bot = self;";
    let source = starter.expect("the starter is there").replace("my-agent", name);
    format!("#include <stdio.h>\n{}", source.replace(first_line, &format!("{first_line} {line}")))
}

/// A teacher's home, with `week-9.toml` and its opponent's source.
fn teacher() -> Home {
    let home = Home::new();
    home.write("week-9.toml", COURSE);
    home.write("opponents/medium.c", agent_source("medium", &format!("// {PRIVATE_COMMENT}")));
    home
}

/// Another home, with the teacher's kit unpacked in it as `week-9`.
fn student_of(teacher: &Home, kit_flags: &str) -> Home {
    teacher.json(&format!("kit week-9.toml --to week-9.zip {kit_flags}"));
    let home = Home::new();
    for (name, contents) in unzip(&teacher.path("week-9.zip")) {
        home.write(&name, contents);
    }
    home
}

fn unzip(path: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(File::open(path).expect("a file")).expect("a zip");
    let count = zip.len();
    let read = |index| {
        let (mut entry, mut contents) = (zip.by_index(index).expect("an entry"), Vec::new());
        entry.read_to_end(&mut contents).expect("it unpacks");
        (entry.name().to_owned(), contents)
    };
    (0..count).map(read).collect()
}

fn holds(files: &BTreeMap<String, Vec<u8>>, words: &str) -> bool {
    files.values().any(|contents| String::from_utf8_lossy(contents).contains(words))
}
