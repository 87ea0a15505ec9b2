//! What the Rust types, variants and fields are called in Python.

use std::collections::BTreeMap;

use heck::{ToShoutySnakeCase, ToSnakeCase};
use serde_reflection::{ContainerFormat, Format, Named, VariantFormat};

use crate::schema::Schema;

/// A name for the one value of each variant that Rust leaves unnamed.
const PAYLOADS: [(&str, &str); 7] = [
    ("ParamKind.Choice", "words"),
    ("Event.Scanned", "scan"),
    ("Action.Setup", "loadout"),
    ("Action.Turn", "orders"),
    ("Action.Attack", "target"),
    ("Outcome.Won", "damage"),
    ("Outcome.Lost", "damage"),
];

pub type Variants = BTreeMap<u32, Named<VariantFormat>>;

/// An enum whose variants hold nothing becomes an `Enum`. Any other is a class for each variant.
pub fn is_plain(variants: &Variants) -> bool {
    variants.values().all(|variant| variant.value == VariantFormat::Unit)
}

pub fn is_plain_enum(schema: &Schema, name: &str) -> bool {
    matches!(&schema.registry[name], ContainerFormat::Enum(variants) if is_plain(variants))
}

pub fn variant_class(owner: &str, variant: &str) -> String {
    // A shape may be `Text` too.
    if owner == "ParamKind" { format!("{variant}Kind") } else { variant.to_owned() }
}

pub fn variant_fields(owner: &str, variant: &Named<VariantFormat>) -> Vec<Named<Format>> {
    let key = format!("{owner}.{}", variant.name);
    match &variant.value {
        VariantFormat::Unit => Vec::new(),
        VariantFormat::Struct(fields) => fields.clone(),
        VariantFormat::NewType(inner) => {
            let payload = PAYLOADS.iter().find(|(variant, _)| *variant == key);
            let (_, name) = payload.unwrap_or_else(|| panic!("PAYLOADS has no name for {key}"));
            vec![Named { name: (*name).to_owned(), value: (**inner).clone() }]
        }
        other => panic!("{key} is {other:?}, which has no form in Python"),
    }
}

pub fn field(name: &str) -> String {
    if name == "from" { "from_".to_owned() } else { name.to_snake_case() }
}

/// The parts of a tuple or a short array.
pub fn parts(format: &Format) -> Vec<Format> {
    match format {
        Format::Tuple(parts) => parts.clone(),
        Format::TupleArray { content, size } => vec![(**content).clone(); *size],
        other => panic!("a message holds {other:?}, which has no form in Python"),
    }
}

/// A list of bytes, or an array of them that is too long to be a colour.
pub fn is_bytes(format: &Format) -> bool {
    match format {
        Format::Seq(item) => **item == Format::U8,
        Format::TupleArray { content, size } => **content == Format::U8 && *size > 4,
        _ => false,
    }
}

pub fn annotation(format: &Format) -> String {
    match format {
        _ if is_bytes(format) => "bytes".to_owned(),
        Format::Bool => "bool".to_owned(),
        Format::U8 | Format::U32 | Format::I32 | Format::I64 => "int".to_owned(),
        Format::F32 | Format::F64 => "float".to_owned(),
        Format::Str => "str".to_owned(),
        Format::TypeName(name) => name.clone(),
        Format::Option(inner) => format!("{} | None", annotation(inner)),
        Format::Seq(item) => format!("list[{}]", annotation(item)),
        _ => {
            let parts: Vec<String> = parts(format).iter().map(annotation).collect();
            format!("tuple[{}]", parts.join(", "))
        }
    }
}

/// A comment, with the variants and members that it names spelt as in Python.
pub fn comment(schema: &Schema, item: &str) -> Vec<String> {
    let mut lines = schema.docs.lines(item).to_vec();
    for line in &mut lines {
        for (owner, container) in &schema.registry {
            let ContainerFormat::Enum(variants) = container else { continue };
            for Named { name, .. } in variants.values() {
                let python = if is_plain(variants) {
                    format!("{owner}.{}", name.to_shouty_snake_case())
                } else {
                    variant_class(owner, name)
                };
                *line = line.replace(&format!("{owner}::{name}"), &python);
            }
        }
        *line = line.replace("::", ".");
    }
    lines
}
