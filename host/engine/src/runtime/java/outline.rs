//! What a source or a class declares and mentions, which says what must be packed with it.

use std::collections::BTreeSet;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Outline {
    /// As a path, such as `ab/movement`. It is empty for none.
    pub package: String,
    /// A source's outermost types, or a class's own name.
    pub types: Vec<String>,
    /// Every name that may be another file's type.
    pub words: BTreeSet<String>,
    /// Every package that such a type may be in, apart from its own.
    pub packages: BTreeSet<String>,
    /// Its short strings, which may name data files.
    pub strings: BTreeSet<String>,
    /// Whether it extends or implements anything, as every robot does.
    pub may_be_agent: bool,
}

impl Outline {
    /// The path in a jar of a file in its package.
    pub fn path_of(&self, name: &str) -> String {
        if self.package.is_empty() { name.to_owned() } else { format!("{}/{name}", self.package) }
    }

    pub fn note_string(&mut self, string: &str) {
        if string.len() <= 200 && string.contains('.') {
            self.strings.insert(string.to_owned());
        }
    }
}
