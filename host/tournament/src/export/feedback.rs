//! A private folder for each student, and all of them as the zip that a course site takes back.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use agon_base::{Cancel, Error, Result, text};
use agon_engine::replay_file;
use agon_league::{MatchResult, ResultsTable, Site, Standing, Student};
use agon_referee::{Replay, SeatOutcome};
use zip::write::SimpleFileOptions;

use super::anonymous::{Aliases, without_match_number};
use super::films::{Film, Studio};
use super::folder::ExportFolder;
use super::people::MarkRow;
use super::report;

pub(super) const ZIP: &str = "feedback.zip";
/// Under the 255 bytes that most disks allow a name.
const LONGEST_FOLDER_BYTES: usize = 240;
/// Films are made side by side for this many students, whose replays are in memory meanwhile.
const STUDENTS_AT_ONCE: usize = 32;
const MOODLE_ENDING: &str = "_assignsubmission_file";

/// Gives a match's replay by its number, if there is a sound one.
pub(super) type Replays<'a> = dyn FnMut(u32) -> Result<Option<Replay>> + 'a;

pub(super) fn write(
    table: &ResultsTable,
    rows: &[MarkRow],
    replays: &mut Replays,
    studio: &mut Studio,
    folder: &mut ExportFolder,
    cancel: &Cancel,
) -> Result<()> {
    let aliases = Aliases::of(table, rows);
    let mut matches_of = vec![Vec::new(); table.spec.entrants.len()];
    for result in &table.results {
        for &entrant in &result.fixture.entrants {
            matches_of[entrant].push(&**result);
        }
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut taken = BTreeSet::new();
    let students: Vec<&MarkRow> = rows.iter().filter(|row| row.is_somebody()).collect();
    for students in students.chunks(STUDENTS_AT_ONCE) {
        let mut enclosures = Vec::new();
        for row in students {
            cancel.check()?;
            enclosures.push(Enclosures::of(table, row, &aliases, &matches_of, replays)?);
        }
        let filmed = enclosures
            .iter()
            .map(|own| own.filmed.as_ref().map(|(title, replay)| (*title, replay)));
        let films = studio.make(&filmed.collect::<Vec<_>>())?;
        for ((row, enclosures), film) in students.iter().zip(enclosures).zip(films) {
            let theirs = folder_name(&row.student, &mut taken);
            for (name, bytes) in enclosures.with_letter(table, row, &aliases, film) {
                let path = format!("{theirs}/{name}");
                let mut add = || -> io::Result<()> {
                    zip.start_file(&path, SimpleFileOptions::default())?;
                    zip.write_all(&bytes)
                };
                add().map_err(|why| Error::Host(format!("{ZIP} cannot be made: {why}")))?;
                folder.write(&format!("feedback/{path}"), Ok(bytes))?;
            }
        }
    }
    folder.write(ZIP, zip.finish().map(Cursor::into_inner).map_err(io::Error::from))
}

/// The replays in one student's folder.
#[derive(Default)]
struct Enclosures {
    files: Vec<(String, Vec<u8>)>,
    /// A line about each.
    lines: Vec<String>,
    /// The one to make a film of, and its title: their best, or else one with a fault.
    filmed: Option<(&'static str, Replay)>,
}

impl Enclosures {
    fn of(
        table: &ResultsTable,
        row: &MarkRow,
        aliases: &Aliases,
        matches_of: &[Vec<&MatchResult>],
        replays: &mut Replays,
    ) -> Result<Self> {
        let own: Vec<usize> = table.spec.entrants_of(&row.student).collect();
        let mut enclosures = Self::default();
        for &entrant in &own {
            for (kind, result) in worth_watching(entrant, &matches_of[entrant]) {
                let Some(mut replay) = replays(result.fixture.number)? else { continue };
                aliases.mask_replay(&table.rules, &mut replay, &result.fixture.entrants, &own);
                let role = if own.len() > 1 { table.spec.role_of(entrant) } else { "match" };
                let name = safe_name(&format!("{kind}-{role}.{}", replay_file::EXTENSION));
                let seats: Vec<_> = replay.spec.sides().iter().map(|side| side.label).collect();
                enclosures.lines.push(format!("{name}: {}", seats.join(", ")));
                enclosures.files.push((name, replay_file::encode(&replay).map_err(Error::host)?));
                if kind == "best" {
                    enclosures.filmed = Some(("Your best match", replay));
                } else {
                    enclosures.filmed.get_or_insert(("One of your matches", replay));
                }
            }
        }
        Ok(enclosures)
    }

    /// Every file of the folder, by name.
    fn with_letter(
        self,
        table: &ResultsTable,
        row: &MarkRow,
        aliases: &Aliases,
        film: Option<Film>,
    ) -> Vec<(String, Vec<u8>)> {
        let (mut files, letter) = (self.files, letter(table, row, aliases, &self.lines));
        files.push(("feedback.txt".to_owned(), text::printable(&letter).into_bytes()));
        if let Some(film) = film {
            let page = report::feedback_page(table, &letter, &film);
            files.push(("feedback.html".to_owned(), page.into_bytes()));
        }
        if !row.student.build_log.is_empty() {
            let log = text::printable(&row.student.build_log);
            files.push(("build-log.txt".to_owned(), log.into_bytes()));
        }
        files
    }
}

/// An entrant's first match with a fault, and its best and its worst without one.
fn worth_watching<'a>(
    entrant: usize,
    matches: &[&'a MatchResult],
) -> Vec<(&'static str, &'a MatchResult)> {
    let own_seat = |result: &'a MatchResult| -> Option<(&'a MatchResult, &'a SeatOutcome)> {
        Some((result, result.seats().find(|(who, _)| *who == entrant)?.1))
    };
    let (faulted, mut sound): (Vec<_>, Vec<_>) =
        matches.iter().copied().filter_map(own_seat).partition(|(_, seat)| seat.fault.is_some());
    // Among equals, the digest decides, since the schedule's order would tell whose name is first.
    let digest = |result: &'a MatchResult| &result.outcome.digest;
    sound.sort_by(|a, b| a.1.score.total_cmp(&b.1.score).then(digest(a.0).cmp(digest(b.0))));
    let fault = faulted.into_iter().min_by_key(|(result, _)| digest(result));
    let (best, worst) = (sound.pop(), sound.first().copied());
    let chosen = [("fault", fault), ("best", best), ("worst", worst)].into_iter();
    chosen.filter_map(|(kind, found)| Some((kind, found?.0))).collect()
}

fn letter(table: &ResultsTable, row: &MarkRow, aliases: &Aliases, replays: &[String]) -> String {
    let student = &row.student;
    let mut letter = format!(
        "{}\nFeedback for {}\nTo your classmates you are {}, and they appear here by alias too.\n",
        table.spec.name, student.name, student.alias
    );
    let mut section = |title: &str, lines: &[String]| {
        if !lines.is_empty() {
            letter += &format!("\n{title}\n");
            letter.extend(lines.iter().map(|line| format!("  {line}\n")));
        }
    };

    let mut mark = Vec::from_iter(row.marks.map(|marks| text::count(marks.into(), "mark")));
    mark.extend((!row.why.is_empty()).then(|| row.why.clone()));
    if !table.is_complete() {
        mark.push("The tournament is unfinished, so nothing here is final.".to_owned());
    }
    section("Your mark", &mark);
    let mut entry =
        Vec::from_iter(student.not_entered.iter().map(|why| format!("Not entered: {why}")));
    entry.extend(student.late.then(|| "It was handed in late.".to_owned()));
    entry.extend(student.notes.iter().cloned());
    if !student.build_log.is_empty() {
        entry.push("build-log.txt has what the compiler said.".to_owned());
    }
    section("Your submission", &entry);
    for standing in &row.standings {
        let role = if row.standings.len() > 1 {
            format!(" as {}", table.spec.role_of(standing.entrant))
        } else {
            String::new()
        };
        section(&format!("Your result{role}"), &result_lines(table, standing));
        section(&format!("Faults and warnings{role}"), &fault_lines(table, standing.entrant));
        section(&format!("Against each opponent{role}"), &opponent_lines(table, standing, aliases));
    }
    section("The marking scheme", &table.scheme_in_words());
    section("Replays, which open with `agon replay FILE`", replays);
    letter
}

fn result_lines(table: &ResultsTable, standing: &Standing) -> Vec<String> {
    let Standing { rank, wins, draws, losses, .. } = *standing;
    let role = table.spec.role_of(standing.entrant);
    let field = table.standings.iter().filter(|other| table.spec.role_of(other.entrant) == role);
    let mut lines = vec![
        format!("Rank {rank} of {}, by {}", field.count(), table.ranked_by().title()),
        format!(
            "Mean score {}; {wins} won, {draws} drawn, {losses} lost",
            text::score(standing.score)
        ),
        without_match_number(&table.remarks(standing)),
    ];
    lines.retain(|line| !line.is_empty());
    lines
}

fn fault_lines(table: &ResultsTable, entrant: usize) -> Vec<String> {
    let own = table.incidents.iter().filter(|incident| incident.entrant == entrant);
    let lines = own.map(|incident| {
        let what = incident.kind.map_or("warning".to_owned(), |kind| format!("{kind} fault"));
        format!("{what} in {}: {}", text::count(incident.matches.into(), "match"), incident.message)
    });
    lines.collect()
}

fn opponent_lines(table: &ResultsTable, standing: &Standing, aliases: &Aliases) -> Vec<String> {
    let entrant = standing.entrant;
    let meeting = |other| {
        let means = [table.mean_against(entrant, other)?, table.mean_against(other, entrant)?];
        Some((means, if other == entrant { "yourself" } else { aliases.label(table, other) }))
    };
    let mut met: Vec<_> = (0..table.spec.entrants.len()).filter_map(meeting).collect();
    met.sort_by(|a, b| b.0[0].total_cmp(&a.0[0]).then(a.1.cmp(b.1)));
    let line = |[own, theirs]: [&str; 2], name: &str| format!("{own:>10} {theirs:>10}   {name}");
    let heading = (!met.is_empty()).then(|| line(["Your mean", "Theirs"], "Opponent"));
    let rows = met
        .into_iter()
        .map(|([own, theirs], name)| line([&text::score(own), &text::score(theirs)], name));
    heading.into_iter().chain(rows).collect()
}

/// Moodle finds the student by the name of the folder. `taken` has the names so far, in lower case.
fn folder_name(student: &Student, taken: &mut BTreeSet<String>) -> String {
    let Student { name, id, submission, .. } = student;
    let wanted = match student.site {
        Site::Moodle if submission.contains(MOODLE_ENDING) => submission.clone(),
        Site::Moodle => format!("{}_{id}{MOODLE_ENDING}", name.replace('_', " ")),
        _ if id.is_empty() || name.contains(id) => name.clone(),
        _ => format!("{name}_{id}"),
    };
    let wanted = safe_name(&wanted);
    let (mut name, mut copies) = (wanted.clone(), 1);
    while !taken.insert(name.to_lowercase()) {
        copies += 1;
        name = format!("{wanted} ({copies})");
    }
    name
}

/// One part of a path, on any system. A long name keeps its end, where the id is.
fn safe_name(name: &str) -> String {
    let name = text::one_line(name, usize::MAX).replace(|c| "/\\:*?\"<>|".contains(c), "-");
    let start = name.ceil_char_boundary(name.len().saturating_sub(LONGEST_FOLDER_BYTES));
    match name[start..].trim_matches(['.', ' ']) {
        "" => "student".to_owned(),
        name => agon_base::os::harmless_name(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_becomes_one_folder_of_its_own() {
        let mut taken = BTreeSet::new();
        let mut folder = |name: &str| {
            folder_name(&Student { name: name.to_owned(), ..Student::default() }, &mut taken)
        };
        assert_eq!(folder("../a\\b\n"), "-a-b");
        assert_eq!([folder(".."), folder("Student")], ["student", "Student (2)"]);
        assert_eq!(folder(&"é".repeat(300)).len(), LONGEST_FOLDER_BYTES);
    }
}
