//! Recognises a starter's source that nobody has changed.

use include_dir::Dir;

use crate::carried::TEMPLATES;

/// What the templates call the agent, in each way of writing it, and a packaged game.
const PLACEHOLDERS: [&str; 4] = ["my-agent", "my_agent", "MyAgent", "my-game"];
const LONGEST_NAME: usize = 64;

/// Whether this is one of the templates, apart from its spacing and its agent's name.
pub fn is_starter(source: &str) -> bool {
    is_in(&TEMPLATES, &without_spacing(source))
}

fn is_in(folder: &Dir, source: &str) -> bool {
    let mut templates = folder.files().filter_map(|file| file.contents_utf8());
    templates.any(|template| fits(template, source)) || folder.dirs().any(|dir| is_in(dir, source))
}

fn fits(template: &str, source: &str) -> bool {
    let mut template = without_spacing(template);
    for placeholder in PLACEHOLDERS {
        template = template.replace(placeholder, "\0");
    }
    let mut pieces = template.split('\0');
    let Some(mut rest) = source.strip_prefix(pieces.next().unwrap_or_default()) else {
        return false;
    };
    for piece in pieces {
        match rest.find(piece) {
            Some(name_len) if name_len <= LONGEST_NAME => rest = &rest[name_len + piece.len()..],
            _ => return false,
        }
    }
    rest.is_empty() && !source.is_empty()
}

fn without_spacing(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starter_is_known_under_any_name_until_its_code_changes() {
        let template = crate::carried::template("c/dilemma-player.c").unwrap();
        assert!(is_starter(&template.replace("my-agent", "bot-7").replace('\n', "\r\n")));
        assert!(!is_starter(&template.replace("takes++", "takes += 2")));
        assert!(!is_starter(&format!("{template}int more;")) && !is_starter(""));
    }
}
