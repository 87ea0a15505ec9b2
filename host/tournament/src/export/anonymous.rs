//! A tournament as classmates may see it.
//!
//! Names are not all that tells who is who. Aliases are drawn from the tournament's seed, and the
//! schedule follows the alphabet, so that seed and the matches' numbers are left out too.

use std::sync::Arc;

use agon_engine::BUNDLED;
use agon_games::Seed;
use agon_league::{FieldEntry, MatchResult, Part, ResultsTable, TournamentSpec};
use agon_referee::{Outcome, Replay, Rules, SeatSpec};

use super::people::MarkRow;

/// What classmates see of each entrant. `None` is one of the house's or Agon's, which has no secret.
pub(super) struct Aliases(pub(super) Vec<Option<String>>);

impl Aliases {
    pub fn of(table: &ResultsTable, rows: &[MarkRow]) -> Self {
        let spec = &table.spec;
        let mut aliases = vec![None; spec.entrants.len()];
        for row in rows.iter().filter(|row| row.is_somebody()) {
            for entrant in spec.entrants_of(&row.student) {
                let alias = &row.student.alias;
                let has_roles = table.rules.info.roles.len() > 1;
                let with_role = || format!("{alias} ({})", spec.role_of(entrant));
                aliases[entrant] = Some(if has_roles { with_role() } else { alias.clone() });
            }
        }
        // Outside a class, nothing says that an opponent from a plugin folder is not a student's.
        let is_unknown = |entry: &FieldEntry| {
            spec.students.is_empty() && entry.part == Part::Panel && entry.file != BUNDLED
        };
        let mut unknown: Vec<_> =
            (0..aliases.len()).filter(|&entrant| is_unknown(&spec.entrants[entrant])).collect();
        unknown.sort_by_key(|&entrant| spec.seed.child(u64::MAX / 2 + entrant as u64).0);
        for (number, entrant) in (1..).zip(unknown) {
            aliases[entrant] = Some(format!("Opponent {number}"));
        }
        Self(aliases)
    }

    pub fn label<'a>(&'a self, table: &'a ResultsTable, entrant: usize) -> &'a str {
        self.0[entrant].as_deref().unwrap_or(table.label(entrant))
    }

    /// Takes the names, hashes, parameters, errors, CPU time and debug output of students out of a
    /// replay with these entrants, but for those that are the reader's `own`. It still verifies.
    pub fn mask_replay(
        &self,
        rules: &Rules,
        replay: &mut Replay,
        entrants: &[usize],
        own: &[usize],
    ) {
        let sides: Vec<_> = replay.spec.sides().into_iter().map(|side| side.seats).collect();
        for (seats, entrant) in sides.into_iter().zip(entrants) {
            let Some(alias) = self.0[*entrant].as_ref().filter(|_| !own.contains(entrant)) else {
                continue;
            };
            for team in replay.spec.teams.iter_mut().filter(|team| team.seats() == seats) {
                team.label.clone_from(alias);
            }
            replay.notes.retain(|note| !seats.contains(&note.seat.into()));
            for seat in seats {
                mask_seat(rules, &mut replay.spec.seats[seat], alias);
                mask_outcome(&mut replay.outcome, seat, alias);
                replay.cpu[seat] = None;
            }
        }
    }

    pub fn mask_table(&self, table: &ResultsTable) -> MaskedTable {
        let mut spec = TournamentSpec {
            seed: Seed(0),
            rejected: Vec::new(),
            students: Vec::new(),
            amendments: Vec::new(),
            ..(*table.spec).clone()
        };
        for (entry, alias) in spec.entrants.iter_mut().zip(&self.0) {
            if let Some(alias) = alias {
                mask_seat(&table.rules, &mut entry.seat, alias);
            }
            entry.file.clear();
        }

        let mut masked = table.clone();
        masked.spec = Arc::new(spec);
        masked.incidents.clear();
        for standing in &mut masked.standings {
            standing.note = without_match_number(&standing.note);
            standing.why_marks.clear();
            standing.marks = 0;
        }
        let role = |entrant| {
            table.rules.info.roles.iter().position(|role| *role == table.spec.role_of(entrant))
        };
        masked
            .standings
            .sort_by_key(|row| (role(row.entrant), row.rank, self.label(table, row.entrant)));

        let labels = |result: &MatchResult| -> Vec<&str> {
            result.fixture.entrants.iter().map(|&entrant| self.label(table, entrant)).collect()
        };
        masked.results.sort_by_cached_key(|result| (result.fixture.run, labels(result)));
        let stored_numbers = masked.results.iter().map(|result| result.fixture.number).collect();
        for (number, result) in (1..).zip(&mut masked.results) {
            let MatchResult { fixture, outcome, .. } = Arc::make_mut(result);
            fixture.number = number;
            for (seat, &entrant) in fixture.entrants.iter().enumerate() {
                if let Some(alias) = &self.0[entrant] {
                    mask_outcome(outcome, seat, alias);
                }
            }
        }
        MaskedTable { table: masked, stored_numbers }
    }
}

/// Only for showing: its spec no longer gives its results.
pub(super) struct MaskedTable {
    pub table: ResultsTable,
    /// For each of its results, the number that the store has it under.
    pub stored_numbers: Vec<u32>,
}

fn mask_seat(rules: &Rules, seat: &mut SeatSpec, alias: &str) {
    alias.clone_into(&mut seat.label);
    if let Some(agent) = &mut seat.agent {
        alias.clone_into(&mut agent.name);
        agent.plugin = "0".repeat(agent.plugin.len());
        agent.runtime = None;
        // One that is free text could hold a name, and is then of no meaning to the rules.
        let is_decisive =
            |key: &str, value: &str| rules.decisive_parameters.contains(&(key, value));
        agent.params.0.retain(|key, value| is_decisive(key, value));
    }
}

fn mask_outcome(outcome: &mut Outcome, seat: usize, alias: &str) {
    let seat = &mut outcome.seats[seat];
    seat.warnings.clear();
    if let Some(fault) = &mut seat.fault {
        fault.message = format!("{alias} is out");
    }
}

/// "disqualified: a forbidden call in match 3" without its last three words.
pub(super) fn without_match_number(note: &str) -> String {
    match note.split_once(" in match ") {
        Some((start, rest)) => {
            start.to_owned() + rest.trim_start_matches(|c: char| c.is_ascii_digit())
        }
        None => note.to_owned(),
    }
}
