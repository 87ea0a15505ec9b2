//! Exports a tournament, with the course site's own gradebook filled in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, Result, text};
use agon_league::{ResultsTable, Site};
use agon_tournament::export::{
    self, ExportOptions, Exported, FilmMaker, MarkRow, mark_rows, text_cell,
};
use agon_tournament::store::Store;

use crate::Gradebook;

/// Moodle's and other lists' headings for a mark, in lower case.
const MARK_HEADINGS: &str = "grade mark marks score points result bonus bewertung note punkte \
    calificación nota cijfer valutazione voto avaliação ocena betyg karakter";
/// A word of Moodle's heading for comments, in any of several languages.
const COMMENT_WORDS: [&str; 5] = ["comment", "kommentar", "coment", "opmerking", "feedback"];
/// As many columns and rows as a gradebook may have.
const WIDEST: usize = 2000;
const LONGEST: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub struct ExportRequest {
    pub to: PathBuf,
    pub options: ExportOptions,
    /// The site's file, which is read and not changed.
    pub gradebook: Option<PathBuf>,
    /// The heading that the marks go under. It is added if the gradebook has none like it.
    pub column: Option<String>,
}

/// A gradebook that cannot be filled in is refused before anything is written.
pub fn export(
    store: &Store,
    id: i64,
    request: &ExportRequest,
    films: FilmMaker,
    cancel: &Cancel,
) -> Result<Exported> {
    let examined = store.examine(id)?;
    let (mut gradebook, mut warnings) = (None, Vec::new());
    if let Some(path) = &request.gradebook {
        if let Some(damage) = &examined.damage {
            return Err(Error::Invalid(format!("there are no marks for a gradebook: {damage}")));
        }
        let filled = fill(id, &examined.table, path, request.column.as_deref())?;
        (gradebook, warnings) = (Some(filled.bytes), filled.warnings);
    }
    let (to, options) = (&request.to, request.options);
    let mut exported =
        export::export(store, (id, &examined), to, options, gradebook, films, cancel)?;
    exported.warnings.extend(warnings);
    Ok(exported)
}

struct Filled {
    bytes: Vec<u8>,
    warnings: Vec<String>,
}

fn fill(id: i64, table: &ResultsTable, path: &Path, heading: Option<&str>) -> Result<Filled> {
    let book = Gradebook::read(path)?;
    let mut rows = mark_rows(table);
    rows.retain(MarkRow::is_somebody);
    if rows.iter().all(|row| row.marks.is_none()) {
        let lack = if table.is_complete() { "has no marking scheme" } else { "is unfinished" };
        let why = format!("tournament {id} {lack}, so it has no marks for a gradebook");
        return Err(Error::Invalid(why));
    }
    let students: Vec<_> = rows.iter().map(|row| row.student.clone()).collect();
    let places = book.rows_of(&students);
    if places.iter().all(Option::is_none) {
        let why = format!("none of its rows is a student of tournament {id}, by id or by name");
        return Err(Error::file(path, why));
    }
    let column =
        marks_column(&book, heading, &table.spec.name).map_err(|why| Error::file(path, why))?;

    let mut warnings = mismatches(&book, &rows, &places);
    let mut changes = BTreeMap::new();
    let highest = rows.iter().filter_map(|row| row.marks).max().unwrap_or(0);
    if let Some(added) = &column.added {
        changes.extend(book.heading_row.map(|row| ((row, column.index), text_cell(added))));
        let possible =
            table.spec.config.marks.iter().map(|rule| rule.points).fold(highest, u32::max);
        changes.extend(book.points_row.map(|row| ((row, column.index), possible.to_string())));
        // Every row keeps the width of the headings.
        let is_used = |row: &usize| (0..column.index).any(|at| !book.cell(*row, at).is_empty());
        for row in (book.heading_row.unwrap_or(0)..LONGEST).filter(is_used) {
            changes.entry((row, column.index)).or_default();
        }
        if heading.is_none() && book.site != Site::Plain {
            warnings.push(format!(
                "no one column of the gradebook was plainly for these marks, so they are in a new \
                 one, `{added}`; name the column to use another"
            ));
        }
    }
    let comments = comments_column(&book);
    let mut replaced = Vec::new();
    for (row, place) in rows.iter().zip(&places) {
        let (Some(marks), Some(place)) = (row.marks, *place) else { continue };
        let comment = comments.map(|comments| (comments, comment(row)));
        for (index, value) in [(column.index, marks.to_string())].into_iter().chain(comment) {
            let earlier = book.cell(place, index);
            if earlier == value
                || number_in(earlier).is_some_and(|old| Some(old) == number_in(&value))
            {
                continue;
            }
            if !is_blank(earlier) && replaced.last() != Some(&row.student.name) {
                replaced.push(row.student.name.clone());
            }
            changes.insert((place, index), value);
        }
    }
    warnings.extend(naming("the gradebook already had another mark or comment for", replaced));
    if let Some(most) = maximum(&book, column.index).filter(|&most| most < f64::from(highest)) {
        warnings
            .push(format!("the gradebook's maximum is {most}, and the highest mark is {highest}"));
    }
    Ok(Filled { bytes: book.with_cells(&changes), warnings })
}

fn comment(row: &MarkRow) -> String {
    let reason = row.student.not_entered.iter().map(|why| format!(" Reason: {why}"));
    // Moodle reads a comment as HTML.
    let words = (row.why.clone() + &reason.collect::<String>()).replace('<', "‹").replace('>', "›");
    text_cell(&text::one_line(&words, 600))
}

fn mismatches(book: &Gradebook, rows: &[MarkRow], places: &[Option<usize>]) -> Vec<String> {
    let with_id =
        |name: &str, id: Option<&String>| match id.filter(|id| !id.is_empty() && *id != name) {
            Some(id) => format!("{name} ({id})").trim_start().to_owned(),
            None => name.to_owned(),
        };
    let unplaced = rows.iter().zip(places).filter(|(_, place)| place.is_none());
    let unplaced = unplaced.map(|(row, _)| with_id(&row.student.name, Some(&row.student.id)));
    let used: BTreeSet<_> = places.iter().flatten().collect();
    let unused = book.people.iter().filter(|person| !used.contains(&person.row));
    let unused = unused.map(|person| with_id(&person.name, person.ids.first()));
    let lists = [
        naming("the gradebook has no row, and so no mark, for", unplaced.collect()),
        naming(
            "the tournament has no student for these rows, which are unchanged",
            unused.collect(),
        ),
    ];
    lists.into_iter().flatten().collect()
}

fn naming(what: &str, names: Vec<String>) -> Option<String> {
    (!names.is_empty()).then(|| format!("{what}: {}", names.join("; ")))
}

struct MarksColumn {
    index: usize,
    /// Its heading, if it is new.
    added: Option<String>,
}

/// A column that has marks in it may be another assignment's, so it is used only when it is named.
fn marks_column(
    book: &Gradebook,
    asked: Option<&str>,
    tournament: &str,
) -> Result<MarksColumn, String> {
    let found = |index| Ok(MarksColumn { index, added: None });
    let all = 0..book.headings.len();
    let titled = |wanted: &str| -> Vec<usize> {
        let wanted = wanted.trim().to_lowercase();
        let is_it = |heading: &str| heading.to_lowercase() == wanted || title_of(heading) == wanted;
        all.clone().filter(|&index| is_it(&book.headings[index])).collect()
    };
    let is_empty =
        |&index: &usize| book.people.iter().all(|person| is_blank(book.cell(person.row, index)));
    let mut candidates =
        all.clone().filter(|&index| could_hold_marks(book.site, &book.headings[index]));
    match (&titled(asked.unwrap_or(tournament))[..], asked) {
        ([only], _) => return found(*only),
        ([_, _, ..], Some(asked)) => {
            return Err(format!("several columns are called `{asked}`; give the whole heading"));
        }
        (_, Some(_)) => {}
        (_, None) if book.site == Site::Moodle => {
            let unknown = "its column for the grade is not known by its heading; name the column";
            return candidates.next().map_or(Err(unknown.to_owned()), found);
        }
        (_, None) => {
            if let [only] = candidates.filter(is_empty).collect::<Vec<_>>()[..] {
                return found(only);
            }
        }
    }
    if let Some(asked) = asked.filter(|_| book.site == Site::Moodle) {
        return Err(text::unknown("column", asked, book.headings.iter().map(String::as_str)));
    }
    let width_of =
        |row| (0..WIDEST).rfind(|&at| !book.cell(row, at).is_empty()).map_or(0, |at| at + 1);
    let widths = book.people.iter().map(|person| width_of(person.row));
    let is_new_word = book.site == Site::Plain && titled("marks").is_empty();
    let added = asked.unwrap_or(if is_new_word { "marks" } else { tournament });
    Ok(MarksColumn {
        index: widths.fold(book.headings.len(), usize::max),
        added: Some(added.to_owned()),
    })
}

/// In lower case, without the number or the points that a site adds.
fn title_of(heading: &str) -> String {
    let without_points = heading.split(['[', '|']).next().unwrap_or(heading).trim();
    let title = without_points.rsplit_once('(').filter(|_| without_points.ends_with(')'));
    title.map_or(without_points, |(title, _)| title).trim().to_lowercase()
}

fn could_hold_marks(site: Site, heading: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let title = title_of(heading);
    match site {
        // `Week 9 (12345)`
        Site::Canvas => {
            let number = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
            number.is_some_and(|(_, number)| is_number(number))
        }
        // `Week 9 [Total Pts: 3 Score] |12345`
        Site::Blackboard => {
            let is_computed = ["total", "weighted total", "overall grade"].contains(&&*title);
            !is_computed && heading.rsplit_once('|').is_some_and(|(_, id)| is_number(id.trim()))
        }
        Site::Moodle | Site::Gradescope | Site::Plain => {
            MARK_HEADINGS.split_whitespace().any(|word| word == title)
        }
    }
}

fn comments_column(book: &Gradebook) -> Option<usize> {
    let is_for_comments =
        |heading: &String| COMMENT_WORDS.iter().any(|word| heading.to_lowercase().contains(word));
    book.headings.iter().rposition(is_for_comments).filter(|_| book.site == Site::Moodle)
}

/// The most that the site takes in that column, where the file says.
fn maximum(book: &Gradebook, column: usize) -> Option<f64> {
    match book.site {
        Site::Moodle => number_in(book.cell(book.people.first()?.row, column + 1)),
        _ => number_in(book.cell(book.points_row?, column)),
    }
}

/// Blackboard has words where work awaits its mark.
fn is_blank(cell: &str) -> bool {
    ["", "-", "needs grading", "needs marking", "in progress"].contains(&&*cell.to_lowercase())
}

fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}
