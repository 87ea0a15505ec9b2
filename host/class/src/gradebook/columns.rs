//! Finds the columns of a roster that say who each student is.

use agon_league::Site;

use super::matching::{Person, words};

/// In order of how well each serves as the id. Headings are compared without case, accents or spaces.
const ID_HEADINGS: &str = "identifier id sid studentid studentnumber studentno studentnr idnumber \
    matrikelnummer matriculationnumber matricule studentnummer orgdefinedid rosteridentifier userid \
    sisuserid username user login loginid sisloginid netid uid upi benutzername nomdutilisateur \
    githubusername github email emailaddress mail emailadresse courriel adressedecourriel";
const NAME_HEADINGS: &str = "fullname student studentname name names students displayname \
    vollstandigername nomcomplet nombrecompleto nomecompleto volledigenaam nom nombre nome naam";
const FIRST_NAME_HEADINGS: &str =
    "firstname firstnames givenname givennames forename first vorname prenom voornaam nombre nome";
const LAST_NAME_HEADINGS: &str = "lastname surname familyname last nachname nomdefamille achternaam \
    apellido apellidos cognome sobrenome name nom";
/// Rows that a site or a spreadsheet adds among the students.
const NOT_STUDENTS: &str = "pointspossible studenttest teststudent total totals sum average mean";

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    pub site: Site,
    /// The first is the one that the site goes by.
    pub ids: Vec<usize>,
    /// The parts of a name, in order.
    pub names: Vec<usize>,
    late: Option<usize>,
}

impl Columns {
    /// `None` if the row is not one of headings.
    pub fn from_headings(row: &[String]) -> Option<Self> {
        // A unit or a remark may follow a heading, in brackets.
        let key = |heading: &String| words(heading.split(['(', '[']).next().unwrap_or("")).concat();
        let keys: Vec<String> = row.iter().map(key).collect();
        let place = |wanted: &str| keys.iter().position(|key| key == wanted);
        let first_of = |headings: &str| headings.split_whitespace().find_map(place);

        let mut ids: Vec<usize> = ID_HEADINGS.split_whitespace().filter_map(place).collect();
        for (column, heading) in row.iter().enumerate() {
            let words = words(heading);
            if words.len() == 2 && words[1] == "id" && !ids.contains(&column) {
                ids.push(column);
            }
        }
        let names = match (first_of(FIRST_NAME_HEADINGS), first_of(LAST_NAME_HEADINGS)) {
            (Some(first), Some(last)) if place("fullname").is_none() => vec![first, last],
            (first, last) => first_of(NAME_HEADINGS).or(first).or(last).into_iter().collect(),
        };
        if ids.is_empty() && names.is_empty() {
            return None;
        }
        let has = |headings: &[&str]| headings.iter().all(|heading| place(heading).is_some());
        let site = if has(&["student", "id", "section"]) || has(&["id", "sisloginid"]) {
            Site::Canvas
        } else if has(&["username", "lastname"]) && !has(&["idnumber"]) && !has(&["orgdefinedid"]) {
            ids.sort_by_key(|&column| keys[column] != "username");
            Site::Blackboard
        } else if has(&["sid", "email"]) {
            Site::Gradescope
        } else {
            Site::Plain
        };
        Some(Self { site, ids, names, late: first_of("late lateness status") })
    }

    /// For a bare list: a column with a digit or an `@` in most cells holds ids, and the first two
    /// of the others hold names.
    pub fn from_contents(rows: &[Vec<String>]) -> Self {
        let mut columns = Self::default();
        for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0).min(4) {
            let cells = rows.iter().filter_map(|row| row.get(column)).filter(|it| !it.is_empty());
            if 2 * cells.clone().filter(|cell| could_be_id(cell)).count() > cells.clone().count() {
                columns.ids.push(column);
            } else if columns.names.len() < 2 && cells.count() > 0 {
                columns.names.push(column);
            }
        }
        columns
    }

    /// Moodle's worksheet is known in any language by its first column: `Participant 123`.
    pub fn notice_moodle(&mut self, rows: &[Vec<String>]) {
        let leftmost = rows.iter().filter_map(|row| first_filled(row)).min();
        let Some(column) = self.ids.first().copied().or(leftmost) else { return };
        let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        let words: Vec<_> = cells.filter_map(|cell| Some(participant(cell)?.0)).collect();
        let is_uniform = 2 * words.len() > rows.len() && words.iter().all(|word| *word == words[0]);
        let could_be_ids = self.ids.first() == Some(&column) || !self.names.contains(&column);
        let has_worksheet_width = rows.iter().any(|row| row.len() >= 6);
        if is_uniform && could_be_ids && (has_worksheet_width || words[0] == "Participant") {
            self.site = Site::Moodle;
            self.ids.retain(|&other| other != column);
            self.ids.insert(0, column);
        }
    }

    /// `None` for a row that is nobody's.
    pub fn person(&self, row: usize, cells: &[String]) -> Option<Person> {
        let cell = |column: &usize| cells.get(*column).map_or("", String::as_str);
        let parts = self.names.iter().flat_map(|column| cell(column).split_whitespace());
        let name = parts.collect::<Vec<_>>().join(" ");
        let mut ids: Vec<String> = self.ids.iter().map(cell).map(plain_id).collect();
        if self.site == Site::Moodle {
            ids[0] = participant(&ids[0])?.1.to_owned();
        }
        let is_keyed = [Site::Canvas, Site::Blackboard].contains(&self.site);
        let lead = first_filled(cells).map_or("", |column| &cells[column]);
        let is_filler = |text: &str| {
            let key = words(text).concat();
            NOT_STUDENTS.split_whitespace().any(|filler| filler == key)
        };
        if (is_keyed && ids[0].is_empty()) || is_filler(lead) || lead.starts_with('#') {
            return None;
        }
        ids.retain(|id| !id.is_empty());
        if words(&(ids.concat() + &name)).is_empty() {
            return None;
        }
        let late = self.late.as_ref().is_some_and(|column| says_late(cell(column)));
        Some(Person { row, name, ids, late })
    }
}

pub(super) fn could_be_id(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit() || c == '@')
}

fn first_filled(cells: &[String]) -> Option<usize> {
    cells.iter().position(|cell| !cell.is_empty())
}

/// The word and the number of `Participant 123`.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let (word, number) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let word = word.trim();
    (word.len() >= 6 && !number.is_empty() && !could_be_id(word)).then_some((word, number))
}

/// Without what a spreadsheet adds to a number, or to keep one as text.
fn plain_id(cell: &str) -> String {
    let id = cell.trim_start_matches(['\'', '=', '#']).trim_matches('"');
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| id.strip_suffix(zeros));
    let groups: Vec<_> =
        whole.unwrap_or(id).split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    if groups.iter().all(|group| is_number(group)) && groups[1..].iter().all(|it| it.len() == 3) {
        return groups.concat();
    }
    id.to_owned()
}

/// Reads Moodle's `Submitted for grading - 2 hours late`, Gradescope's `02:00:00`, or a plain yes.
fn says_late(cell: &str) -> bool {
    let words = words(cell);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    let is_delay = cell.contains(':')
        && cell.chars().all(|c| c.is_ascii_digit() || c == ':')
        && cell.contains(|c| ('1'..='9').contains(&c));
    let is_said = ["late", "spat", "retard", "tarde", "laat", "ritardo"].into_iter().any(has);
    (is_said && !has("not")) || is_delay || ["yes", "y", "true", "1"].contains(&&*words.concat())
}
