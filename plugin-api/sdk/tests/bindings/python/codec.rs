//! A postcard reader and writer for each type. They are straight-line code, with no table to walk,
//! since they run in every turn.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use serde_reflection::{ContainerFormat, Format, Named};

use super::classes;
use super::layout::{bracketed, indent, tuple};
use super::names::{self, Variants};
use crate::schema::Schema;

const OPENING: &str = r#""""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m
"#;

pub fn module(schema: &Schema) -> String {
    let (mut tables, mut functions) = (String::new(), String::new());
    for (name, container) in &schema.registry {
        let (read, write) = match container {
            ContainerFormat::Struct(fields) => {
                (read_fields(schema, name, fields), write_struct(schema, name, fields))
            }
            ContainerFormat::Enum(variants) if names::is_plain(variants) => {
                assert!(variants.len() < 128, "a variant's number is read as one byte");
                tables += &format!("\n{} = tuple(m.{name})", table(name));
                let read = format!("return {}[data[at]], at + 1", table(name));
                (read, require(name) + "out.append(value._value_)")
            }
            ContainerFormat::Enum(variants) => {
                (read_variants(schema, name, variants), write_variants(name, variants))
            }
            other => panic!("{name} is {other:?}, which has no form in Python"),
        };
        let stem = name.to_snake_case();
        functions += &format!(
            "\n\ndef read_{stem}(data: bytes, at: int) -> tuple[m.{name}, int]:\n{}\
             \n\ndef write_{stem}(out: bytearray, value: object, what: str) -> None:\n{}",
            indent(&read),
            indent(&write),
        );
    }
    let end_of_tables = if tables.is_empty() { "" } else { "\n" };
    format!("{OPENING}{tables}{end_of_tables}{functions}")
}

fn table(name: &str) -> String {
    format!("_EACH_{}", name.to_shouty_snake_case())
}

/// The name by which `_wire.py` reads and writes a simple value.
fn simple(format: &Format) -> Option<&'static str> {
    Some(match format {
        Format::Bool => "bool",
        Format::U8 => "u8",
        Format::U32 => "u32",
        Format::I32 => "i32",
        Format::I64 => "i64",
        Format::F32 => "f32",
        Format::F64 => "f64",
        Format::Str => "text",
        _ if names::is_bytes(format) && matches!(format, Format::Seq(_)) => "bytes",
        _ => return None,
    })
}

fn read_variants(schema: &Schema, owner: &str, variants: &Variants) -> String {
    let mut code = "tag = data[at]\nat += 1\n".to_owned();
    for (number, variant) in variants {
        let class = names::variant_class(owner, &variant.name);
        let read = read_fields(schema, &class, &names::variant_fields(owner, variant));
        code += &format!("if tag == {number}:\n{}", indent(&read));
    }
    code + &format!("raise ValueError(f\"no {owner} has the number {{tag}}\")")
}

fn read_fields(schema: &Schema, class: &str, fields: &[Named<Format>]) -> String {
    let (mut code, mut locals) = (String::new(), Vec::new());
    for Named { name, value } in fields {
        // This keeps a field apart from `at`, and from another variant's of the same name.
        let local = if schema.registry.contains_key(class) {
            format!("its_{name}")
        } else {
            format!("{}_{name}", class.to_snake_case())
        };
        code += &read(schema, value, &local);
        locals.push(local);
    }
    code + &bracketed(&format!("return m.{class}("), &locals, "), at")
}

/// Statements that read a value into the variable `into`, and move `at` past it.
fn read(schema: &Schema, format: &Format, into: &str) -> String {
    match (format, simple(format)) {
        (Format::Bool, _) => format!("{into} = data[at] != 0\nat += 1\n"),
        (Format::U8, _) => format!("{into} = data[at]\nat += 1\n"),
        (Format::U32, _) => format!(
            "{into} = data[at]\nat += 1\n\
             if {into} > 127:\n    {into}, at = wire.read_u32(data, at - 1)\n"
        ),
        (Format::F64, _) => format!("({into},) = wire.unpack_f64(data, at)\nat += 8\n"),
        (_, Some(kind)) => format!("{into}, at = wire.read_{kind}(data, at)\n"),
        (Format::TypeName(name), _) if names::is_plain_enum(schema, name) => {
            format!("{into} = {}[data[at]]\nat += 1\n", table(name))
        }
        (Format::TypeName(name), _) => {
            format!("{into}, at = read_{}(data, at)\n", name.to_snake_case())
        }
        (Format::Option(inner), _) => {
            format!(
                "{into} = None\nat += 1\nif data[at - 1]:\n{}",
                indent(&read(schema, inner, into))
            )
        }
        (Format::Seq(item), _) => {
            let each = format!("{into}_item");
            let body = read(schema, item, &each) + &format!("{into}.append({each})");
            let opening = format!("{into} = []\nlength, at = wire.read_u32(data, at)\n");
            format!("{opening}for _ in range(length):\n{}", indent(&body))
        }
        (Format::TupleArray { size, .. }, _) if names::is_bytes(format) => {
            format!("{into} = data[at : at + {size}]\nat += {size}\n")
        }
        _ => {
            let (mut code, mut locals) = (String::new(), Vec::new());
            for (index, part) in names::parts(format).iter().enumerate() {
                let local = format!("{into}_{index}");
                code += &read(schema, part, &local);
                locals.push(local);
            }
            code + &format!("{into} = {}\n", tuple(&locals))
        }
    }
}

fn require(class: &str) -> String {
    format!("if not isinstance(value, m.{class}):\n    raise wire.wrong(what, m.{class}, value)\n")
}

fn write_struct(schema: &Schema, name: &str, fields: &[Named<Format>]) -> String {
    let mut code = require(name);
    // With every field optional, a misspelt one would go unnoticed.
    if classes::is_defaulted(schema, name) {
        code += &format!("if len(vars(value)) > {}:\n    raise wire.stray(value)\n", fields.len());
    }
    code + &write_fields(name, fields)
}

fn write_variants(owner: &str, variants: &Variants) -> String {
    let mut code = String::new();
    for (number, variant) in variants {
        let class = names::variant_class(owner, &variant.name);
        let fields = write_fields(&class, &names::variant_fields(owner, variant));
        let keyword = if *number == 0 { "if" } else { "elif" };
        code += &format!("{keyword} isinstance(value, m.{class}):\n");
        code += &indent(&format!("out.append({number})\n{fields}"));
    }
    code + &format!("else:\n    raise wire.wrong(what, m.{owner}, value)")
}

fn write_fields(class: &str, fields: &[Named<Format>]) -> String {
    let mut code = String::new();
    for Named { name, value } in fields {
        let name = names::field(name);
        code += &write(value, &format!("value.{name}"), &format!("{class}.{name}"));
    }
    code
}

/// Statements that write the expression `value`. An error calls it `what`.
fn write(format: &Format, value: &str, what: &str) -> String {
    let local = value.trim_start_matches("value.");
    match (format, simple(format)) {
        (_, Some(kind)) => format!("wire.write_{kind}(out, {value}, {what:?})\n"),
        (Format::TypeName(name), _) => {
            format!("write_{}(out, {value}, {what:?})\n", name.to_snake_case())
        }
        (Format::Option(inner), _) => format!(
            "out.append({value} is not None)\nif {value} is not None:\n{}",
            indent(&write(inner, value, what))
        ),
        (Format::Seq(item), _) => {
            let each = format!("{local}_item");
            let body = write(item, &each, &format!("{what}[...]"));
            format!("for {each} in wire.begin_list(out, {value}, {what:?}):\n{}", indent(&body))
        }
        _ if names::is_bytes(format) => format!("out += {value}\n"),
        _ => {
            let (parts, all) = (names::parts(format), format!("{local}_parts"));
            let mut code = format!("{all} = wire.parts({value}, {}, {what:?})\n", parts.len());
            for (index, part) in parts.iter().enumerate() {
                code += &write(part, &format!("{all}[{index}]"), &format!("{what}[{index}]"));
            }
            code
        }
    }
}
