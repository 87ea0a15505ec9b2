//! Everything that is printed passes through here, so that no agent's text can steer a terminal.

use std::io::{ErrorKind, Write};

use agon_base::text;
use unicode_width::UnicodeWidthStr;

/// Prints a result. A reader that has gone away, as `head` does, is no error.
pub fn result(lines: &str) -> anyhow::Result<()> {
    match writeln!(std::io::stdout(), "{}", text::printable(lines.trim_end())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn json(document: &impl serde::Serialize) -> anyhow::Result<()> {
    result(&serde_json::to_string_pretty(document)?)
}

/// Prints progress or an error, on standard error.
pub fn message(lines: &str) {
    writeln!(std::io::stderr(), "{}", text::printable(lines)).ok();
}

/// Asks a question at the terminal. Anything but a yes is a no.
pub fn agrees(question: &str) -> std::io::Result<bool> {
    message(&format!("{question} [y/N]"));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

/// Lines up rows under headings. A heading that starts with `>` is a right-aligned column.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let titles = headings.iter().map(|heading| heading.trim_start_matches('>').to_owned());
    let rows: Vec<Vec<String>> = [titles.collect()].into_iter().chain(rows).collect();
    let width_of = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width_of).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(headings).zip(&widths).map(|((cell, heading), width)| {
            let padding = " ".repeat(width - cell.width());
            if heading.starts_with('>') { padding + cell } else { format!("{cell}{padding}") }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
