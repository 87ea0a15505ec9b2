//! A version's kept source, a project's file, and what an agent asks the rules.

use agon_base::Target;
use agon_builtin::catalog;
use agon_games::comprpg::protocol::{Character, Fighter, Order, Side};
use agon_games::dungeon::protocol::{Action, State};
use agon_games::{questions, wire};
use agon_toolchain::wasm::{PROJECT_FILE, project_file_text, target_asked_in};
use agon_workbench::versions::{Revision, Source};

use super::fuzz;
use super::mutator::Mutator;
use crate::support::Home;

fn mutated(mutator: &mut Mutator, mut bytes: Vec<u8>) -> Vec<u8> {
    mutator.postcard(&mut bytes);
    bytes
}

#[test]
fn kept_sources() {
    let files = [("Cargo.toml", "[package]\n"), ("src/lib.rs", "fn one() {}\nfn two() {}\n")];
    let files = files.map(|(name, text)| (name.to_owned(), text.into()));
    let sound = Source { main_file: "Cargo.toml".to_owned(), files: files.into() };
    let read = |bytes: &Vec<u8>| {
        let source = Source::decode(bytes).ok_or("it is damaged")?;
        for file in sound.differences(&source) {
            let shown = (file.path + &file.diff).replace(['\n', '\t'], "");
            assert!(!shown.contains(char::is_control), "{shown:?}");
        }
        Ok(())
    };
    fuzz("kept sources", 1000, |mutator| mutated(mutator, sound.encode()), read);
}

#[test]
fn names_of_versions() {
    let make = |mutator: &mut Mutator| {
        let sound = *mutator.pick(&["v3", "12", "d1", "my-bot.v30", "disk"]);
        if mutator.random.chance(0.1) { sound.to_owned() } else { mutator.text(sound) }
    };
    fuzz("names of versions", 500, make, |typed| {
        let revision: Revision = typed.parse()?;
        assert_eq!(revision.to_string().parse(), Ok(revision));
        Ok(())
    });
}

#[test]
fn questions_to_the_rules() {
    let active = vec![Character::NetworkNinja, Character::BinaryBot];
    let team = active.iter().copied().map(Fighter::new).collect();
    let side = Side { team, active: active.clone(), electricity: 40, ..Side::default() };
    let orders = vec![Order::Attack { actor: active[0], attack: 1, targets: vec![active[1]] }];
    let sound = [
        wire::encode(&("dungeon.actions", State::new(1, 4))),
        wire::encode(&("dungeon.outcomes", State::new(1, 4), Action::Attack(2))),
        wire::encode(&("comprpg.problems", &side, &active, &orders)),
        wire::encode(&("comprpg.legal_lists", &side, &active, &orders)),
        wire::encode(&("comprpg.outcomes", &side, &side, &orders)),
    ];
    let make = |mutator: &mut Mutator| {
        let request = mutator.pick(&sound).clone();
        mutated(mutator, request)
    };
    fuzz("questions", 2000, make, |request| {
        let reply = questions::reply(request, |game, question, given| {
            (catalog().latest(game).map_err(|why| why.to_string())?.answer)(question, given)
        });
        if reply[0] == 0 { Ok(()) } else { wire::decode(&reply).expect("a refusal is a sentence") }
    });
}

#[test]
fn project_files() {
    let home = Home::new();
    let make = |mutator: &mut Mutator| {
        let sound = project_file_text(*mutator.pick(&Target::ALL));
        mutator.text(&sound)
    };
    fuzz("project files", 300, make, |text| {
        home.write(PROJECT_FILE, text);
        let asked = target_asked_in(&home.path(""));
        asked.map(drop).map_err(|why| why.to_string())
    });
}
