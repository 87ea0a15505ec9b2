//! Finds a save file's values in order, whatever their labels, among blank lines and headings.

use super::{BACKFIRES, DAMAGE_DEALT, FIRST_LINE, INVALID_LISTS, STARTING_ELECTRICITY};
use crate::comprpg::text::{Flaw, Literal, Scanner, holds_turns, quoted};

/// Whether a text begins as a save file does.
pub fn is_save(text: &str) -> bool {
    Layout::open(text).is_ok()
}

pub(super) struct Layout<'a> {
    scanner: Scanner<'a>,
    /// The `#` lines that mean something.
    notes: Vec<(&'static str, Literal)>,
}

impl<'a> Layout<'a> {
    pub fn open(text: &'a str) -> Result<Self, Flaw> {
        let mut scanner = Scanner::new(text)?;
        scanner.skip_filler();
        let first = scanner.take_line().split('#').next().unwrap_or_default();
        if !first.to_lowercase().split_whitespace().take(3).eq(FIRST_LINE.split(' ')) {
            let found = if first.is_empty() { "nothing".to_owned() } else { quoted(first) };
            return Err(scanner.flaw(format!("a save begins `{FIRST_LINE}`, and this has {found}")));
        }
        Ok(Self { scanner, notes: Vec::new() })
    }

    pub fn value(&mut self, what: &str) -> Result<Literal, Flaw> {
        Ok(self.labelled(what)?.1)
    }

    /// The next value, and its label in lower case.
    pub fn labelled(&mut self, what: &str) -> Result<(String, Literal), Flaw> {
        while self.next_line()? {
            let Some((label, value)) = self.scanner.rest_of_line().split_once(':') else {
                self.scanner.take_line();
                continue;
            };
            let key = label.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
            if is_heading(value) && !matches!(&*key, "items" | "effects") {
                self.scanner.take_line();
                continue;
            }
            self.scanner.eat(&format!("{label}:"));
            return Ok((key, self.scanner.literal_or_plain()?));
        }
        Err(self.scanner.flaw(format!("the file ends before {what}")))
    }

    /// The turns in the rest of the file.
    pub fn history(&mut self) -> Result<Vec<Literal>, Flaw> {
        let (mut turns, mut promised) = (Vec::new(), None);
        while self.next_line()? {
            let line = self.scanner.rest_of_line();
            let mut may_be_whole = false;
            if !is_turn(line) {
                match line.split_once(':').filter(|(_, value)| !is_heading(value)) {
                    Some((label, _)) => {
                        may_be_whole = !label.contains(|c: char| c.is_ascii_digit());
                        self.scanner.eat(&format!("{label}:"));
                    }
                    // No heading has these, so it is a turn that has lost its beginning.
                    None if line.contains(")]") || line.contains("]]") => {}
                    None => {
                        promised = promised.or(promised_length(line));
                        self.scanner.take_line();
                        continue;
                    }
                }
            }
            let literal = self.scanner.literal_or_plain()?;
            let list = literal.list("a line of the history")?;
            if holds_turns(list) && (may_be_whole || !list.is_empty()) {
                turns.extend_from_slice(list);
            } else {
                turns.push(literal);
            }
        }
        match promised {
            Some(length) if length != turns.len() => Err(self.scanner.flaw(format!(
                "the history's heading gives its length as {length}, but it is {}",
                turns.len()
            ))),
            _ => Ok(turns),
        }
    }

    pub fn last_line(&self) -> usize {
        self.scanner.line()
    }

    pub fn note(&self, label: &str) -> Option<&Literal> {
        self.notes.iter().find(|(known, _)| *known == label).map(|(_, value)| value)
    }

    /// Moves to the next line that is neither blank nor a `#` line. False at the end.
    fn next_line(&mut self) -> Result<bool, Flaw> {
        loop {
            self.scanner.skip_blanks();
            if !self.scanner.eat("#") {
                return Ok(!self.scanner.rest().is_empty());
            }
            let label = self.scanner.rest_of_line().split_once(':').map_or("", |(label, _)| label);
            let known = [STARTING_ELECTRICITY, INVALID_LISTS, DAMAGE_DEALT, BACKFIRES];
            match known.into_iter().find(|known| known.eq_ignore_ascii_case(label.trim())) {
                Some(known) if self.note(known).is_some() => {
                    return Err(self.scanner.flaw(format!("`{known}` is given twice")));
                }
                Some(known) => {
                    self.scanner.eat(&format!("{label}:"));
                    self.notes.push((known, self.scanner.literal_or_plain()?));
                }
                None => _ = self.scanner.take_line(),
            }
        }
    }
}

/// Whether what follows a colon is no value: nothing, a comment or an ornament.
fn is_heading(value: &str) -> bool {
    let value = value.split('#').next().unwrap_or_default();
    !value.contains(|c: char| c.is_alphanumeric() || c == '[' || c == '(')
}

/// Whether a line opens a list, and is not a heading such as `[history]`.
fn is_turn(line: &str) -> bool {
    line.strip_prefix(['[', '(']).is_some_and(|it| !it.trim().starts_with(char::is_alphanumeric))
}

/// The length in the heading that Agon writes. Without it, a file that has lost only player 0's
/// last list would look whole.
fn promised_length(heading: &str) -> Option<usize> {
    heading.trim().strip_prefix("history (length ")?.strip_suffix("):")?.parse().ok()
}
