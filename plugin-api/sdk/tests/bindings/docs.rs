//! Finds the Rust doc comments, which serde does not carry, in source that rustfmt has laid out.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Comments by item: `Type`, `CONSTANT`, `Type.field` or `Type.Variant`.
#[derive(Default)]
pub struct Docs(BTreeMap<String, Vec<String>>);

impl Docs {
    /// Reads a file, or every file under a folder.
    pub fn read(&mut self, path: &Path) {
        let Ok(entries) = fs::read_dir(path) else {
            return self.scan(&fs::read_to_string(path).expect("the source is readable"));
        };
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        // Where a private type shares a name with a message, the message's comment wins.
        paths.sort_by_key(|path| (!path.to_string_lossy().contains("protocol"), path.clone()));
        let is_source = |path: &&_| Path::is_dir(path) || path.extension() == Some("rs".as_ref());
        paths.iter().map(|path| path.as_path()).filter(is_source).for_each(|path| self.read(path));
    }

    fn scan(&mut self, source: &str) {
        let (mut comment, mut owner) = (Vec::new(), "");
        for line in source.lines() {
            let code = line.trim_start();
            if let Some(text) = code.strip_prefix("///") {
                comment.push(text.trim().replace("[`", "`").replace("`]", "`"));
                continue;
            }
            if code.starts_with("#[") {
                continue;
            }
            let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
            let mut words = words.filter(|word| !["", "pub", "super", "crate"].contains(word));
            let key = match (words.next(), words.next()) {
                (Some("struct" | "enum" | "const"), Some(name)) if code == line => {
                    owner = name;
                    name.to_owned()
                }
                (Some(member), _) if code != line => format!("{owner}.{member}"),
                _ => {
                    owner = if code.is_empty() { owner } else { "" };
                    String::new()
                }
            };
            self.0.entry(key).or_insert(std::mem::take(&mut comment));
            comment.clear();
        }
    }

    /// The lines of the item's comment, if it has one.
    pub fn lines(&self, item: &str) -> &[String] {
        self.0.get(item).map_or(&[], Vec::as_slice)
    }
}
