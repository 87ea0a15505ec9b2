//! Cuts a rule file into words, leaving out comments and what pasting from a document brings along.

use super::Problem;

const LONGEST_WORD: usize = 64;
/// The last three are Word's bullets, in the Symbol and Wingdings fonts.
const BULLETS: &str = "-*+>‐‑‒–—−•‣⁃∙·◦○●▪▫■□►▸➢➤\u{f0b7}\u{f0a7}\u{f0d8}";

/// A name or keyword in capitals, or one mark such as a colon.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub line: usize,
    pub column: usize,
    /// The column after its last character.
    pub end: usize,
}

impl Word {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(begins_name)
    }

    pub fn problem(&self, message: String) -> Problem {
        Problem { line: self.line, column: self.column, message }
    }
}

fn begins_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Soft hyphens, zero-width and direction marks, byte-order marks and DOS's end of file.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

pub fn split(text: &str) -> Result<Vec<Word>, Problem> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut words = Vec::new();
    for (index, line) in text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).enumerate() {
        let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
        let on_line = split_line(&line[..comment.unwrap_or(line.len())], index + 1)?;
        let marker = list_marker_length(&on_line);
        words.extend(on_line.into_iter().skip(marker));
    }
    Ok(words)
}

fn split_line(line: &str, number: usize) -> Result<Vec<Word>, Problem> {
    let mut words: Vec<Word> = Vec::new();
    let mut in_name = false;
    for (c, column) in line.chars().zip(1..).filter(|&(c, _)| !is_invisible(c)) {
        let continues = in_name && (begins_name(c) || c == '-');
        in_name = continues || begins_name(c);
        if c.is_whitespace() {
            continue;
        }
        if !continues {
            words.push(Word { text: String::new(), line: number, column, end: column });
        }
        let Some(word) = words.last_mut() else { continue };
        word.text.extend(if c == '：' { ':' } else { c }.to_uppercase());
        word.end = column + 1;
        if word.end - word.column > LONGEST_WORD {
            return Err(word.problem(format!("a word may have at most {LONGEST_WORD} characters")));
        }
    }
    Ok(words)
}

/// How many words at the start of a line are bullets, or a number such as `1.` or `2)`.
fn list_marker_length(words: &[Word]) -> usize {
    let is_number = |word: &Word| word.text.chars().all(|c| c.is_ascii_digit());
    match words {
        [number, mark, _, ..] if is_number(number) && matches!(&*mark.text, "." | ")") => 2,
        // Word's second-level bullet is a letter o.
        [o, name, colon, ..] if o.text == "O" && name.is_name() && colon.text == ":" => 1,
        _ => words.iter().take_while(|word| word.text.chars().all(|c| BULLETS.contains(c))).count(),
    }
}
