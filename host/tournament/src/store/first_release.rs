//! Checksums for a store of the first release, which had none.
//!
//! Its replays did have one, and each repeats its result, seed, settings and seats. So only what
//! the replays bear out is given a checksum, and the rest reads as damaged.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use agon_base::text;
use agon_engine::{Catalog, replay_file};
use agon_league::{Fixture, ResultsTable, Summary, TournamentSpec, validate};
use agon_referee::{Isolation, MatchSpec, Rules, SeatSpec};
use rusqlite::Connection;

use super::checksums::{self, Part, SPEC, STRUCK, SUMMARY, bytes_in};
use super::failure::{self, Attempt, unless_damaged};
use super::rebuild;
use crate::finished::result_of;

/// Stands for a match that is damaged or lost.
const NO_CHECKSUMS: [i64; 2] = [0, 0];

/// What was found of each tournament.
#[derive(Default)]
pub(super) struct Findings(BTreeMap<i64, Finding>);

#[derive(Default)]
struct Finding {
    damaged_parts: Vec<Part>,
    matches: BTreeMap<u32, [i64; 2]>,
}

/// Reads every replay of a store of that version, and nothing of any other.
pub(super) fn check_if_due(
    catalog: &Catalog,
    store: &Connection,
    version: usize,
) -> Attempt<Findings> {
    let mut findings = Findings::default();
    if version == 1 {
        for id in rebuild::tournament_ids(store)? {
            findings.0.insert(id, check(catalog, store, id)?);
        }
    }
    Ok(findings)
}

impl Findings {
    pub fn record(self, store: &Connection) -> Attempt<()> {
        for (id, Finding { damaged_parts, matches }) in self.0 {
            for part in Part::ALL {
                if damaged_parts.iter().any(|damaged| damaged.name == part.name) {
                    tracing::warn!("{}", part.damaged(id));
                    continue;
                }
                match part.seal(store, id) {
                    Err(why) if failure::is_damage(&*why) => tracing::warn!("{}", part.damaged(id)),
                    sealed => sealed?,
                }
            }
            for (number, sums) in matches {
                checksums::record_match(store, id, number, sums)?;
            }
        }
        Ok(())
    }
}

fn check(catalog: &Catalog, store: &Connection, id: i64) -> Attempt<Finding> {
    let text_of = |sql| unless_damaged(store.query_row(sql, [id], |row| row.get::<_, String>(0)));
    let summary: Option<Summary> = text_of("SELECT summary FROM tournaments WHERE id = ?")?
        .and_then(|json| serde_json::from_str(&json).ok());
    let spec = text_of("SELECT spec FROM specs WHERE tournament = ?")?;
    let Some((rules, spec)) = spec.and_then(|json| playable(catalog, &json)) else {
        return Ok(Finding { damaged_parts: vec![SPEC], ..Finding::default() });
    };

    let mut finding = Finding::default();
    let (mut results, mut of_another_match) = (Vec::new(), BTreeSet::new());
    let columns = ("matches", "result, replay");
    let unreadable = checksums::for_each_match(store, columns, id, |number, row| {
        let (json, file) = (bytes_in(row, 1)?, bytes_in(row, 2)?);
        finding.matches.insert(number, NO_CHECKSUMS);
        let Some(result) = checksums::parse_result(number, json) else { return Ok(()) };
        // A match that was too long for a replay has nothing to be checked against.
        if !file.is_empty() {
            let Ok(replay) = replay_file::decode(catalog, file) else { return Ok(()) };
            let replayed = result_of(&rules, &spec, result.fixture.clone(), &replay);
            if !replayed.is_ok_and(|replayed| replayed == result) {
                return Ok(());
            }
            if !is_match_of(&spec, &result.fixture, &replay.spec) {
                of_another_match.insert(number);
            }
        }
        let sums = [json, file].map(|bytes| checksums::of_match(id, number, bytes));
        finding.matches.insert(number, sums);
        results.push(Arc::new(result));
        Ok(())
    })?;

    let struck = struck_entrants(store, id, &spec)?;
    if struck.is_none() {
        finding.damaged_parts.push(STRUCK);
    }
    let (table, pending) =
        ResultsTable::with_pending(rules, spec, results.clone(), struck.unwrap_or_default());
    // The schedule vouches for such a match's fixture, so it is the spec that has changed.
    if of_another_match.iter().any(|&number| table.result(number).is_some()) {
        finding.damaged_parts.push(SPEC);
    }
    let was_complete = summary.as_ref().is_some_and(|summary| summary.complete);
    let stored: BTreeMap<_, _> =
        results.iter().map(|result| (result.fixture.number, &result.fixture)).collect();
    let is_lost = |due: &&Fixture| {
        was_complete || stored.get(&due.number).is_some_and(|found| found.entrants == due.entrants)
    };
    let lost = pending.iter().filter(is_lost).map(|fixture| fixture.number);
    for number in lost.chain(unreadable).chain(of_another_match) {
        finding.matches.insert(number, NO_CHECKSUMS);
    }
    if summary != Some(table.summary()) {
        finding.damaged_parts.push(SUMMARY);
    }
    Ok(finding)
}

fn playable(catalog: &Catalog, json: &str) -> Option<(Arc<Rules>, Arc<TournamentSpec>)> {
    let latest = |game: &str| Some(catalog.latest(game).ok()?.info.rules_version);
    let spec = TournamentSpec::from_json(json, latest).ok()?;
    let rules = catalog.find(&spec.game, spec.rules_version).ok()?;
    validate::check(&rules.info, &spec).ok()?;
    Some((rules.clone(), Arc::new(spec)))
}

fn is_match_of(spec: &TournamentSpec, fixture: &Fixture, played: &MatchSpec) -> bool {
    let entries = fixture.entrants.iter().map(|&entrant| Some(&spec.entrants.get(entrant)?.seat));
    let seats: Vec<_> = entries.chain(spec.house_seats.iter().map(Some)).collect();
    // A label is tidied when its replay is read.
    let tidy = |seat: &SeatSpec| text::one_line(&seat.label, 2000);
    let is_same = |(ours, theirs): (&Option<&SeatSpec>, &SeatSpec)| {
        ours.is_some_and(|ours| ours.agent == theirs.agent && tidy(ours) == tidy(theirs))
    };
    // A match that one process could not finish was played again with one for each seat.
    let mut settings = played.settings.clone();
    settings.set(Isolation::KEY, spec.isolation());
    (&played.game, played.rules_version) == (&spec.game, spec.rules_version)
        && played.seed == spec.seed.child(fixture.seed)
        && (settings == spec.settings || played.settings == spec.settings)
        && seats.len() == played.seats.len()
        && seats.iter().zip(&played.seats).all(is_same)
}

/// `None` if the table and its index, which each hold the list, disagree.
fn struck_entrants(
    store: &Connection,
    id: i64,
    spec: &TournamentSpec,
) -> Attempt<Option<Vec<usize>>> {
    let read = |source: &str| -> rusqlite::Result<Vec<usize>> {
        let sql = format!("SELECT entrant FROM {source} WHERE tournament = ? ORDER BY 1");
        let mut select = store.prepare(&sql)?;
        select.query_map([id], |row| Ok(row.get::<_, u32>(0)? as usize))?.collect()
    };
    let (indexed, plain) = (unless_damaged(read("struck"))?, read("struck NOT INDEXED"));
    let plain = unless_damaged(plain)?;
    let is_in_field = |struck: &Vec<usize>| struck.iter().all(|&at| at < spec.entrants.len());
    Ok(indexed.filter(|struck| Some(struck) == plain.as_ref()).filter(is_in_field))
}
