//! Reads the manual's pages, and parts their prose from their blocks of code.

use std::path::PathBuf;

use crate::support::repository;

pub struct Page {
    /// Its path within the repository.
    pub name: String,
    /// The lines outside the blocks, each with its number.
    pub prose: Vec<(usize, String)>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// The line of its opening fence.
    pub line: usize,
    pub language: String,
    pub text: String,
}

/// The README, the architecture, and all of `docs`.
pub fn all() -> Vec<Page> {
    let mut names = vec!["README.md".to_owned(), "ARCHITECTURE.md".to_owned()];
    for entry in std::fs::read_dir(repository("docs")).expect("the manual is there") {
        let file = entry.expect("it can be listed").file_name();
        names.push(format!("docs/{}", file.to_string_lossy()));
    }
    names.retain(|name| name.ends_with(".md"));
    names.sort();
    names.iter().map(|name| Page::read(name)).collect()
}

impl Page {
    pub fn read(name: &str) -> Self {
        let text = std::fs::read_to_string(repository(name));
        let text = text.unwrap_or_else(|why| panic!("{name}: {why}"));
        let mut page = Self { name: name.to_owned(), prose: Vec::new(), blocks: Vec::new() };
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let Some((indent, language)) = fence(line) else {
                page.prose.push((number, line.to_owned()));
                continue;
            };
            let mut code = String::new();
            for (_, line) in lines.by_ref().take_while(|(_, line)| fence(line).is_none()) {
                code.push_str(line.strip_prefix(indent).unwrap_or(line));
                code.push('\n');
            }
            page.blocks.push(Block { line: number, language: language.to_owned(), text: code });
        }
        page
    }

    /// The folder that its links start from.
    pub fn folder(&self) -> PathBuf {
        let mut folder = PathBuf::from(&self.name);
        folder.pop();
        folder
    }
}

/// The indentation of a line that opens or closes a block, and the language that it names.
fn fence(line: &str) -> Option<(&str, &str)> {
    line.split_once("```").filter(|(indent, _)| indent.trim().is_empty())
}
