//! The generated parts of `plugin-api/python/agon`.
//!
//! Each `_codec.py` is generated whole. In `messages.py`, only what lies between `BEGIN GENERATED`
//! and `END GENERATED` is, so that a class can go on with methods that are written by hand. A region
//! is named after a type, or is one of `constants`, `data` and `the rest`.

mod classes;
mod codec;
mod layout;
mod names;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use agon_sdk::{Color, comprpg};

use self::layout::{bracketed, docstring, tuple};
use crate::games::{COLORS, record_kinds};
use crate::schema::{GameSchema, Schema, plugin_api};

const BEGIN: &str = "# BEGIN GENERATED ";
const END: &str = "# END GENERATED\n";

/// Each file's path and text.
pub fn modules(records: &Schema, games: &[GameSchema]) -> Vec<(PathBuf, String)> {
    let mut modules = Vec::from(package("_abi", records, &record_kinds(), None));
    for game in games {
        let settings = classes::settings(&game.info);
        modules.extend(package(game.info.name, &game.messages, &game.constants, Some(settings)));

        modules.push(fill(&format!("{}/_roles.py", game.info.name), |region| {
            let protocol =
                if region == "latest" { game.info.protocol } else { game.first_protocol };
            layout::indent(&format!("_game = {:?}\n_protocol = {protocol}\n{END}", game.info.name))
        }));
    }
    let mut colors = String::new();
    for (name, Color([red, green, blue, opacity])) in COLORS {
        colors += &format!("{name} = Color({red}, {green}, {blue}, {opacity})\n");
    }
    modules.push(fill("_drawing.py", |_| format!("{colors}{END}")));
    modules
}

fn package(
    folder: &str,
    schema: &Schema,
    constants: &[(&str, String)],
    settings: Option<String>,
) -> [(PathBuf, String); 2] {
    let names = schema.registry.keys();
    let mut unplaced: BTreeMap<&str, String> =
        names.clone().map(|name| (name.as_str(), classes::class(schema, name))).collect();
    unplaced.extend(settings.map(|class| ("Settings", class)));

    let messages = fill(&format!("{folder}/messages.py"), |region| match region {
        "constants" => {
            let declare = |(name, value): &(&str, String)| {
                format!("{name} = {value}\n{}", docstring(&names::comment(schema, name)))
            };
            constants.iter().map(declare).collect::<String>() + END
        }
        "data" => comprpg_data() + END,
        "the rest" => {
            let mut classes: Vec<String> = std::mem::take(&mut unplaced).into_values().collect();
            classes.extend(names.clone().flat_map(|name| classes::variants(schema, name)));
            format!("{}\n\n{END}", classes.join("\n\n"))
        }
        name => {
            let class = unplaced.remove(name);
            let class = class.unwrap_or_else(|| panic!("{folder} has no type {name} to place"));
            let is_bare = class.ends_with("\"\"\"\n") && class.matches("\"\"\"").count() == 2;
            let is_base = is_bare && class.starts_with(&format!("class {name}:"));
            format!("{class}{}    {END}", if is_base { "\n" } else { "" })
        }
    });
    assert!(unplaced.is_empty(), "{folder}/messages.py needs a region for `the rest`");
    [messages, (path_of(&format!("{folder}/_codec.py")), codec::module(schema))]
}

fn path_of(file: &str) -> PathBuf {
    plugin_api().join("python/agon").join(file)
}

/// A committed file with each region made afresh, its last line included.
fn fill(file: &str, mut generate: impl FnMut(&str) -> String) -> (PathBuf, String) {
    let committed = fs::read_to_string(path_of(file)).expect("the module is readable");
    let (mut fresh, mut rest) = (String::new(), committed.as_str());
    while let Some((before, opened)) = rest.split_once(BEGIN) {
        let (region, inside) = opened.split_once('\n').expect("a region has a name");
        fresh += &format!("{before}{BEGIN}{region}\n{}", generate(region));
        (_, rest) = inside.split_once(END).expect("a region has an end");
    }
    assert!(!fresh.is_empty(), "{file} has no generated region");
    (path_of(file), fresh + rest)
}

fn comprpg_data() -> String {
    let profiles: Vec<String> = comprpg::Character::ALL.iter().copied().map(profile).collect();
    let wares: Vec<String> = comprpg::Item::ALL.iter().copied().map(ware).collect();
    format!("_PROFILES = {}\n_WARES = {}\n", tuple(&profiles), tuple(&wares))
}

fn profile(character: comprpg::Character) -> String {
    let (mut attacks, mut defences) = (Vec::new(), Vec::new());
    for comprpg::Attack { name, damage, most_targets, cost, can_backfire, .. } in
        character.attacks()
    {
        let risk = if *can_backfire { "True" } else { "False" };
        attacks.push(format!("AttackMove({name:?}, {damage}, {most_targets}, {cost}, {risk})"));
    }
    for comprpg::Defence { name, protection, cost, .. } in character.defences() {
        defences.push(format!("DefenceMove({name:?}, {protection}, {cost})"));
    }
    let (title, health) = (format!("{:?}", character.name()), character.starting_health());
    bracketed("_Profile(", &[title, health.to_string(), tuple(&attacks), tuple(&defences)], ")")
}

fn ware(item: comprpg::Item) -> String {
    let benefit = match item.benefit() {
        comprpg::Benefit::Health(amount) => format!("health={amount}"),
        comprpg::Benefit::Electricity(amount) => format!("electricity={amount}"),
        comprpg::Benefit::Boost(boost) => {
            format!("boost=Effect({}, {})", boost.amount, boost.turns)
        }
        comprpg::Benefit::Guard(guard) => {
            format!("guard=Effect({}, {})", guard.amount, guard.turns)
        }
    };
    format!("_Ware({:?}, {}, Benefit({benefit}))", item.name(), item.price())
}
