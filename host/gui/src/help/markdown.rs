//! Reads a page of the manual into the blocks that the window draws.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::manual::{self, Target};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub is_strong: bool,
    pub is_emphasised: bool,
    pub is_code: bool,
    pub link: Option<Target>,
}

pub type Spans = Vec<Span>;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Heading {
        level: usize,
        anchor: String,
        spans: Spans,
    },
    Paragraph(Spans),
    Code(String),
    /// The first row holds the headings.
    Table(Vec<Vec<Spans>>),
    Picture {
        path: String,
        description: String,
    },
    Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub content: Content,
    /// How many lists and quotations it is within.
    pub depth: usize,
    /// The bullet or number of the item that it opens.
    pub marker: Option<String>,
}

impl Span {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

pub fn text_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

impl Block {
    pub fn of(content: Content) -> Self {
        Self { content, depth: 0, marker: None }
    }

    pub fn spans(&self) -> Vec<&Span> {
        match &self.content {
            Content::Heading { spans, .. } | Content::Paragraph(spans) => spans.iter().collect(),
            Content::Table(rows) => rows.iter().flatten().flatten().collect(),
            Content::Code(_) | Content::Picture { .. } | Content::Rule => Vec::new(),
        }
    }

    pub fn mentions(&self, lowercase: &str) -> bool {
        let words: String = match &self.content {
            Content::Code(code) => code.clone(),
            _ => self.spans().iter().map(|span| span.text.as_str()).collect(),
        };
        words.to_lowercase().contains(lowercase)
    }

    pub fn has_anchor(&self, wanted: &str) -> bool {
        matches!(&self.content, Content::Heading { anchor, .. } if anchor == wanted)
    }
}

/// The blocks of an embedded file. One that is not Markdown, such as a map, is shown as code.
pub fn read(path: &str) -> Vec<Block> {
    let source = manual::text(path).unwrap_or_default();
    if path.ends_with(".md") {
        parse(path, source)
    } else {
        vec![Block::of(Content::Code(source.trim_end().to_owned()))]
    }
}

fn parse(path: &str, source: &str) -> Vec<Block> {
    let mut reader = Reader { path, ..Reader::default() };
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) | Event::InlineHtml(text) => reader.add_text(&text, false),
            Event::Code(text) => reader.add_text(&text, true),
            Event::SoftBreak => reader.add_text(" ", false),
            Event::HardBreak => reader.add_text("\n", false),
            Event::Rule => reader.add(Content::Rule),
            _ => {}
        }
    }
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    path: &'a str,
    blocks: Vec<Block>,
    /// The text since the last block or cell.
    spans: Spans,
    /// What the next text looks like.
    style: Span,
    /// For each list or quotation that is open, the number of its next item if it has numbers.
    nesting: Vec<Option<u64>>,
    marker: Option<String>,
    rows: Vec<Vec<Spans>>,
    /// The picture being described, and where among the spans its description begins.
    picture: Option<(String, usize)>,
}

impl Reader<'_> {
    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_emphasised = true,
            Tag::Link { dest_url, .. } => {
                self.style.link = Some(manual::target_of(self.path, &dest_url));
            }
            Tag::Image { dest_url, .. } => {
                self.picture = Some((manual::resolve(self.path, &dest_url), self.spans.len()));
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.nesting.push(first);
            }
            Tag::BlockQuote(_) => {
                self.end_paragraph();
                self.nesting.push(None);
            }
            Tag::Item => {
                self.marker = Some("•".to_owned());
                if let Some(Some(number)) = self.nesting.last_mut() {
                    self.marker = Some(format!("{number}."));
                    *number += 1;
                }
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::TableCell => {}
            // The text of a tight list's item is in no paragraph, and ends where a block begins.
            _ => self.end_paragraph(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_emphasised = false,
            TagEnd::Link => self.style.link = None,
            // In a table, its description stands for it.
            TagEnd::Image => {
                if let Some((path, from)) = self.picture.take().filter(|_| self.rows.is_empty()) {
                    let description = text_of(&self.spans.split_off(from));
                    self.end_paragraph();
                    self.add(Content::Picture { path, description });
                }
            }
            TagEnd::Heading(level) => {
                let spans = std::mem::take(&mut self.spans);
                let anchor = self.free_anchor(&text_of(&spans));
                self.add(Content::Heading { level: level as usize, anchor, spans });
            }
            TagEnd::CodeBlock => {
                let code = text_of(&std::mem::take(&mut self.spans));
                self.add(Content::Code(code.trim_end().to_owned()));
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.spans);
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.rows);
                self.add(Content::Table(rows));
            }
            TagEnd::List(_) | TagEnd::BlockQuote(_) => drop(self.nesting.pop()),
            _ => self.end_paragraph(),
        }
    }

    fn add_text(&mut self, text: &str, is_code: bool) {
        self.spans.push(Span { text: text.to_owned(), is_code, ..self.style.clone() });
    }

    fn end_paragraph(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.iter().any(|span| !span.text.trim().is_empty()) {
            self.add(Content::Paragraph(spans));
        }
    }

    fn add(&mut self, content: Content) {
        self.blocks.push(Block { content, depth: self.nesting.len(), marker: self.marker.take() });
    }

    /// As GitHub makes them, so that one link works in both places.
    fn free_anchor(&self, heading: &str) -> String {
        let is_kept = |c: &char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let plain: String =
            heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect();
        let mut anchor = plain.clone();
        for repeat in 1.. {
            if !self.blocks.iter().any(|block| block.has_anchor(&anchor)) {
                break;
            }
            anchor = format!("{plain}-{repeat}");
        }
        anchor
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_tables_and_pictures_become_blocks() {
        let source = "# A `b`?\n\n1. one\n   - two\n2. ![It](p.png)\n\n| x |\n|---|\n| [y](../README.md#z) |";
        let blocks = parse("docs/page.md", source);
        let shape: Vec<_> =
            blocks.iter().map(|block| (block.depth, block.marker.as_deref())).collect();
        assert_eq!(shape, [(0, None), (1, Some("1.")), (2, Some("•")), (1, Some("2.")), (0, None)]);
        assert!(blocks[0].has_anchor("a-b"));
        let picture =
            Content::Picture { path: "docs/p.png".to_owned(), description: "It".to_owned() };
        assert_eq!(blocks[3].content, picture);
        let link = Target::Page("README.md".to_owned(), "z".to_owned());
        assert_eq!(blocks[4].spans()[1].link, Some(link));
    }

    #[test]
    fn every_link_and_picture_of_the_manual_leads_somewhere() {
        let repository = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let mut broken = Vec::new();
        for page in manual::PAGES.iter() {
            for block in read(&page.path) {
                if let Content::Picture { path, .. } = &block.content
                    && manual::bytes(path).is_none()
                {
                    broken.push(format!("{}: {path}", page.path));
                }
                for link in block.spans().into_iter().filter_map(|span| span.link.as_ref()) {
                    let is_sound = match link {
                        Target::Page(path, anchor) => {
                            anchor.is_empty() || read(path).iter().any(|own| own.has_anchor(anchor))
                        }
                        Target::Source(path) => repository.join(path).exists(),
                        Target::Web(_) => true,
                    };
                    broken.extend((!is_sound).then(|| format!("{}: {link:?}", page.path)));
                }
            }
        }
        assert!(manual::PAGES.len() > 30 && broken.is_empty(), "{broken:#?}");
    }
}
