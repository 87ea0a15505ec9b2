//! Wording that every part of the host shares.

use std::path::{MAIN_SEPARATOR, Path};

use crate::{os, text_file};

const LONGEST_PATH: usize = 4096;

/// Makes text from an agent or a file fit to show on one line: no control characters, no
/// reordering marks, and at most `most_chars` characters.
pub fn one_line(text: &str, most_chars: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { harmless(c) });
    let mut line: String = chars.by_ref().take(most_chars).collect();
    if chars.next().is_some() {
        line.push('…');
    }
    line
}

/// A path fit to show on one line. A name from an old Windows keeps its accented letters. A relative
/// path has `/` on every system, so that what is stored under it means the same on each.
pub fn of_path(path: &Path) -> String {
    if let Some(plain) = path.to_str() {
        let shown = if path.is_relative() { &with_slashes(path) } else { plain };
        return one_line(shown, LONGEST_PATH);
    }
    let parts = path.as_os_str().as_encoded_bytes().split(|&byte| byte == b'/');
    let parts: Vec<_> = parts.map(|part| text_file::decode(part).unwrap_or_default()).collect();
    one_line(&parts.join("/"), LONGEST_PATH)
}

/// A relative path as it is kept in a zip, a package or the store: with `/` on every system.
pub fn with_slashes(relative: &Path) -> String {
    relative.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Replaces whatever could steer a terminal. Line breaks and tabs stay.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\n' | '\t') { c } else { harmless(c) }).collect()
}

fn harmless(c: char) -> char {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || reorders { char::REPLACEMENT_CHARACTER } else { c }
}

/// The message for a name that is not among `known`, with the nearest ones that are.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = one_line(name, 80);
    let lower = typed.to_lowercase();
    let mut near: Vec<_> =
        known.into_iter().map(|known| (strsim::jaro_winkler(&lower, known), known)).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<_> = near.iter().take(3).map(|(_, known)| format!("`{known}`")).collect();
    if names.is_empty() {
        return format!("unknown {what} `{typed}`: there are none to choose from");
    }
    format!("unknown {what} `{typed}`; nearest: {}", names.join(", "))
}

/// "1 match", "1,204 matches".
pub fn count(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", thousands(number))
}

/// "match 3", "matches 3, 4 and 9". A long list ends in "and 12 more".
pub fn numbered(noun: &str, numbers: &[u32]) -> String {
    const MOST_NAMED: usize = 10;

    let mut named: Vec<String> = numbers.iter().take(MOST_NAMED).map(u32::to_string).collect();
    if numbers.len() > MOST_NAMED {
        named.push(format!("{} more", thousands((numbers.len() - MOST_NAMED) as u64)));
    }
    let last = named.pop().unwrap_or_default();
    if named.is_empty() {
        return format!("{noun} {last}");
    }
    let plural = count(2, noun).split_off(2);
    format!("{plural} {} and {last}", named.join(", "))
}

pub fn thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A score to about four figures.
pub fn score(value: f64) -> String {
    let decimals = match value.abs() {
        ..10.0 => 3,
        ..100.0 => 2,
        ..1000.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

/// "just now", "3 min ago".
pub fn ago(elapsed: std::time::Duration) -> String {
    match elapsed.as_secs() {
        ..60 => "just now".to_owned(),
        seconds @ ..3600 => format!("{} min ago", seconds / 60),
        seconds @ ..172_800 => format!("{} h ago", seconds / 3600),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}

/// Quotes text, where needed, so that it stays one word in a command that is pasted into a shell.
pub fn shell_word(text: &str) -> String {
    os::shell_word(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_codes_become_plain_text() {
        assert_eq!(one_line(" a\x1b[2J\nb\u{202e} ", 20), "a\u{fffd}[2J b\u{fffd}");
        assert_eq!(one_line("ééééé", 3), "ééé…");
        assert_eq!(printable("a\r\n\tb"), "a\u{fffd}\n\tb");
    }

    #[test]
    fn the_nearest_name_comes_first() {
        let message = unknown("agent", "Tit4tat", ["bully", "tit-for-tat", "joss", "prober"]);
        assert!(
            message.starts_with("unknown agent `Tit4tat`; nearest: `tit-for-tat`"),
            "{message}"
        );
    }

    #[test]
    fn a_relative_path_reads_the_same_on_every_system() {
        assert_eq!(of_path(&Path::new("week 1").join("bot.py")), "week 1/bot.py");
    }

    #[test]
    fn counts_read_naturally() {
        assert_eq!(count(1, "match"), "1 match");
        assert_eq!(count(1_002_030, "match"), "1,002,030 matches");
        assert_eq!(numbered("match", &[3]), "match 3");
        assert_eq!(numbered("match", &[3, 4, 9]), "matches 3, 4 and 9");
        assert!(numbered("row", &[1; 22]).ends_with("1, 1 and 12 more"));
    }
}
