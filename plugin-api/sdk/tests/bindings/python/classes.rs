//! The dataclasses and enums that stand for the Rust messages.

use agon_games::{Field, GameInfo, Kind};
use heck::ToShoutySnakeCase;
use serde_reflection::{ContainerFormat, Format, Named};

use super::layout::{docstring, indent, tuple};
use super::names::{self, Variants};
use crate::schema::Schema;

/// These cannot be changed, so they can be keys of a dict or members of a set.
const FROZEN: [&str; 6] = [
    "tanks.Point",
    "pyramid.Point",
    "pyramid.Cell",
    "dungeon.Action",
    "dungeon.Outcome",
    "dungeon.Stats",
];

/// Every field of these has a default, as in Rust.
const DEFAULTED: [&str; 12] = [
    "tanks.Colors",
    "tanks.Commands",
    "tanks.Message",
    "tanks.Observation",
    "tanks.Point",
    "tanks.Scan",
    "tanks.Status",
    "tanks.TeamCommands",
    "tanks.TeamObservation",
    "pyramid.Point",
    "comprpg.Loadout",
    "comprpg.Side",
];

pub fn is_defaulted(schema: &Schema, name: &str) -> bool {
    DEFAULTED.contains(&format!("{}.{name}", schema.name).as_str())
}

/// A type's own class. That of an enum with data is the base of its [`variants`].
pub fn class(schema: &Schema, name: &str) -> String {
    let about = docstring(&names::comment(schema, name));
    match &schema.registry[name] {
        ContainerFormat::Struct(fields) => {
            let heading = format!("{}\nclass {name}", decorator(schema, name));
            declare(&heading, &about, &members(schema, name, fields))
        }
        ContainerFormat::Enum(variants) if names::is_plain(variants) => {
            let mut members = String::new();
            for (number, variant) in variants {
                members += &format!("{} = {number}\n", variant.name.to_shouty_snake_case());
                members += &docstring(&names::comment(schema, &format!("{name}.{}", variant.name)));
            }
            declare(&format!("class {name}(Enum)"), &about, &members)
        }
        ContainerFormat::Enum(variants) => {
            let mut comment = names::comment(schema, name);
            comment.push(format!("One of {}.", choices(name, variants).join(", ")));
            declare(&format!("class {name}"), &docstring(&comment), "")
        }
        other => panic!("{name} is {other:?}, which has no form in Python"),
    }
}

/// The subclasses of an enum with data.
pub fn variants(schema: &Schema, owner: &str) -> Vec<String> {
    let mut classes = Vec::new();
    if let ContainerFormat::Enum(variants) = &schema.registry[owner]
        && !names::is_plain(variants)
    {
        for variant in variants.values() {
            let (key, name) = (format!("{owner}.{}", variant.name), &variant.name);
            let class = names::variant_class(owner, name);
            let heading = format!("{}\nclass {class}({owner})", decorator(schema, owner));
            let members = members(schema, &key, &names::variant_fields(owner, variant));
            classes.push(declare(&heading, &docstring(&names::comment(schema, &key)), &members));
        }
    }
    classes
}

fn choices(owner: &str, variants: &Variants) -> Vec<String> {
    variants.values().map(|variant| names::variant_class(owner, &variant.name)).collect()
}

/// Settings travel as text under their keys, so they come from the game's fields.
pub fn settings(game: &GameInfo) -> String {
    let mut members = String::new();
    let told = game.settings.iter().filter(|field| field.is_told_to_agents());
    for Field { key, help, default, kind, .. } in told {
        let number = |text: &str| format!("{:?}", text.parse::<f64>().expect("it is a number"));
        let declaration = match kind {
            Kind::File(_) => continue,
            Kind::Flag => format!("bool = {}", if default == "true" { "True" } else { "False" }),
            Kind::Integer(_) => format!("int = {default}"),
            Kind::Number(_) => format!("float = {}", number(default)),
            Kind::Text | Kind::Choice(_) => format!("str = {default:?}"),
            Kind::Numbers(..) => {
                let numbers: Vec<String> = default.split(',').map(number).collect();
                format!("tuple[float, ...] = {}", tuple(&numbers))
            }
        };
        members += &format!("{}: {declaration}\n", names::field(key));
        members += &docstring(&[format!("{help}.")]);
    }
    declare("@dataclass\nclass Settings", &docstring(&["The match's settings.".into()]), &members)
}

fn decorator(schema: &Schema, name: &str) -> &'static str {
    let is_frozen = FROZEN.contains(&format!("{}.{name}", schema.name).as_str());
    if is_frozen { "@dataclass(frozen=True)" } else { "@dataclass" }
}

fn declare(heading: &str, about: &str, members: &str) -> String {
    let body = match (about, members) {
        ("", "") => "pass".to_owned(),
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{about}\n{members}"),
    };
    format!("{heading}:\n{}", indent(&body))
}

fn members(schema: &Schema, owner: &str, fields: &[Named<Format>]) -> String {
    let mut members = String::new();
    for (index, Named { name, value }) in fields.iter().enumerate() {
        members += &format!("{}: {}", names::field(name), names::annotation(value));
        let only_options_follow =
            fields[index..].iter().all(|later| matches!(later.value, Format::Option(_)));
        if only_options_follow || is_defaulted(schema, owner) {
            members += &format!(" = {}", default(value));
        }
        members += "\n";
        members += &docstring(&names::comment(schema, &format!("{owner}.{name}")));
    }
    members
}

fn default(format: &Format) -> String {
    match format {
        Format::Option(_) => "None".to_owned(),
        Format::Bool => "False".to_owned(),
        Format::F32 | Format::F64 => "0.0".to_owned(),
        _ if names::is_bytes(format) => "b\"\"".to_owned(),
        Format::Seq(_) => "field(default_factory=list)".to_owned(),
        // The class may be declared further down.
        Format::TypeName(name) => format!("field(default_factory=lambda: {name}())"),
        _ => "0".to_owned(),
    }
}
