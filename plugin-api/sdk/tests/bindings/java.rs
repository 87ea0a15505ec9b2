//! `Messages.java`: a record for each message of tanks, the only game that Java plays.
//!
//! What an agent is told can only be read, and what it answers can only be written.

use std::collections::BTreeSet;

use agon_games::{Game, Role};
use agon_sdk::tanks::team::{self, TeamDriver};
use agon_sdk::tanks::{self, Event};
use heck::ToLowerCamelCase;
use serde_reflection::{ContainerFormat, Format, Named, VariantFormat};

use crate::schema::{Schema, Tracing};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

const OPENING: &str = "\
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
package agon.tanks;

import agon.host.Reader;
import agon.host.Writer;
import java.util.ArrayList;
import java.util.List;

/** What a tank is told, and what it answers. A value that may be missing is then null. */
public final class Messages {
";

pub fn messages() -> String {
    let mut types = Tracing::new();
    types.trace::<Event>().role::<TeamDriver>();
    let game = types.finish_game(Vec::new());
    let (_, observation, action) = &game.roles[0];

    let mut members = vec![constants(), "private Messages() { }\n".to_owned()];
    for (root, direction) in [(observation, Direction::Read), (action, Direction::Write)] {
        let mut names = BTreeSet::new();
        gather(&game.messages, root, &mut names);
        members.extend(names.iter().map(|name| declare(&game.messages, name, direction)));
    }
    let lines: Vec<String> = indent(&members.join("\n")).lines().map(wrap).collect();
    format!("{OPENING}{}\n}}\n", lines.join("\n"))
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

fn constants() -> String {
    let text = |value: &str| ("String", format!("{value:?}"));
    let whole = |value: usize| ("int", value.to_string());
    let real = |value: f64| ("double", format!("{value:?}"));
    let constants = [
        ("GAME", text(<TeamDriver as Role>::Game::info().name)),
        ("ROLE", text(TeamDriver::NAME)),
        ("PROTOCOL", whole(TeamDriver::protocol() as usize)),
        ("TANK_PARAMETER", text(team::TANK_PARAMETER)),
        ("DROID", text(team::DROID)),
        ("SENTRY", text(team::SENTRY)),
        ("LONGEST_MESSAGE", whole(team::LONGEST_MESSAGE)),
        ("MOST_MESSAGES", whole(team::MOST_MESSAGES)),
        ("MOST_BYTES_IN_A_TURN", whole(team::MOST_BYTES_IN_A_TURN)),
        ("MAX_VELOCITY", real(tanks::MAX_VELOCITY)),
        ("MAX_BODY_RATE", real(tanks::MAX_BODY_RATE)),
        ("MIN_POWER", real(tanks::MIN_POWER)),
        ("MAX_POWER", real(tanks::MAX_POWER)),
    ];
    let line = |(name, (kind, value))| format!("public static final {kind} {name} = {value};\n");
    constants.map(line).concat()
}

/// Adds the name of every type that a format holds.
fn gather(schema: &Schema, format: &Format, names: &mut BTreeSet<String>) {
    match format {
        Format::Option(inner) | Format::Seq(inner) => gather(schema, inner, names),
        Format::TypeName(name) if names.insert(name.clone()) => {
            let fields: Vec<_> = match &schema.registry[name] {
                ContainerFormat::Struct(fields) => fields.clone(),
                ContainerFormat::Enum(variants) => variants.values().flat_map(fields_of).collect(),
                other => panic!("{name} is {other:?}, which has no form in Java"),
            };
            for field in fields {
                gather(schema, &field.value, names);
            }
        }
        _ => {}
    }
}

/// A variant's one unnamed value is named after its type.
fn fields_of(variant: &Named<VariantFormat>) -> Vec<Named<Format>> {
    match &variant.value {
        VariantFormat::Unit => Vec::new(),
        VariantFormat::Struct(fields) => fields.clone(),
        VariantFormat::NewType(inner) => {
            vec![Named { name: type_name(inner), value: (**inner).clone() }]
        }
        other => panic!("{} is {other:?}, which has no form in Java", variant.name),
    }
}

fn declare(schema: &Schema, name: &str, direction: Direction) -> String {
    let declaration = match (&schema.registry[name], direction) {
        (ContainerFormat::Struct(fields), _) => {
            let method = match direction {
                Direction::Read => reader(name, fields),
                Direction::Write => writer(fields),
            };
            block(&format!("public record {name}({})", parameters(fields)), &method)
        }
        (ContainerFormat::Enum(variants), Direction::Read) => {
            let (mut records, mut cases) = (String::new(), String::new());
            for (number, variant) in variants {
                let (class, fields) = (&variant.name, fields_of(variant));
                records += &javadoc(schema, &format!("{name}.{class}"));
                records +=
                    &format!("record {class}({}) implements {name} {{ }}\n\n", parameters(&fields));
                let values: Vec<String> = fields.iter().map(|field| read(&field.value)).collect();
                cases += &format!("case {number} -> new {class}({});\n", values.join(", "));
            }
            cases += &format!("default -> throw new IllegalArgumentException(\"no {name}\");\n");
            let choice = format!("return switch (in.number()) {{\n{}}};\n", indent(&cases));
            let method = block(&format!("static {name} read(Reader in)"), &choice);
            block(&format!("public interface {name}"), &(records + &method))
        }
        (other, _) => panic!("{name} is {other:?}, which has no form in Java"),
    };
    javadoc(schema, name) + &declaration
}

fn reader(name: &str, fields: &[Named<Format>]) -> String {
    let mut body = String::new();
    for field in fields {
        let (kind, variable) = (type_name(&field.value), variable(field));
        match &field.value {
            Format::Seq(item) if **item != Format::U8 || holds_seats(field) => {
                body += &format!("{} {variable} = new ArrayList<>();\n", field_type(field));
                let add = format!("{variable}.add({});\n", read(item));
                body += &block("for (int left = in.number(); left > 0; left--)", &add);
            }
            other => body += &format!("{kind} {variable} = {};\n", read(other)),
        }
    }
    let variables: Vec<String> = fields.iter().map(variable).collect();
    body += &format!("return new {name}({});\n", variables.join(", "));
    block(&format!("public static {name} read(Reader in)"), &body)
}

fn writer(fields: &[Named<Format>]) -> String {
    let body: String = fields.iter().map(|field| write(&field.value, &variable(field))).collect();
    block("public void write(Writer out)", &body)
}

fn read(format: &Format) -> String {
    match format {
        Format::TypeName(name) => format!("{name}.read(in)"),
        Format::Option(inner) => format!("in.flag() ? {} : null", read(inner)),
        plain => format!("in.{}()", codec_method(plain)),
    }
}

fn write(format: &Format, value: &str) -> String {
    match format {
        Format::TypeName(_) => format!("{value}.write(out);\n"),
        Format::Option(inner) => {
            let rest = block(&format!("if ({value} != null)"), &write(inner, value));
            format!("out.flag({value} != null);\n{rest}")
        }
        Format::Seq(item) if **item != Format::U8 => {
            let heading = format!("for ({} item : {value})", type_name(item));
            format!("out.number({value}.size());\n{}", block(&heading, &write(item, "item")))
        }
        plain => format!("out.{}({value});\n", codec_method(plain)),
    }
}

/// The method of `Reader` and of `Writer` for a plain value.
fn codec_method(format: &Format) -> &'static str {
    match format {
        Format::Bool => "flag",
        Format::U8 => "octet",
        Format::U32 => "number",
        Format::F64 => "real",
        Format::Str => "text",
        Format::Seq(item) if **item == Format::U8 => "bytes",
        other => panic!("a message holds {other:?}, which has no form in Java"),
    }
}

/// Seats are `u8`, so the schema cannot tell a list of them from bytes.
fn holds_seats(field: &Named<Format>) -> bool {
    field.name == "team"
}

fn field_type(field: &Named<Format>) -> String {
    if holds_seats(field) { "List<Integer>".to_owned() } else { type_name(&field.value) }
}

fn type_name(format: &Format) -> String {
    match format {
        Format::Bool => "boolean".to_owned(),
        Format::U8 | Format::U32 => "int".to_owned(),
        Format::F64 => "double".to_owned(),
        Format::Str => "String".to_owned(),
        Format::TypeName(name) => name.clone(),
        Format::Option(inner) => boxed(inner),
        Format::Seq(item) if **item == Format::U8 => "byte[]".to_owned(),
        Format::Seq(item) => format!("List<{}>", boxed(item)),
        other => panic!("a message holds {other:?}, which has no form in Java"),
    }
}

fn boxed(format: &Format) -> String {
    match format {
        Format::Bool => "Boolean".to_owned(),
        Format::U8 | Format::U32 => "Integer".to_owned(),
        Format::F64 => "Double".to_owned(),
        other => type_name(other),
    }
}

fn variable(field: &Named<Format>) -> String {
    field.name.to_lower_camel_case()
}

fn parameters(fields: &[Named<Format>]) -> String {
    let parameter = |field| format!("{} {}", field_type(field), variable(field));
    fields.iter().map(parameter).collect::<Vec<_>>().join(", ")
}

fn javadoc(schema: &Schema, item: &str) -> String {
    match schema.docs.lines(item).join(" ") {
        text if text.is_empty() => format!("/** As `{}` in Rust. */\n", item.replace('.', "::")),
        text => format!("/** {text} */\n"),
    }
}

fn block(heading: &str, body: &str) -> String {
    format!("{heading} {{\n{}}}\n", indent(body))
}

fn indent(text: &str) -> String {
    let line = |line: &str| if line.is_empty() { "\n".into() } else { format!("{INDENT}{line}\n") };
    text.lines().map(line).collect()
}

/// Breaks a long comment between words, and a long statement after commas.
fn wrap(line: &str) -> String {
    let code = line.trim_start();
    let margin = &line[..line.len() - code.len()];
    let (gap, lead) = if code.starts_with("/**") { (" ", " * ") } else { (", ", "        ") };
    let (mut lines, mut current) = (Vec::new(), margin.to_owned());
    for piece in code.split_inclusive(gap) {
        if current.len() + piece.trim_end().len() > WIDTH {
            lines.push(current.trim_end().to_owned());
            current = format!("{margin}{lead}");
        }
        current += piece;
    }
    lines.push(current);
    lines.join("\n")
}
