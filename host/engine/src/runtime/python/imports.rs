//! Finds what a Python file imports, without running it. It may be Python 2, or not parse at all.

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Mentions {
    /// The first part of each imported name. A relative import counts as a plain one.
    pub imports: BTreeSet<String>,
    /// Whether it defines `strategy` at the top, as in the convention that is handed numpy's arrays.
    pub defines_strategy: bool,
}

pub(super) fn mentions(source: &str) -> Mentions {
    let mut found = Mentions::default();
    for line in logical_lines(source).lines() {
        for statement in line.split([';', ':']) {
            found.imports.extend(imported_by(statement).into_iter().map(str::to_owned));
        }
        let is_method = line.starts_with([' ', '\t']) && line.contains("self");
        let line = line.trim_start();
        let is_import = line.starts_with("from ");
        let defined = line.strip_prefix("def ").unwrap_or(line).trim_start();
        let rest = defined.strip_prefix("strategy").unwrap_or_default().trim_start();
        found.defines_strategy |= (!is_method && rest.starts_with(['(', '=']))
            || (is_import && line.split([' ', ',', '(', ')']).any(|word| word == "strategy"));
    }
    found
}

fn imported_by(statement: &str) -> Vec<&str> {
    let (keyword, rest) = first_word(statement);
    let names = match keyword {
        "import" => rest,
        "from" => match first_word(rest.trim_start().trim_start_matches('.')) {
            ("import", names) => names,
            (module, _) => module,
        },
        _ => return Vec::new(),
    };
    let names = names.split([',', '(']).map(|name| first_word(name).0);
    names.filter(|name| !name.is_empty()).collect()
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()))
}

/// The source with no comments or strings, and with continued lines joined.
fn logical_lines(source: &str) -> String {
    let (mut code, mut rest, mut depth) = (String::new(), source, 0usize);
    while let Some(next) = rest.chars().next() {
        let mut len = next.len_utf8();
        match next {
            '#' => len = rest.find('\n').unwrap_or(rest.len()),
            '\'' | '"' => len = string_len(rest.as_bytes()),
            '\\' if rest.starts_with("\\\n") => {
                len = 2;
                code.push(' ');
            }
            '\n' if depth > 0 => code.push(' '),
            _ => code.push(next),
        }
        match next {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        rest = &rest[len..];
    }
    code
}

/// The length of the string that `text` starts with. One that is not closed ends with its line.
fn string_len(text: &[u8]) -> usize {
    let is_long = text.starts_with(&[text[0]; 3]);
    let quote = &text[..if is_long { 3 } else { 1 }];
    let mut at = quote.len();
    while at < text.len() {
        match text[at] {
            b'\n' if !is_long => return at,
            b'\\' => at += 2,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => at += 1,
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn imports(source: &str) -> String {
        mentions(source).imports.into_iter().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_form_of_import_is_found() {
        assert_eq!(imports("import a.b as c, d\nfrom e.f import g, h"), "a d e");
        assert_eq!(imports("from . import (a,\n b as c)\nfrom .d import e"), "a b d");
        assert_eq!(imports("try: import a; import b, \\\n c\ndef f():\n\timport é"), "a b c é");
        assert_eq!(imports("print 'it\\'s'\nimport a\nx = 'open\nimport b"), "a b");
    }

    #[test]
    fn comments_strings_and_other_words_are_not_imports() {
        let source = "# import a\n'''\nimport b\n'''\nimports = 1\nraise X from c\nx = \"\\é\"";
        assert_eq!(imports(source), "");
    }

    #[test]
    fn only_a_free_strategy_needs_arrays() {
        for source in ["def strategy (h, m):", "strategy = f", "from a import strategy"] {
            assert!(mentions(source).defines_strategy, "{source}");
        }
        for source in ["  def strategy(self, o):", "strategy_name = ''", "# def strategy("] {
            assert!(!mentions(source).defines_strategy, "{source}");
        }
    }
}
