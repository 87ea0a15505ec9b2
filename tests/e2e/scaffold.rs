//! `agon new`: every game and role, in each language, from an empty folder to a played match.

use agon_abi::record::{Drawing, Watch, all_of, kind};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_referee::Replay;
use agon_toolchain::scaffold::{Language, Template};
use serde_json::Value;

use crate::support::projects::{run_in, run_python_in, share_sdk, shared_target};
use crate::support::{Home, python_with, repository};
use crate::wasm_builds::starter_as_module;

/// A game, a role and a template.
type Kind<'a> = (&'a str, &'a str, Template);

/// A project's name, and the flags of `agon new` that make it, but for its language.
fn name_and_flags((game, role, template): Kind, language: &str) -> (String, String) {
    let template = template.key();
    let name = format!("{game}-{role}-{template}-{language}");
    (name, format!("--game {game} --role {role} --template {template}"))
}

/// Makes a project under `folder`. Gives its name, and what `agon new` said.
fn make(home: &Home, folder: &str, kind: Kind, language: &str) -> (String, Value) {
    let (name, flags) = name_and_flags(kind, language);
    let made = home.json(&format!("new {folder}{name} {flags} --lang {language}"));
    (name, made)
}

/// Makes a project, runs its unit test, and builds it. Its library ends among the plugins.
fn build(home: &Home, kind: Kind, language: &str) -> String {
    let (name, made) = make(home, "", kind, language);
    let (project, library) = (home.path(&name), made["library"].as_str().expect("a path"));
    let built = if language == "rust" {
        share_sdk(&project);
        run_in(&project, "cargo build --locked");
        assert!(run_in(&project, "cargo test").contains("1 passed"));
        shared_target().join(library.strip_prefix("target/").expect("it is cargo's"))
    } else {
        run_in(&project, "make");
        assert!(run_in(&project, "make --silent test").ends_with("ok\n"));
        project.join(library)
    };
    std::fs::copy(built, home.path(&format!("plugins/{name}.so"))).expect("it was built");
    name
}

/// Makes a project among the plugins and runs its tests, if Python and pytest are there.
fn in_python(home: &Home, kind: Kind) -> Option<String> {
    let python = python_with("pytest")?;
    let (name, _) = make(home, "plugins/", kind, "python");
    let project = home.path(&format!("plugins/{name}"));
    assert!(run_python_in(&project, &python, &["-m", "pytest"]).contains(" passed"));
    assert!(project.join("agon/py.typed").exists() && !project.join("agon/_host").exists());
    Some(name)
}

/// Everything that the agents showed, other than their think time.
fn shown(replay: &Replay) -> Vec<(u32, &str, Vec<Watch>, Vec<Drawing>)> {
    let notes = replay.notes.iter().map(|note| {
        let watches = all_of(kind::WATCH, &note.shown).collect();
        (note.turn, &*note.log, watches, all_of(kind::DRAW, &note.shown).collect())
    });
    notes.collect()
}

/// The templates of a role follow one strategy. So each match, in which `NEW` is the new
/// agent, must go the same way in all, which holds the C and Python types to the Rust ones, and
/// each module to its library.
fn plays_alike_in_each_language(game: &str, role: &str, matches: &[&str]) {
    template_plays_alike((game, role, Template::Basic), matches);
}

fn template_plays_alike(kind @ (game, role, template): Kind, matches: &[&str]) {
    let home = Home::new();
    let offered: Vec<_> = template.languages(game, role).into_iter().map(Language::key).collect();
    let languages = [("rust", &[][..]), ("c", &["make"]), ("cpp", &["make", "c++"])];
    let languages = languages
        .into_iter()
        .filter(|(language, tools)| offered.contains(language) && crate::support::has_tools(tools));
    let mut agents = Vec::new();
    for (language, _) in languages {
        agents.push(build(&home, kind, language));
        let (name, flags) = name_and_flags(kind, language);
        agents.extend(starter_as_module(&home, &name, language, &flags));
    }
    agents.extend(in_python(&home, kind));
    for line in matches {
        let mut replays = agents.iter().map(|agent| {
            let line = line.replace("NEW", agent);
            let played = home.json(&format!("match {game} {line} --seed 7 --replay last.agon"));
            for seat in played["seats"].as_array().expect("seats") {
                assert!(seat["fault"].is_null() && seat["warnings"][0].is_null(), "{line}: {seat}");
            }
            assert!(played["turns"].as_u64() > Some(5), "{line}: {played}");
            replay_file::open(catalog(), &home.path("last.agon")).expect("the replay opens")
        });
        let rust = replays.next().expect("Rust is always there");
        for (other, agent) in replays.zip(&agents[1..]) {
            assert!(other.tape == rust.tape, "{agent} plays `{line}` unlike the Rust agent");
            assert!(shown(&other) == shown(&rust), "{agent} shows `{line}` unlike the Rust agent");
        }
    }
}

#[test]
fn dilemma() {
    plays_alike_in_each_language("dilemma", "player", &["NEW random", "joss NEW@patience=1"]);
}

#[test]
fn tanks() {
    let matches = ["NEW NEW@power=0.5 circler --set rounds=1"];
    plays_alike_in_each_language("tanks", "driver", &matches);
}

#[test]
fn comprpg() {
    plays_alike_in_each_language("comprpg", "player", &["NEW random --set games=6"]);
}

#[test]
fn pyramid_hero() {
    let matches = [
        "NEW zombie --set treasure=true --set layout=maze --set seconds=10",
        "NEW zombie --set darkness=4 --set seconds=5",
    ];
    plays_alike_in_each_language("pyramid", "hero", &matches);
}

#[test]
fn pyramid_guardians() {
    plays_alike_in_each_language("pyramid", "guardians", &["runner NEW --set seconds=15"]);
}

#[test]
fn dungeon() {
    plays_alike_in_each_language("dungeon", "player", &["NEW brawler turtle --set games=3"]);
}

#[test]
fn state_machine_tank() {
    let matches = ["NEW NEW@range=100 circler --set rounds=2 --set turn-limit=400"];
    template_plays_alike(("tanks", "driver", Template::StateMachine), &matches);
}

#[test]
fn state_machine_guardians() {
    let matches = ["explorer NEW@patience=1 --set seconds=15 --set games=2"];
    template_plays_alike(("pyramid", "guardians", Template::StateMachine), &matches);
}

#[test]
fn dungeon_heuristic() {
    let matches =
        ["NEW brawler turtle", "NEW@growth=2.5@depth=2 brawler --set decision-seconds=60"];
    template_plays_alike(("dungeon", "player", Template::Heuristic), &matches);
}

#[test]
fn a_starter_is_fit_and_is_packed_and_kept_without_the_sdk() {
    let starters = [
        ("tanks --lang rules", "bot.rules", true),
        ("dungeon --lang c --template heuristic", "agent.c", crate::support::has_tools(&["make"])),
        (
            "pyramid --lang python --template state-machine",
            "agent.py",
            python_with("sys").is_some(),
        ),
    ];
    for (flags, source, _) in starters.into_iter().filter(|(.., can_run)| *can_run) {
        let home = Home::new();
        assert_eq!(home.json(&format!("new bot --game {flags}"))["source"], source);
        let packed = home.json("pack bot --to bot.zip")["files"].to_string();
        assert!(packed.contains(source) && !packed.contains("agon/"), "{packed}");
        home.json("check bot.zip");
        let brief = match source {
            "bot.rules" => "--against walls --set rounds=1",
            "agent.py" => "--against runner --set seconds=5 --set games=1",
            _ => "--against turtle",
        };
        home.json(&format!("dev bot --once {brief}"));
        let kept = home.json("versions bot --restore v1 --to copy")["written"].to_string();
        assert!(kept.contains(source) && !kept.contains("agon/"), "{kept}");
    }
}

#[test]
fn every_role_of_every_game_has_its_templates() {
    let home = Home::new();
    for game in catalog().built_in().iter().map(|rules| &rules.info) {
        for role in game.roles {
            for language in ["rust", "c", "cpp", "python"] {
                let (game, name) = (game.name, format!("{}/{role}-{language}", game.name));
                let made =
                    home.json(&format!("new {name} --game {game} --role {role} --lang {language}"));
                assert!(home.path(&name).join(made["source"].as_str().unwrap()).exists());
            }
        }
    }
}

/// Applies the tutorial's own text: a function to add, and then pairs of old and new code.
#[test]
fn each_of_the_tutorials_edits_turns_a_loss_into_a_win() {
    let tutorial = std::fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let blocks = tutorial.split("```rust\n").skip(1).filter_map(|rest| rest.split("\n```").next());
    let [function, old_aim, new_aim, old_power, new_power, old_test, new_test] =
        blocks.collect::<Vec<_>>()[..]
    else {
        panic!("seven blocks of Rust")
    };

    let home = Home::new();
    home.json("new hunter --game tanks");
    share_sdk(&home.path("hunter"));
    let rank_against = |rival: &str| {
        run_in(&home.path("hunter"), "cargo build");
        let library = std::fs::read(shared_target().join("debug/libhunter.so")).unwrap();
        home.write("plugins/hunter.so", library);
        home.json(&format!("match tanks hunter {rival} --seed 1"))["seats"][0]["rank"].clone()
    };
    let edit = |old: &str, new: &str| {
        let source = std::fs::read_to_string(home.path("hunter/src/lib.rs")).unwrap();
        assert_eq!(source.matches(old).count(), 1, "{old}");
        home.write("hunter/src/lib.rs", source.replace(old, new));
    };
    assert_eq!(rank_against("circler"), 2);
    edit("agon_sdk::export!", &format!("{function}\n\nagon_sdk::export!"));
    edit(old_aim, new_aim);
    assert_eq!(rank_against("circler"), 1);
    assert!(run_in(&home.path("hunter"), "cargo test").contains("1 passed"));

    assert_eq!(rank_against("chaser"), 2);
    edit(old_power, new_power);
    edit(old_test, new_test);
    assert_eq!(rank_against("chaser"), 1);
    assert!(run_in(&home.path("hunter"), "cargo test").contains("1 passed"));
}

#[test]
fn a_folder_of_any_name_gives_a_working_agent() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    home.write("class 1/Ann's $Bot/.git/HEAD", "");
    let made = home.start(["new", "class 1/Ann's $Bot", "--game=dilemma", "--lang=C"]).finish();
    assert!(made.stdout.contains("agon check ann-s-bot.so"), "{made:?}");
    run_in(&home.path("class 1/Ann's $Bot"), "make");
    home.json("--plugins . match dilemma ann-s-bot joss");
}

#[test]
fn a_bad_request_is_explained_and_writes_nothing() {
    let home = Home::new();
    let mine = home.write("taken/agent.c", "my work");
    home.run("new taken --game dilemma --lang c").assert_fails(1, &["taken", "not empty"]);
    home.run("new taken/agent.c --game dilemma").assert_fails(1, &["agent.c", "Not a directory"]);
    assert_eq!(std::fs::read_to_string(mine).unwrap(), "my work");
    assert_eq!(std::fs::read_dir(home.path("taken")).unwrap().count(), 1);

    home.run("new bot --game tank").assert_fails(1, &["unknown game", "tanks"]);
    home.run("new bot --game pyramid --role guardian").assert_fails(1, &["guardians"]);
    home.run("new bot --game tanks --lang cobol").assert_fails(2, &["unknown language"]);
    home.run("new bot --game tanks --template fsm").assert_fails(2, &["state-machine"]);
    home.run("new bot --game dungeon --lang rules").assert_fails(1, &["`heuristic` in rust, c"]);
    home.run("new bot --game tanks --lang c --template state-machine")
        .assert_fails(1, &["`state-machine` in rust, cpp, python"]);
    assert!(!home.path("bot").exists());
}
