//! The manual's files, which are part of the program, and where their links lead.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../docs");

pub const FRONT_PAGE: &str = "README.md";
const BESIDE_DOCS: [(&str, &str); 2] = [
    (FRONT_PAGE, include_str!("../../../../README.md")),
    ("ARCHITECTURE.md", include_str!("../../../../ARCHITECTURE.md")),
];

pub struct PageFile {
    /// From the root of the repository.
    pub path: String,
    pub title: &'static str,
    /// For searching.
    pub lowercase: String,
}

/// By title.
pub static PAGES: LazyLock<Vec<PageFile>> = LazyLock::new(|| {
    let in_docs = DOCS.files().map(|file| format!("docs/{}", file.path().display()));
    let paths = in_docs.chain(BESIDE_DOCS.map(|(path, _)| path.to_owned()));
    let page_at = |path: String| {
        let source = text(&path).filter(|_| path.ends_with(".md"))?;
        let title = source.lines().find_map(|line| line.strip_prefix("# "))?.trim();
        Some(PageFile { path, title, lowercase: source.to_lowercase() })
    };
    let mut pages: Vec<_> = paths.filter_map(page_at).collect();
    pages.sort_by_key(|page| page.title.trim_start_matches("The ").to_lowercase());
    pages
});

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A heading's anchor follows the path, and is empty for the top.
    Page(String, String),
    Web(String),
    /// A file of the repository that the program does not carry.
    Source(String),
}

pub fn bytes(path: &str) -> Option<&'static [u8]> {
    match path.strip_prefix("docs/") {
        Some(within) => DOCS.get_file(within).map(|file| file.contents()),
        None => BESIDE_DOCS.iter().find(|(own, _)| *own == path).map(|(_, text)| text.as_bytes()),
    }
}

pub fn text(path: &str) -> Option<&'static str> {
    str::from_utf8(bytes(path)?).ok()
}

/// The path that `relative` names from the page at `from`.
pub fn resolve(from: &str, relative: &str) -> String {
    if relative.is_empty() {
        return from.to_owned();
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            ".." => drop(parts.pop()),
            "" | "." => {}
            name => parts.push(name),
        }
    }
    parts.join("/")
}

pub fn target_of(from: &str, link: &str) -> Target {
    if link.starts_with("https://") || link.starts_with("http://") {
        return Target::Web(link.to_owned());
    }
    let (relative, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = resolve(from, relative);
    if text(&path).is_some() { Target::Page(path, anchor.to_owned()) } else { Target::Source(path) }
}
