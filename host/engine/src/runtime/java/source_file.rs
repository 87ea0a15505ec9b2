//! Finds the names in Java source. It need not be valid: the compiler says what is wrong.

use super::outline::Outline;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
    Mark(char),
}

pub(super) fn outline(source: &str) -> Outline {
    let mut outline = Outline::default();
    let (mut rest, mut depth) = (source, 0usize);
    // The dotted name that is being read, and the word that came before it.
    let (mut name, mut before) = (Vec::new(), "");
    let mut previous = Token::Mark(';');
    while let Some(token) = next_token(&mut rest) {
        match (previous, token) {
            (_, Token::Mark('.')) => {}
            (Token::Mark('.'), Token::Word(word)) => name.push(word),
            _ => {
                note_name(&mut outline, before, &name, depth);
                before = match (token, &name[..]) {
                    (Token::Word(_), ["static"]) if before == "import" => before,
                    (Token::Word(_), &[word]) => word,
                    _ => "",
                };
                name.clear();
            }
        }
        match token {
            Token::Word(word) if name.is_empty() => name.push(word),
            Token::Text(text) => outline.note_string(text),
            Token::Mark('{') => depth += 1,
            Token::Mark('}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = token;
    }
    note_name(&mut outline, before, &name, depth);
    outline
}

fn note_name(outline: &mut Outline, before: &str, name: &[&str], depth: usize) {
    // No package is nested this deeply, and each level costs a copy of the rest.
    const LONGEST_NAME: usize = 16;
    match (before, name) {
        (_, []) => return,
        ("package", _) if depth == 0 => return outline.package = name.join("/"),
        ("class" | "interface" | "enum" | "record", &[word]) if depth == 0 => {
            outline.types.push(word.to_owned());
        }
        ("extends" | "implements", _) => outline.may_be_agent = true,
        _ => {}
    }
    outline.words.extend(name.iter().map(|&word| word.to_owned()));
    for end in 1..=name.len().min(LONGEST_NAME) {
        let is_before_type = name.get(end).is_some_and(|next| next.starts_with(char::is_uppercase));
        if before == "import" || is_before_type {
            outline.packages.insert(name[..end].join("/"));
        }
    }
}

fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    loop {
        *rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("//") {
            *rest = comment.split_once('\n')?.1;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            *rest = comment.split_once("*/")?.1;
        } else {
            break;
        }
    }
    for quote in ["\"\"\"", "\"", "'"] {
        if let Some(inside) = rest.strip_prefix(quote) {
            let (text, after) = split_quoted(inside, quote);
            *rest = after;
            return Some(Token::Text(text));
        }
    }
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (word, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
    if !word.is_empty() {
        *rest = after;
        return Some(Token::Word(word));
    }
    let mark = rest.chars().next()?;
    *rest = &rest[mark.len_utf8()..];
    Some(Token::Mark(mark))
}

/// The text up to the closing quote, and what follows that. Only a text block spans lines.
fn split_quoted<'a>(inside: &'a str, quote: &str) -> (&'a str, &'a str) {
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        if let Some(after) = inside[at..].strip_prefix(quote) {
            return (&inside[..at], after);
        } else if character == '\n' && quote.len() == 1 {
            return inside.split_at(at);
        } else if character == '\\' {
            characters.next();
        }
    }
    (inside, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_imports_and_strings_are_found_and_comments_are_not() {
        let found = outline(
            "/* package no; */ package ab . bots; // class Gone\n\
             import ab.util.*; import static ab.maths.Angles.wrap;\n\
             public class Bot extends Base { class Inner {} char quote = '\"';\n\
             String rules = \"rule.txt\", block = \"\"\"\n class Text {\"\"\"; cd.Gun gun; }\n\
             enum Mode {}",
        );
        assert_eq!(
            (&*found.package, &found.types[..]),
            ("ab/bots", &["Bot", "Mode"].map(String::from)[..])
        );
        assert!(["ab/util", "ab/maths", "cd"].iter().all(|&name| found.packages.contains(name)));
        assert!(["Base", "Angles", "Gun"].iter().all(|&word| found.words.contains(word)));
        assert!(!found.words.contains("Gone") && !found.words.contains("Text"));
        assert!(found.may_be_agent && found.strings.contains("rule.txt"));
        assert!(!outline("class Point { /* extends nothing */ }").may_be_agent);
    }
}
