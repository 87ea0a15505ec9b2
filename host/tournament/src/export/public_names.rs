//! What a tournament's entrants are called in front of an audience, which never sees a student's id.

use std::collections::BTreeMap;

use agon_league::{ResultsTable, Site, Student};
use agon_referee::Replay;

use super::anonymous::Aliases;
use super::people::mark_rows;

/// In a class, an id with this many digits is no team's name.
const DIGITS_OF_AN_ID: usize = 3;
/// Nor is any name, in a class or not, that has this many in a row.
const DIGITS_OF_A_STUDENT_NUMBER: usize = 6;

pub struct PublicNames(Aliases);

impl PublicNames {
    /// Those of an anonymous export.
    pub fn aliases(table: &ResultsTable) -> Self {
        Self(Aliases::of(table, &mark_rows(table)))
    }

    /// Real names. Namesakes are numbered, and whoever is known only by an id has their alias.
    pub fn without_ids(table: &ResultsTable) -> Self {
        let (spec, rows) = (&table.spec, mark_rows(table));
        let mut names = Aliases::of(table, &rows);
        let mut namesakes = BTreeMap::<&str, usize>::new();
        for student in rows.iter().filter(|row| row.is_somebody()).map(|row| &row.student) {
            if is_known_by_id(student, spec.is_of_a_class()) {
                continue;
            }
            let number = namesakes.entry(&student.name).or_default();
            *number += 1;
            for entrant in spec.entrants_of(student) {
                let [with_id, numbered] = [student.id.clone(), number.to_string()]
                    .map(|mark| format!("{} ({mark})", student.name));
                let ending = table.label(entrant).strip_prefix(&with_id);
                names.0[entrant] = ending.map(|ending| numbered + ending);
            }
        }
        for (entrant, name) in names.0.iter_mut().enumerate() {
            let is_opponent = spec.students.is_empty() && !spec.is_ranked(entrant);
            name.take_if(|_| is_opponent && !has_student_number(table.label(entrant)));
        }
        Self(names)
    }

    pub fn name<'a>(&'a self, table: &'a ResultsTable, entrant: usize) -> &'a str {
        self.0.label(table, entrant)
    }

    /// Gives these names to the seats in the replay of match `number`.
    pub fn rename_seats(&self, table: &ResultsTable, number: u32, replay: &mut Replay) {
        let entrants = table.result(number).map_or(&[][..], |result| &result.fixture.entrants);
        self.0.mask_replay(&table.rules, replay, entrants, &[]);
    }
}

fn is_known_by_id(student: &Student, is_in_a_class: bool) -> bool {
    let Student { name, id, site, .. } = student;
    let is_numeric = id.chars().filter(char::is_ascii_digit).count() >= DIGITS_OF_AN_ID;
    let is_user_name = *site != Site::Plain && name == id;
    is_user_name || (is_in_a_class && is_numeric && name.contains(id)) || has_student_number(name)
}

/// A parameter's value, which follows `@`, is no such number.
fn has_student_number(label: &str) -> bool {
    let name = label.split('@').next().unwrap_or_default();
    name.split(|c: char| !c.is_ascii_digit()).any(|run| run.len() >= DIGITS_OF_A_STUDENT_NUMBER)
}
