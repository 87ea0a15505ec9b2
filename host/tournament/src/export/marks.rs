//! The marks, as CSV and as a workbook.

use std::io::{self, Read};
use std::path::Path;

use agon_base::text;
use agon_league::{ResultsTable, Standing};
use rust_xlsxwriter::{DocProperties, Format, Workbook, XlsxError};
use serde_json::{Value, json};

use super::data;
use super::people::MarkRow;

const COLUMNS: &str =
    "file agent status rank score marks prize first_loser note student id late alias";
/// In a workbook's properties.
const SIGNATURE: &str = "Marks exported by Agon";
const WIDEST_COLUMN_PIXELS: u32 = 420;

/// A student with several roles has the rank and score of the best.
fn cells(table: &ResultsTable, row: &MarkRow) -> Value {
    let MarkRow { student, standings, .. } = row;
    let best = standings.first();
    let entry = best.map(|standing| &table.spec.entrants[standing.entrant]);
    let any = |holds: fn(&&Standing) -> bool| best.map(|_| standings.iter().any(holds));
    let mut notes = Vec::from_iter(student.not_entered.clone());
    for standing in standings {
        if standings.len() > 1 {
            notes.push(format!(
                "rank {} as {}",
                standing.rank,
                table.spec.role_of(standing.entrant)
            ));
        }
        notes.extend((!standing.note.is_empty()).then(|| standing.note.clone()));
    }
    let known = (!table.spec.students.is_empty()).then_some(student);
    json!({
        "file": entry.map_or(&student.submission, |entry| &entry.file),
        "agent": student.entrants.join(", "),
        "status": row.status(),
        "rank": best.map(|standing| standing.rank),
        "score": best.map(|standing| standing.score),
        "marks": row.marks,
        "prize": any(|standing| standing.prize),
        "first_loser": any(|standing| standing.first_loser),
        "note": notes.join(", "),
        "student": known.map(|student| &student.name),
        "id": known.map(|student| &student.id),
        "late": known.map(|student| student.late),
        "alias": row.is_somebody().then_some(&student.alias),
    })
}

pub(super) fn csv(table: &ResultsTable, rows: &[MarkRow]) -> io::Result<Vec<u8>> {
    data::csv(COLUMNS, rows.iter().map(|row| cells(table, row)))
}

pub(super) fn workbook(table: &ResultsTable, rows: &[MarkRow]) -> io::Result<Vec<u8>> {
    let build = || -> Result<Vec<u8>, XlsxError> {
        let mut book = Workbook::new();
        book.set_properties(&DocProperties::new().set_comment(SIGNATURE));
        let sheet = book.add_worksheet().set_name("Marks")?;
        // A cell that is formatted as text stays text even when it is edited.
        let (heading, as_text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
        for (column, name) in (0..).zip(COLUMNS.split_whitespace()) {
            sheet.write_string_with_format(0, column, name, &heading)?;
        }
        for (line, row) in (1..).zip(rows) {
            let cells = cells(table, row);
            for (column, name) in (0..).zip(COLUMNS.split_whitespace()) {
                if let Some(number) = cells[name].as_f64() {
                    sheet.write_number(line, column, number)?;
                } else if let Some(flag) = cells[name].as_bool() {
                    sheet.write_boolean(line, column, flag)?;
                } else if let Some(words) = cells[name].as_str() {
                    let words = text::one_line(words, 4096);
                    sheet.write_string_with_format(line, column, words, &as_text)?;
                }
            }
        }
        sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(WIDEST_COLUMN_PIXELS).autofit();
        book.save_to_buffer()
    };
    build().map_err(io::Error::other)
}

/// Whether a file is a workbook that an export wrote.
pub(super) fn is_our_workbook(path: &Path) -> bool {
    let properties = || -> io::Result<String> {
        let (mut book, mut xml) =
            (zip::ZipArchive::new(std::fs::File::open(path)?)?, String::new());
        book.by_name("docProps/core.xml")?.take(1 << 16).read_to_string(&mut xml)?;
        Ok(xml)
    };
    path.is_file() && properties().is_ok_and(|xml| xml.contains(SIGNATURE))
}
