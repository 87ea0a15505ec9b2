//! Finds every whole example in the manual, builds it if it needs that, and plays its agents.
//!
//! A block is a whole example if:
//! - it is Rust, C or C++, and exports an agent;
//! - the line before it ends with a file's name and a colon, as in "Save it as `mine.py`:"; or
//! - it is Python that imports `agon`, or Java that imports `robocode`.
//!
//! A page's examples share a plugin folder, so that one can use another.

use agon_builtin::catalog;
use serde_json::{Value, json};

use super::pages::{self, Block, Page};
use crate::java_seats::support::java_home;
use crate::packaged_games;
use crate::support::plugins::c_plugin;
use crate::support::projects::{run_in, share_sdk, shared_target};
use crate::support::{Home, has_tools, python_with};

/// The endings of the files that Agon plays with no build of ours.
const PLAYED_AS_TEXT: [&str; 4] = ["py", "java", "rules", "team"];

/// `python_seats` plays every example of this page, and this file, which takes seconds to load.
const PAGE_PLAYED_ELSEWHERE: &str = "docs/python.md";
const FILE_PLAYED_ELSEWHERE: (&str, &str) = ("docs/python-courses.md", "library.py");

struct Example<'a> {
    /// Unique in the manual, and fit to be a crate's name.
    id: String,
    file: String,
    source: &'a str,
}

impl<'a> Example<'a> {
    fn of(page: &Page, block: &'a Block) -> Option<Self> {
        let id = format!("{}_{}", page.name, block.line).to_lowercase();
        let id = id.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let starts_a_line = |start: &str| block.text.lines().any(|line| line.starts_with(start));
        let file = match (block.language.as_str(), file_named_before(page, block)) {
            ("rust", _) if block.text.contains("export!(") => format!("{id}.rs"),
            ("c" | "cpp", _) if starts_a_line("AGON_EXPORT(") => format!("{id}.{}", block.language),
            (_, Some(name)) => name.to_owned(),
            ("python", _) if starts_a_line("from agon") || starts_a_line("import agon") => {
                format!("{id}.py")
            }
            ("java", _) if starts_a_line("import robocode") => format!("{id}.java"),
            _ => return None,
        };
        Some(Self { id, file, source: &block.text })
    }

    fn ending(&self) -> &str {
        self.file.rsplit_once('.').map_or("", |(_, ending)| ending)
    }

    /// Whether the tools that it needs are installed. Under CI it is a failure if not.
    fn can_run(&self) -> bool {
        match self.ending() {
            "py" if self.source.contains("def strategy") => python_with("numpy").is_some(),
            "py" if self.source.contains("openspiel:") => python_with("pyspiel").is_some(),
            "py" => python_with("ctypes").is_some(),
            "java" => java_home().is_some(),
            "cpp" => has_tools(&["c++"]),
            _ => true,
        }
    }

    fn install(&self, home: &Home) {
        let library = format!("plugins/{}.so", self.id);
        match self.ending() {
            "rs" => {
                let built = shared_target().join(format!("debug/examples/lib{}.so", self.id));
                home.write(&library, std::fs::read(built).expect("cargo wrote it"))
            }
            "c" | "cpp" => {
                let source = home.write(&self.file, self.source);
                home.write(&library, c_plugin(&source.to_string_lossy(), &["-lm"]))
            }
            _ => home.write(&format!("plugins/{}", self.file), self.source),
        };
    }
}

fn file_named_before<'a>(page: &'a Page, block: &Block) -> Option<&'a str> {
    // A blank line lies between them.
    let (_, line) = page.prose.iter().find(|(number, _)| number + 2 == block.line)?;
    let (_, name) = line.strip_suffix("`:")?.rsplit_once('`')?;
    let (_, ending) = name.rsplit_once('.')?;
    // A command may end in a file's name too.
    (PLAYED_AS_TEXT.contains(&ending) && !name.contains(' ')).then_some(name)
}

fn examples_of(page: &Page) -> Vec<Example<'_>> {
    page.blocks.iter().filter_map(|block| Example::of(page, block)).collect()
}

/// Builds them as the libraries of one new project, so that cargo runs once, and runs their tests.
fn build_rust(examples: &[Example]) {
    let home = Home::new();
    home.json("new manual --game dilemma");
    let project = home.path("manual");
    share_sdk(&project);
    let mut manifest = std::fs::read_to_string(project.join("Cargo.toml")).expect("it is there");
    for Example { id, file, source } in examples {
        home.write(&format!("manual/examples/{file}"), format!("#![deny(warnings)]\n{source}"));
        manifest += &format!("\n[[example]]\nname = \"{id}\"\ncrate-type = [\"cdylib\"]\n");
    }
    home.write("manual/Cargo.toml", manifest);
    run_in(&project, "cargo build --examples");
    for example in examples.iter().filter(|example| example.source.contains("#[test]")) {
        let printed = run_in(&project, &format!("cargo test --example {}", example.id));
        let tests = example.source.matches("#[test]").count();
        assert!(printed.contains(&format!("{tests} passed")), "{printed}");
    }
}

/// The seats and settings of a short match for an agent that `agon list` describes.
fn short_match(agent: &Value) -> String {
    let [name, game, role] =
        ["name", "game", "role"].map(|key| agent[key].as_str().expect("it is text"));
    let rest = match (game, role) {
        ("dilemma", _) => format!("{name} bundled:joss"),
        ("tanks", _) => format!("{name} bundled:crazy --set rounds=1 --set turn-limit=200"),
        ("pyramid", "hero") => format!("{name} bundled:zombie --set seconds=3"),
        ("pyramid", _) => format!("bundled:runner {name} --set seconds=3"),
        ("dungeon", _) => format!("{name} bundled:brawler"),
        ("comprpg", _) => format!("{name} bundled:aggressor --set games=1"),
        _ => format!("{name} {name}"),
    };
    format!("match {game} {rest} --seed 1 --set decision-seconds=60")
}

/// Plays one agent of each example, which must have no fault and no warning.
fn play_examples(page: &Page, examples: &[Example]) {
    let has_java = examples.iter().any(|example| example.ending() == "java");
    let home = if has_java { java_home().expect("`can_run` was asked") } else { Home::new() };
    for example in examples {
        example.install(&home);
    }
    let is_played = |game| examples.iter().any(|example| example.source.contains(game));
    if is_played("\"connect-four\"") {
        home.write("plugins/connect_four.py", packaged_games::CONNECT_FOUR);
    }
    if is_played("\"othello\"") {
        home.write("plugins/othello.so", packaged_games::library("othello"));
    }
    let listed = home.json("list");
    assert_eq!(listed["rejected"], json!([]), "{}", page.name);

    let mut agents = listed["agents"].as_array().expect("it is a list").clone();
    agents.retain(|agent| agent["source"] != "bundled");
    agents.dedup_by(|one, other| one["source"] == other["source"]);
    assert!(!agents.is_empty(), "the examples of {} have no agent", page.name);
    for agent in &agents {
        let line = short_match(agent);
        for seat in home.json(&line)["seats"].as_array().expect("it is a list") {
            let is_sound = seat["fault"].is_null() && seat["warnings"] == json!([]);
            assert!(is_sound, "{}: agon {line}\n{seat}", page.name);
        }
    }
}

#[test]
fn every_whole_example_plays() {
    let pages = pages::all();
    let all = pages.iter().flat_map(examples_of);
    let in_rust: Vec<Example> = all.filter(|example| example.ending() == "rs").collect();
    build_rust(&in_rust);
    for page in pages.iter().filter(|page| page.name != PAGE_PLAYED_ELSEWHERE) {
        let mut examples = examples_of(page);
        examples
            .retain(|example| (page.name.as_str(), example.file.as_str()) != FILE_PLAYED_ELSEWHERE);
        if !examples.is_empty() && examples.iter().all(Example::can_run) {
            play_examples(page, &examples);
        }
    }
}

#[test]
fn each_games_page_opens_with_a_picture_and_a_whole_agent() {
    let built_in = catalog().built_in().iter().map(|rules| rules.info.name);
    for game in built_in.chain(["connect-four", "othello"]) {
        let page = Page::read(&format!("docs/{game}.md"));
        let has_picture = page.prose.iter().take(3).any(|(_, line)| line.starts_with("!["));
        assert!(has_picture, "{} does not open with a picture", page.name);
        let opening = page.blocks.first().and_then(|block| Example::of(&page, block));
        assert!(opening.is_some(), "the first block of {} is no whole example", page.name);
    }
}
