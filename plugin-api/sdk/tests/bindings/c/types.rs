//! Turns serde-reflection's formats into C types, each with a postcard reader and writer.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToShoutySnakeCase, ToSnakeCase};
use serde_reflection::{ContainerFormat, Format, Named, VariantFormat};

use crate::schema::Schema;

/// Words that may name a field in Rust but not in C or C++.
const KEYWORDS: &str = "and auto bool case catch char class default delete double explicit export \
    float friend goto inline int kind long namespace new not operator or private protected public \
    register short signed switch template this throw union unsigned using void volatile";

/// A type in C. `CODEC_read` and `CODEC_write` move it.
#[derive(Clone)]
pub struct CType {
    /// What a declaration starts with, its space or star included.
    pub prefix: String,
    pub codec: String,
    /// Its part in the name of a list or an option.
    stem: String,
}

struct Member {
    name: String,
    of: CType,
    comment: String,
}

/// One header in the making.
pub struct Header<'a> {
    pub schema: &'a Schema,
    /// What authors read.
    pub api: String,
    /// What they need not.
    pub glue: String,
    declared: BTreeSet<String>,
}

impl<'a> Header<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self { schema, api: String::new(), glue: String::new(), declared: BTreeSet::new() }
    }

    /// The item's comment in C, or nothing.
    pub fn comment(&self, item: &str, indent: &str) -> String {
        let lines = self.schema.docs.lines(item).iter();
        lines.map(|line| format!("{indent}// {line}").trim_end().to_owned() + "\n").collect()
    }

    /// Uses another header's types where it can.
    pub fn build_on(&mut self, base: &Self) {
        self.declared.clone_from(&base.declared);
    }

    pub fn declare_traced(&mut self) {
        for name in self.schema.registry.keys() {
            self.named(name);
        }
    }

    /// Declares a type, after those it is made of, unless it is there already.
    pub fn declare(&mut self, format: &Format) -> CType {
        let (c, stem) = match format {
            Format::Bool => ("bool ", "bool"),
            Format::U8 => ("uint8_t ", "u8"),
            Format::U16 => ("uint16_t ", "u16"),
            Format::U32 => ("uint32_t ", "u32"),
            Format::U64 => ("uint64_t ", "u64"),
            Format::I8 => ("int8_t ", "i8"),
            Format::I16 => ("int16_t ", "i16"),
            Format::I32 => ("int32_t ", "i32"),
            Format::I64 => ("int64_t ", "i64"),
            Format::F32 => ("float ", "f32"),
            Format::F64 => ("double ", "f64"),
            Format::Str => ("const char *", "text"),
            Format::TypeName(name) => return self.named(name),
            Format::Option(inner) => return self.option(inner),
            Format::Seq(inner) => return self.list(inner),
            // serde-reflection takes a pair of one type for an array.
            Format::TupleArray { content, size: 2 } if **content == Format::Str => {
                return self.tuple(&[Format::Str, Format::Str]);
            }
            Format::TupleArray { content, size } => return self.array(content, *size),
            Format::Tuple(parts) => return self.tuple(parts),
            other => panic!("a message holds {other:?}, which has no form in C"),
        };
        CType { prefix: c.to_owned(), codec: format!("agon_{stem}"), stem: stem.to_owned() }
    }

    /// A type of this header, and whether it is yet to be declared.
    fn claim(&mut self, stem: String) -> (CType, bool) {
        let shared = format!("agon_{stem}");
        let is_of_numbers =
            stem.starts_with(['u', 'i', 'f']) && stem[1..].starts_with(char::is_numeric);
        let name = match is_of_numbers && self.declared.contains(&shared) {
            true => shared,
            false => format!("{}_{stem}", self.schema.name),
        };
        let is_new = self.declared.insert(name.clone());
        (CType { prefix: format!("{name} "), codec: name, stem }, is_new)
    }

    /// Options, lists and arrays are each one use of a macro in `wire.h`.
    fn generic(&mut self, kind: &str, of: &Format, suffix: &str, more: &str) -> CType {
        let item = self.declare(of);
        let (made, is_new) = self.claim(format!("{}_{suffix}", item.stem));
        if is_new {
            let (name, c, codec) = (&made.codec, item.prefix.trim_end(), item.codec);
            self.api += &format!("AGON_{kind}({name}, {c}{more})\n\n");
            self.glue += &format!("AGON_{kind}_CODEC({name}, {c}, {codec})\n\n");
        }
        made
    }

    fn option(&mut self, of: &Format) -> CType {
        self.generic("OPTION", of, "option", "")
    }

    fn list(&mut self, of: &Format) -> CType {
        self.generic("LIST", of, "list", "")
    }

    fn array(&mut self, of: &Format, size: usize) -> CType {
        self.generic("ARRAY", of, &format!("x{size}"), &format!(", {size}"))
    }

    fn tuple(&mut self, parts: &[Format]) -> CType {
        let members = self.members("", &by_position(parts));
        let stems: Vec<_> = members.iter().map(|member| member.of.stem.as_str()).collect();
        let (made, is_new) = self.claim(stems.join("_"));
        if is_new {
            self.structure(&made.codec, "", &members);
        }
        made
    }

    fn named(&mut self, rust: &str) -> CType {
        let container = self.schema.registry[rust].clone();
        if let ContainerFormat::NewTypeStruct(inner) = &container {
            return self.declare(inner);
        }
        let (made, is_new) = self.claim(rust.to_snake_case());
        let (name, comment) = (&made.codec, self.comment(rust, ""));
        match container {
            _ if !is_new => {}
            ContainerFormat::Struct(fields) => {
                let members = self.members(rust, &fields);
                self.structure(name, &comment, &members);
            }
            ContainerFormat::TupleStruct(parts) => {
                let members = self.members(rust, &by_position(&parts));
                self.structure(name, &comment, &members);
            }
            ContainerFormat::Enum(all)
                if all.values().all(|it| it.value == VariantFormat::Unit) =>
            {
                self.api += &comment;
                self.enumeration(name, name, rust, &all);
            }
            ContainerFormat::Enum(variants) => self.tagged_union(name, rust, &variants),
            other => panic!("{rust} is {other:?}, which has no form in C"),
        }
        made
    }

    fn members(&mut self, owner: &str, fields: &[Named<Format>]) -> Vec<Member> {
        let member = |field: &Named<Format>| Member {
            name: field.name.clone(),
            of: self.declare(&field.value),
            comment: self.comment(&format!("{owner}.{}", field.name), "    "),
        };
        let mut members: Vec<_> = fields.iter().map(member).collect();
        members.iter_mut().filter(|it| it.name != "kind").for_each(|it| it.name = c_name(&it.name));
        members
    }

    fn structure(&mut self, name: &str, comment: &str, members: &[Member]) {
        let each = |line: fn(&Member) -> String| members.iter().map(line).collect::<String>();
        let fields = each(|it| format!("{}    {}{};\n", it.comment, it.of.prefix, it.name));
        self.api += &format!("{comment}typedef struct {name} {{\n{fields}}} {name};\n\n");
        let [read, write] = ["read", "write"].map(|verb| {
            members.iter().map(|it| format!("    {}\n", call(verb, it))).collect::<String>()
        });
        self.codec(name, &read, &write);
    }

    fn enumeration(&mut self, name: &str, family: &str, rust: &str, variants: &Variants) {
        self.api += &format!("typedef enum {name} {{\n");
        for (number, variant) in variants {
            self.api += &self.comment(&format!("{rust}.{}", variant.name), "    ");
            self.api += &format!("    {} = {number},\n", constant(family, &variant.name));
        }
        self.api += &format!("}} {name};\n\n");
        self.glue += &format!("AGON_ENUM_CODEC({name})\n\n");
    }

    /// A `kind`, a member for each variant that holds something, and a function that makes each.
    fn tagged_union(&mut self, name: &str, rust: &str, variants: &Variants) {
        let (mut held, mut makers) = (Vec::new(), String::new());
        for variant in variants.values() {
            let (word, tag) = (variant.name.to_snake_case(), constant(name, &variant.name));
            let member = c_name(&word);
            let (of, arguments) = self.payload(name, &word, &variant.value);
            let is_whole = matches!(variant.value, VariantFormat::NewType(_));
            let list: Vec<_> = arguments.iter().map(|it| it.of.prefix.clone() + &it.name).collect();
            let list = if list.is_empty() { "void".to_owned() } else { list.join(", ") };
            makers += &format!("static inline {name} {name}_{word}({list}) {{\n");
            makers += &format!("    {name} made = AGON_ZERO;\n    made.kind = {tag};\n");
            for Member { name: argument, .. } in &arguments {
                let place = if is_whole { member.clone() } else { format!("{member}.{argument}") };
                makers += &format!("    made.{place} = {argument};\n");
            }
            makers += "    return made;\n}\n\n";
            held.extend(of.map(|of| (tag, Member { name: member, of, comment: String::new() })));
        }

        self.enumeration(&format!("{name}_kind"), name, rust, variants);
        self.api += &self.comment(rust, "");
        self.api += &format!("typedef struct {name} {{\n    {name}_kind kind;\n    union {{\n");
        self.api
            .extend(held.iter().map(|(_, it)| format!("        {}{};\n", it.of.prefix, it.name)));
        self.api += &format!("    }};\n}} {name};\n\n{makers}");

        let [read, write] = ["read", "write"].map(|verb| {
            let case = |(tag, it): &(String, Member)| {
                format!("    if (it->kind == {tag}) {}\n", call(verb, it))
            };
            let cases: String = held.iter().map(case).collect();
            format!("    {name}_kind_{verb}(wire, &it->kind);\n{cases}")
        });
        self.codec(name, &read, &write);
    }

    /// The type of what a variant holds, and the arguments that make it.
    fn payload(
        &mut self,
        name: &str,
        word: &str,
        of: &VariantFormat,
    ) -> (Option<CType>, Vec<Member>) {
        let fields = match of {
            VariantFormat::NewType(inner) => {
                let of = self.declare(inner);
                let value =
                    Member { name: "value".to_owned(), of: of.clone(), comment: String::new() };
                return (Some(of), vec![value]);
            }
            VariantFormat::Tuple(parts) => by_position(parts),
            VariantFormat::Struct(fields) => fields.clone(),
            _ => return (None, Vec::new()),
        };
        let members = self.members("", &fields);
        let (made, _) =
            self.claim(format!("{}_{word}_fields", &name[self.schema.name.len() + 1..]));
        self.structure(&made.codec, "", &members);
        (Some(made), members)
    }

    fn codec(&mut self, name: &str, read: &str, write: &str) {
        self.glue += &format!(
            "static inline void {name}_read(agon_reader *wire, {name} *it) {{\n{read}}}\n\n\
             static inline void {name}_write(agon_writer *wire, const {name} *it) {{\n{write}}}\n\n"
        );
    }

    /// The whole file.
    pub fn render(&self, file: &str, about: &str, include: &str, last: &str) -> String {
        let (guard, api, glue) = (constant("agon", file), self.api.trim_end(), &self.glue);
        format!(
            "// {about}\n// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.\n\
             #ifndef {guard}_H\n#define {guard}_H\n\n#include \"{include}\"\n\n{api}\n\n\
             // The rest moves these types to and from bytes. An agent calls none of it.\n\n\
             {glue}{last}#endif\n"
        )
    }
}

type Variants = BTreeMap<u32, Named<VariantFormat>>;

fn call(verb: &str, member: &Member) -> String {
    format!("{}_{verb}(wire, &it->{});", member.of.codec, member.name)
}

fn by_position(parts: &[Format]) -> Vec<Named<Format>> {
    assert!(parts.len() <= 4, "a longer tuple should be a struct");
    let named = ["first", "second", "third", "fourth"].iter().zip(parts);
    named.map(|(name, part)| Named { name: (*name).to_owned(), value: part.clone() }).collect()
}

pub fn constant(family: &str, name: &str) -> String {
    format!("{}_{}", family.to_uppercase(), name.to_shouty_snake_case())
}

pub fn c_name(word: &str) -> String {
    let word = word.to_snake_case();
    if KEYWORDS.split(' ').any(|keyword| keyword == word) { word + "_" } else { word }
}
