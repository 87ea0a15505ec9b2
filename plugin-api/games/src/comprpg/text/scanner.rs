//! Reads literals as people paste them: from Python, its prompt, JSON or a word processor.

use super::{Flaw, Literal, Value, quoted};

/// A longer text is refused unread.
pub const MOST_BYTES: usize = 1 << 20;
/// Brackets may nest this deep. A history needs four.
pub const MOST_DEPTH: usize = 16;

const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚'];
const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„'];

/// A place in a text.
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Result<Self, Flaw> {
        if text.len() > MOST_BYTES {
            return Err(Flaw::new(1, format!("it is over the limit of {} MiB", MOST_BYTES >> 20)));
        }
        Ok(Self { rest: text.trim_end_matches(|c| is_blank(c) || c == '\u{1a}'), line: 1 })
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(self.line, cause)
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// From here to the line's end.
    pub fn rest_of_line(&self) -> &'a str {
        self.rest.split(is_line_break).next().unwrap_or_default()
    }

    /// Moves to the line's end, and returns what was passed.
    pub fn take_line(&mut self) -> &'a str {
        self.take(self.rest_of_line().len())
    }

    /// Moves past `prefix` if it comes next.
    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest.starts_with(prefix);
        self.take(if found { prefix.len() } else { 0 });
        found
    }

    /// Moves past spaces and line breaks.
    pub fn skip_blanks(&mut self) {
        self.take(self.rest.find(|c| !is_blank(c)).unwrap_or(self.rest.len()));
    }

    /// Also moves past comments, and the marks of a continued line.
    pub fn skip_filler(&mut self) {
        loop {
            let line = self.line;
            self.skip_blanks();
            if ["#", "//", "```"].iter().any(|mark| self.rest.starts_with(mark)) {
                self.take_line();
            } else if !(self.eat("\\") || self.line > line && (self.eat("...") || self.eat("…")))
            {
                return;
            }
        }
    }

    /// Whether a list, tuple or record comes next.
    pub fn at_bracket(&self) -> bool {
        self.rest.starts_with(['[', '(', '{'])
    }

    /// Reads the next literal, which may run over several lines.
    pub fn literal(&mut self) -> Result<Literal, Flaw> {
        self.nested(0)
    }

    /// Reads the rest of the line as a literal, or else as plain text.
    pub fn literal_or_plain(&mut self) -> Result<Literal, Flaw> {
        self.take(self.rest_of_line().find(|c| !is_blank(c)).unwrap_or(0));
        if !self.at_bracket() {
            let plain = self.take_line().split('#').next().unwrap_or_default();
            let plain = plain.replace(SINGLE_QUOTES, "").replace(DOUBLE_QUOTES, "");
            return Ok(Literal { line: self.line, value: Value::Text(tidy(&plain)) });
        }
        let literal = self.literal()?;
        let after = self.take_line().trim_start_matches(|c| is_blank(c) || c == ',');
        if after.is_empty() || after.starts_with('#') {
            return Ok(literal);
        }
        Err(self.flaw(format!("{} follows the value", quoted(after))))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches(is_line_break).count() - taken.matches("\r\n").count();
        self.rest = rest;
        taken
    }

    fn nested(&mut self, depth: usize) -> Result<Literal, Flaw> {
        self.skip_filler();
        let line = self.line;
        let value = match self.rest.chars().next() {
            None => return Err(self.flaw("the text ends where a value should be")),
            Some('[' | '(' | '{') if depth == MOST_DEPTH => {
                return Err(self.flaw(format!("brackets nest past the limit of {MOST_DEPTH}")));
            }
            Some('[') => Value::List(self.sequence("]", |it| it.nested(depth + 1))?),
            Some('(') => Value::List(self.sequence(")", |it| it.nested(depth + 1))?),
            Some('{') => Value::Record(self.sequence("}", |it| it.field(depth + 1))?),
            Some(c) if SINGLE_QUOTES.contains(&c) => Value::Text(self.string(c, SINGLE_QUOTES)?),
            Some(c) if DOUBLE_QUOTES.contains(&c) => Value::Text(self.string(c, DOUBLE_QUOTES)?),
            Some(_) => Value::Text(self.word()?),
        };
        Ok(Literal { line, value })
    }

    fn sequence<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Flaw>,
    ) -> Result<Vec<T>, Flaw> {
        let (opened, open) = (self.line, self.take(1));
        let (mut items, mut is_separated) = (Vec::new(), true);
        loop {
            self.skip_filler();
            if self.eat(close) {
                return Ok(items);
            } else if self.rest.is_empty() {
                let cause = format!("the text ends before the `{open}` of line {opened} is closed");
                return Err(self.flaw(cause));
            } else if !is_separated {
                let found = quoted(self.rest_of_line());
                let cause = format!("the `{open}` of line {opened} needs `,` or `{close}`");
                return Err(self.flaw(format!("{cause} before {found}")));
            }
            items.push(item(self)?);
            self.skip_filler();
            is_separated = self.eat(",");
        }
    }

    fn field(&mut self, depth: usize) -> Result<(String, Literal), Flaw> {
        let key = self.nested(depth)?.text("a key")?.to_owned();
        self.skip_filler();
        if !self.eat(":") {
            return Err(self.flaw(format!("the key {} needs `:` and a value", quoted(&key))));
        }
        Ok((key, self.nested(depth)?))
    }

    fn string(&mut self, open: char, quotes: &[char]) -> Result<String, Flaw> {
        let mut text = String::new();
        let mut chars = self.rest.char_indices().skip(1).peekable();
        while let Some((at, c)) = chars.next() {
            // A quote with a letter after it is an apostrophe.
            let is_in_word = chars.peek().is_some_and(|(_, next)| next.is_alphabetic());
            if quotes.contains(&c) && (c == open && c.is_ascii() || !is_in_word) {
                self.take(at + c.len_utf8());
                return Ok(tidy(&text));
            }
            match if c == '\\' { chars.next().map(|(_, escaped)| escaped) } else { None } {
                None => text.push(c),
                Some('n' | 'r' | 't') => text.push(' '),
                Some('u') => {
                    let hex: String = chars.by_ref().take(4).map(|(_, digit)| digit).collect();
                    let code = u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32);
                    text.push(code.unwrap_or(char::REPLACEMENT_CHARACTER));
                }
                Some(escaped) => text.push(escaped),
            }
        }
        Err(self.flaw(format!("the quote in {} is never closed", quoted(self.rest_of_line()))))
    }

    fn word(&mut self) -> Result<String, Flaw> {
        let is_part = |c: char| c.is_alphanumeric() || "+-._\u{2212}".contains(c);
        match self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()) {
            0 => Err(self.flaw(format!("expected a value at {}", quoted(self.rest_of_line())))),
            length => Ok(self.take(length).to_owned()),
        }
    }
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// One space between words, since a pasted name may be wrapped or padded.
fn tidy(text: &str) -> String {
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
