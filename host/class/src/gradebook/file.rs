//! A roster or gradebook as it was saved, cell by cell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use agon_base::text_file::{self, Encoding};
use agon_base::{Error, Result, text};
use agon_league::{Site, Student};

use super::columns::{Columns, could_be_id};
use super::matching::{Person, id_key, match_up, words};
use crate::litter::has_extension;

const MOST_BYTES: u64 = 16 << 20;
const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 2000;
const LONGEST_CELL: usize = 200;
/// A title or a few remarks may stand above the headings.
const MOST_ROWS_ABOVE: usize = 30;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// A site's gradebook, or any list of students with an id or a name.
#[derive(Clone, Debug)]
pub struct Gradebook {
    pub site: Site,
    /// Empty for a bare list.
    pub headings: Vec<String>,
    pub heading_row: Option<usize>,
    /// Where Canvas has the points possible.
    pub points_row: Option<usize>,
    pub delimiter: u8,
    pub people: Vec<Person>,
    text: String,
    encoding: Encoding,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    /// Within the text, without the line's end.
    span: Range<usize>,
    cells: Vec<String>,
}

impl Gradebook {
    /// Whether a file that was dropped on the window could be one.
    pub fn could_be(path: &Path) -> bool {
        has_extension(&path.to_string_lossy(), "csv tsv xls xlsx")
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = text_file::read_bytes(path, MOST_BYTES).map_err(|why| why.at(path))?;
        Self::parse(&bytes).map_err(|why| Error::file(path, why))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("it is a workbook or an archive; save the list as CSV".to_owned());
        }
        let (text, encoding) = text_file::decode_exactly(bytes)?;
        let (delimiter, heading_row) = find_headings(&text)?;
        let rows = read_rows(&text, delimiter, MOST_ROWS + 1)?;
        if rows.len() > MOST_ROWS {
            return Err(format!("it has more than the limit of {MOST_ROWS} rows"));
        }
        let mut book = Self {
            site: Site::Plain,
            headings: Vec::new(),
            heading_row,
            points_row: None,
            delimiter,
            people: Vec::new(),
            text,
            encoding,
            rows,
        };
        book.find_people()?;
        Ok(book)
    }

    /// Trimmed. A cell that is not there is empty.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows.get(row).and_then(|row| row.cells.get(column)).map_or("", String::as_str)
    }

    /// Who each student is here: by id, or else by a name that only one person has.
    pub fn people_of(&self, students: &[Student]) -> Vec<Option<&Person>> {
        let places = match_up(self.site, &self.people, students);
        places.into_iter().map(|place| Some(&self.people[place?])).collect()
    }

    pub fn rows_of(&self, students: &[Student]) -> Vec<Option<usize>> {
        self.people_of(students).into_iter().map(|person| Some(person?.row)).collect()
    }

    /// The file's own bytes, but for these cells, each given by row and column. A row that is too
    /// short is filled out.
    pub fn with_cells(&self, changes: &BTreeMap<(usize, usize), String>) -> Vec<u8> {
        let delimiter = char::from(self.delimiter);
        let mut written = String::new();
        let mut copied_to = 0;
        for (index, row) in self.rows.iter().enumerate() {
            let mut cells = cells_as_saved(&self.text[row.span.clone()], delimiter);
            let quotes_all = cells.iter().all(|cell| cell.starts_with('"'));
            for (&(_, column), value) in changes.range((index, 0)..(index + 1, 0)) {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = if quotes_all || value.contains([delimiter, '"', '\n', '\r']) {
                    format!("\"{}\"", value.replace('"', "\"\""))
                } else {
                    value.clone()
                };
            }
            written += &self.text[copied_to..row.span.start];
            written += &cells.join(&delimiter.to_string());
            copied_to = row.span.end;
        }
        written += &self.text[copied_to..];
        self.encoding.encode(&written)
    }

    fn find_people(&mut self) -> Result<(), String> {
        let all: Vec<Vec<String>> = self.rows.iter().map(|row| row.cells.clone()).collect();
        let known = self.heading_row.and_then(|row| Columns::from_headings(&all[row]));
        let mut columns = known.unwrap_or_else(|| Columns::from_contents(&all));
        if self.heading_row.is_none() && !columns.ids.is_empty() {
            // Headings in words that are not known still show, by having no id under them.
            let has_id = |row: usize| could_be_id(self.cell(row, columns.ids[0]));
            self.heading_row =
                (0..all.len()).find(|&row| has_id(row)).and_then(|it| it.checked_sub(1));
        }
        let first_row = self.heading_row.map_or(0, |row| row + 1);
        let mut filled = all[first_row..].to_vec();
        filled.retain(|cells| cells.iter().any(|cell| !cell.is_empty()));
        columns.notice_moodle(&filled);
        self.site = columns.site;
        self.headings = self.heading_row.map(|row| all[row].clone()).unwrap_or_default();

        let mut rows_by_id = BTreeMap::<String, usize>::new();
        for (row, cells) in all.iter().enumerate().skip(first_row) {
            if cells.iter().take(2).any(|cell| words(cell) == ["points", "possible"]) {
                self.points_row = Some(row);
            }
            let person = columns.person(row, cells).filter(|_| *cells != self.headings);
            let Some(mut person) = person else { continue };
            person.name = text::one_line(&person.name, LONGEST_CELL);
            person.ids = person.ids.iter().map(|id| text::one_line(id, LONGEST_CELL)).collect();
            if let Some(id) = person.ids.first() {
                if is_rounded(id) {
                    return Err(format!(
                        "line {}: a spreadsheet has rounded the id `{id}`; format its column as \
                         text, or use the file as it was downloaded",
                        self.line_of(row)
                    ));
                }
                if let Some(&earlier) = rows_by_id.get(&id_key(id)) {
                    let earlier = &self.people[earlier];
                    if earlier.name == person.name {
                        continue;
                    }
                    let lines = [earlier.row, row].map(|row| self.line_of(row));
                    return Err(format!(
                        "lines {} and {} both have the id `{id}`",
                        lines[0], lines[1]
                    ));
                }
                rows_by_id.insert(id_key(id), self.people.len());
            }
            self.people.push(person);
        }
        if self.people.is_empty() {
            return Err("it lists no students; it needs a column such as `id` or `name`".to_owned());
        }
        Ok(())
    }

    fn line_of(&self, row: usize) -> usize {
        let before = &self.text[..self.rows[row].span.start];
        1 + before.matches('\n').count().max(before.matches('\r').count())
    }
}

/// Such as `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_lowercase().contains("e+") && id.replace(',', ".").parse::<f64>().is_ok()
}

/// The delimiter and the row under which most headings are known.
fn find_headings(text: &str) -> Result<(u8, Option<usize>), String> {
    let mut best = ((0, 0), b',', None);
    for delimiter in DELIMITERS {
        let rows = read_rows(text, delimiter, MOST_ROWS_ABOVE)?;
        for (index, row) in rows.iter().enumerate() {
            let known = Columns::from_headings(&row.cells);
            let known = known.map_or(0, |columns| columns.ids.len() + columns.names.len());
            let width = row.cells.iter().filter(|cell| !cell.is_empty()).count();
            if known > 0 && (known, width) > best.0 {
                best = ((known, width), delimiter, Some(index));
            }
        }
    }
    if best.2.is_none() {
        // A comma may be part of a name, so any other delimiter that each line has comes first.
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let is_everywhere =
            |delimiter: &u8| lines().all(|line| line.as_bytes().contains(delimiter));
        best.1 = DELIMITERS.into_iter().rfind(is_everywhere).unwrap_or(b',');
    }
    Ok((best.1, best.2))
}

fn read_rows(text: &str, delimiter: u8, most: usize) -> Result<Vec<Row>, String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    while rows.len() < most && reader.read_record(&mut record).map_err(|why| why.to_string())? {
        if record.len() > MOST_COLUMNS {
            return Err(format!("it has more than the limit of {MOST_COLUMNS} columns"));
        }
        let end = reader.position().byte() as usize;
        let line = text[start..end].trim_start_matches(['\r', '\n']);
        let begins = end - line.len();
        let span = begins..begins + line.trim_end_matches(['\r', '\n']).len();
        rows.push(Row { span, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() });
        start = end;
    }
    Ok(rows)
}

/// A row's cells with their quotes and spaces, which the `csv` crate does not keep.
fn cells_as_saved(line: &str, delimiter: char) -> Vec<String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut is_in_quotes = false;
    for c in line.chars() {
        if c == delimiter && !is_in_quotes {
            cells.push(std::mem::take(&mut cell));
            continue;
        }
        cell.push(c);
        if c == '"' && cell.starts_with('"') {
            is_in_quotes = !is_in_quotes;
        }
    }
    cells.push(cell);
    cells
}
