//! Whose each entrant is, and what each of them has earned.

use std::collections::BTreeSet;
use std::path::Path;

use agon_engine::BUNDLED;
use agon_league::{Part, Recipient, ResultsTable, Standing, Status, Student};

/// A student, with their results. Outside a class, each entrant or rejected file stands for one.
pub struct MarkRow<'a> {
    pub student: Student,
    /// One for each role that they entered, the best ranked first.
    pub standings: Vec<&'a Standing>,
    /// Over all their roles. `None` with no marking scheme, and until the tournament is finished.
    pub marks: Option<u32>,
    /// Why that mark, fit for them to read.
    pub why: String,
}

impl MarkRow<'_> {
    pub fn status(&self) -> String {
        let has = |status| self.standings.iter().any(|standing| standing.status == status);
        match [Status::Disqualified, Status::Faulted, Status::Ok]
            .into_iter()
            .find(|&worst| has(worst))
        {
            Some(status) => status.to_string(),
            None if !self.student.entrants.is_empty() => "opponent".to_owned(),
            None if self.student.submission.is_empty() => "absent".to_owned(),
            None => "rejected".to_owned(),
        }
    }

    /// Whether anyone is there to be told: a bundled agent is nobody's.
    pub fn is_somebody(&self) -> bool {
        self.student.submission != BUNDLED || !self.student.id.is_empty()
    }
}

/// A row for each student, the excluded and the absent included.
pub fn mark_rows(table: &ResultsTable) -> Vec<MarkRow<'_>> {
    let spec = &table.spec;
    let students = if spec.students.is_empty() { stand_ins(table) } else { spec.students.clone() };
    let row = |(index, student): (usize, &Student)| {
        let entrants: Vec<usize> = spec.entrants_of(student).collect();
        let mut standings: Vec<_> = table
            .standings
            .iter()
            .filter(|standing| entrants.contains(&standing.entrant))
            .collect();
        standings.sort_by_key(|standing| standing.rank);
        let mut recipients: Vec<_> =
            standings.iter().map(|standing| Recipient::Entrant(standing.entrant)).collect();
        if entrants.is_empty() && spec.students.is_empty() {
            recipients.push(Recipient::File(student.submission.clone()));
        } else if entrants.is_empty() {
            recipients.push(Recipient::Student(index));
        }
        let is_by_hand = recipients.iter().any(|recipient| table.is_marked_by_hand(recipient));
        let is_marked = table.is_complete()
            && !recipients.is_empty()
            && (spec.config.has_marks() || is_by_hand);

        let (mut total, mut reasons) = (0_u32, Vec::new());
        for recipient in recipients.iter().filter(|_| is_marked) {
            let mark = table.mark_of(recipient);
            total = total.saturating_add(mark.marks);
            reasons.push(match recipient {
                Recipient::Entrant(entrant) if recipients.len() > 1 => {
                    format!("As {}: {}", spec.role_of(*entrant), mark.why)
                }
                _ => mark.why,
            });
        }
        let mut why = reasons.join(" ");
        if is_by_hand {
            why = without_classmates(&why, student, &students);
        }
        MarkRow { student: student.clone(), standings, marks: is_marked.then_some(total), why }
    };
    students.iter().enumerate().map(row).collect()
}

/// In order of file, whose name is all that is known of its author.
fn stand_ins(table: &ResultsTable) -> Vec<Student> {
    let spec = &table.spec;
    let author = |file: &str| {
        let top = Path::new(file.split('/').next().unwrap_or(file));
        let id = top.file_stem().filter(|_| file != BUNDLED).unwrap_or_default();
        Student { id: id.display().to_string(), submission: file.to_owned(), ..Student::default() }
    };
    let entries = table.standings.iter().map(|standing| &spec.entrants[standing.entrant]);
    let entered = entries.filter(|entry| entry.part == Part::Contender).map(|entry| {
        let label = entry.seat.label.clone();
        Student { name: label.clone(), entrants: vec![label], ..author(&entry.file) }
    });
    let rejected = spec.rejected.iter().map(|rejected| Student {
        name: rejected.file.clone(),
        not_entered: Some(rejected.reason.clone()),
        ..author(&rejected.file)
    });
    let mut students: Vec<_> = entered.chain(rejected).collect();
    students.sort_by(|a, b| (&a.submission, &a.name).cmp(&(&b.submission, &b.name)));
    Student::give_aliases(&mut students, spec.seed);
    students
}

/// An organiser's reason may name whom a student copied from.
fn without_classmates(reason: &str, reader: &Student, everyone: &[Student]) -> String {
    let is_letter = char::is_alphanumeric;
    let words_of = |student: &Student| -> Vec<String> {
        let words =
            student.name.split(|c| !is_letter(c)).chain(student.id.split(|c| !is_letter(c)));
        words.filter(|word| word.chars().count() > 1).map(str::to_lowercase).collect()
    };
    let own = words_of(reader);
    let hidden: BTreeSet<_> =
        everyone.iter().flat_map(words_of).filter(|word| !own.contains(word)).collect();
    let hide = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_letter(c));
        if hidden.contains(&word.to_lowercase()) {
            format!("[…]{}", &piece[word.len()..])
        } else {
            piece.to_owned()
        }
    };
    reason.split_inclusive(|c| !is_letter(c)).map(hide).collect()
}
