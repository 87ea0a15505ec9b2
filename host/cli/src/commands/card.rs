//! The result card in a terminal.

use agon_base::text;
use agon_referee::{MatchSpec, ResultCard};

use crate::output;

/// `--json` has the rest.
const MOST_ROUNDS: usize = 20;
/// More seats go in a further table, so that lines stay short.
const SEATS_IN_A_TABLE: usize = 6;
const LONGEST_NAME: usize = 14;

pub fn text(card: &ResultCard, spec: &MatchSpec) -> String {
    let (sections, sides) = (card.by_side().sections(MOST_ROUNDS), spec.sides());
    let seats: Vec<usize> = (0..sides.len()).collect();
    let mut tables = String::new();
    for seats in seats.chunks(SEATS_IN_A_TABLE) {
        // The number comes last, so that a script does not take this line for a row of the scores.
        let name = |&seat: &usize| {
            let side = &sides[seat];
            format!(">{} ({})", text::one_line(side.label, LONGEST_NAME), side.seat_numbers())
        };
        let names: Vec<String> = seats.iter().map(name).collect();
        let headings: Vec<&str> =
            [""].into_iter().chain(names.iter().map(String::as_str)).collect();
        let line = |label: String, cell: &dyn Fn(usize) -> String| -> Vec<String> {
            [label].into_iter().chain(seats.iter().map(|&seat| cell(seat))).collect()
        };
        let mut lines = Vec::new();
        for section in &sections {
            if section.rows.is_empty() {
                continue;
            }
            lines.push(line(section.title.clone(), &|_| String::new()));
            for row in &section.rows {
                lines.push(line(format!("  {}", row.label), &|seat| row.cells[seat].text.clone()));
            }
            if !section.note.is_empty() {
                lines.push(line(format!("  {}", section.note), &|_| String::new()));
            }
        }
        tables += &output::table(&headings, lines);
        tables.push('\n');
    }
    for section in sections.iter().filter(|section| section.rows.is_empty()) {
        tables += &format!("{}: {}\n", section.title, section.note);
    }
    tables
}
