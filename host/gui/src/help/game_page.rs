//! A game's rules: its page of the manual, or for a game that has none, what it says of itself.

use agon_referee::{GameSpec, Rules};

use super::manual;
use super::markdown::{self, Block, Content, Span};
use crate::forms;

const ON_COURSE_GAMES: &str = "docs/course-games.md";

/// A course's game may have the name of a page that is about something else.
pub fn path_of(game: &str) -> Option<String> {
    let path = format!("docs/{game}.md");
    (agon_builtin::catalog().latest(game).is_ok() && manual::text(&path).is_some()).then_some(path)
}

pub fn describe(rules: &Rules) -> Vec<Block> {
    let info = &rules.info;
    let heading = |level, words: &str| Content::Heading {
        level,
        anchor: String::new(),
        spans: vec![Span::plain(words)],
    };
    let code = |words: &str| vec![Span { is_code: true, ..Span::plain(words) }];
    let plain = |words: &str| vec![Span::plain(words)];

    let seats = match (*info.seats.start(), *info.seats.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let summary = rules.package.as_ref().map(GameSpec::summary).unwrap_or_default();
    let facts = format!("{summary} A match has {seats} seats.");
    let mut contents = vec![heading(1, info.title), Content::Paragraph(plain(facts.trim()))];
    if !info.settings.is_empty() {
        let mut rows = vec![["Setting", "Key", "Default", "Meaning"].map(plain).to_vec()];
        for field in &info.settings {
            let (title, default) =
                (forms::title(field), agon_base::text::one_line(&field.default, 40));
            rows.push(vec![plain(&title), code(&field.key), code(&default), plain(&field.help)]);
        }
        contents.extend([heading(2, "Settings"), Content::Table(rows)]);
    }
    let mut blocks: Vec<Block> = contents.into_iter().map(Block::of).collect();
    if manual::text(ON_COURSE_GAMES).is_some() {
        blocks.push(Block::of(Content::Rule));
        blocks.extend(markdown::read(ON_COURSE_GAMES));
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_with_no_page_is_described_from_what_it_declares() {
        assert_eq!(path_of("tanks").as_deref(), Some("docs/tanks.md"));
        assert_eq!(path_of("window"), None);
        let blocks = describe(&agon_builtin::catalog().latest("dilemma").unwrap());
        assert!(
            blocks[1].mentions("2 seats") && blocks[3].mentions("chance that a play is flipped")
        );
    }
}
