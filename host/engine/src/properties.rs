//! Java's properties files, in which Robocode keeps its teams and battles.

use std::collections::BTreeMap;

use agon_base::text;
use java_properties::{LineContent, PropertiesIter};

/// Keys and their values. Where a key comes twice, the later value counts.
#[derive(Debug)]
pub struct Properties(BTreeMap<String, Property>);

#[derive(Debug)]
pub struct Property {
    /// From 1.
    pub line: usize,
    /// Without the spaces around it. It is never empty.
    pub value: String,
}

impl Properties {
    /// The limit on a file.
    pub const MOST_BYTES: u64 = 64 << 10;

    /// A line that cannot be read is an error only if its key begins with `needed`. The crate is
    /// stricter than Java, and refuses a Windows path in a comment or an emoji in a description.
    pub fn parse(text: &str, needed: &str) -> Result<Self, String> {
        // The crate drops a last line that ends in a backslash.
        let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        let lines: Vec<&str> = text.lines().collect();
        let mut properties = BTreeMap::new();
        for parsed in PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8) {
            match parsed.map(|parsed| (parsed.line_number(), parsed.consume_content())) {
                Ok((_, LineContent::Comment(_))) => {}
                Ok((_, LineContent::KVPair(key, value))) if value.trim().is_empty() => {
                    properties.remove(&key);
                }
                Ok((line, LineContent::KVPair(key, value))) => {
                    properties.insert(key, Property { line, value: value.trim().to_owned() });
                }
                Err(error) => {
                    let line = error.line_number().unwrap_or(1);
                    if lines.get(line - 1).is_some_and(|text| text.trim_start().starts_with(needed))
                    {
                        return Err(format!("line {line}: `\\u` needs a letter's four hex digits"));
                    }
                }
            }
        }
        Ok(Self(properties))
    }

    pub fn get(&self, key: &str) -> Option<&Property> {
        self.0.get(key)
    }

    pub fn has_key_starting_with(&self, start: &str) -> bool {
        self.0.keys().any(|key| key.starts_with(start))
    }
}

impl Property {
    /// The parts between its commas, without any that are empty.
    pub fn list(&self) -> Vec<String> {
        let items = self.value.split(',').map(|item| text::one_line(item, 300));
        items.filter(|item| !item.is_empty()).collect()
    }
}
