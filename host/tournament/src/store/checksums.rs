//! The checksums of all that decides a result. SQLite has none of its own.
//!
//! They have tables of their own, so that reading them passes no replay, and so that a row which
//! has gone missing from either side is noticed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use agon_league::MatchResult;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::failure::{Attempt, unless_damaged};

/// Some rows of one tournament, under one checksum.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// It is stored, so it never changes.
    pub name: &'static str,
    rows: &'static str,
}

pub(super) const SUMMARY: Part =
    Part { name: "summary", rows: "SELECT summary, shards FROM tournaments WHERE id = ?" };
pub(super) const SPEC: Part =
    Part { name: "spec", rows: "SELECT spec FROM specs WHERE tournament = ?" };
pub(super) const STRUCK: Part = Part {
    name: "list of disqualified entrants",
    rows: "SELECT entrant FROM struck WHERE tournament = ? ORDER BY 1",
};
pub(super) const PLUGINS: Part = Part {
    name: "list of plugins",
    rows: "SELECT hash, image FROM plugins WHERE tournament = ? ORDER BY 1",
};

impl Part {
    pub const ALL: &[Self] = &[SUMMARY, SPEC, STRUCK, PLUGINS];

    /// Records the rows as they now are. Check them before changing them, or damage is sealed in.
    pub fn seal(self, store: &Connection, id: i64) -> Attempt<()> {
        let sql = "INSERT OR REPLACE INTO part_checksums VALUES (?, ?, ?)";
        store.prepare_cached(sql)?.execute(params![id, self.name, self.checksum(store, id)?])?;
        Ok(())
    }

    pub fn check(self, store: &Connection, id: i64) -> Attempt<()> {
        if self.is_sound(store, id)? { Ok(()) } else { Err(self.damaged(id).into()) }
    }

    pub fn damaged(self, id: i64) -> String {
        format!("the {} of tournament {id} is damaged", self.name)
    }

    pub fn is_sound(self, store: &Connection, id: i64) -> Attempt<bool> {
        let compare = || -> rusqlite::Result<bool> {
            let sql = "SELECT checksum FROM part_checksums WHERE tournament = ? AND part = ?";
            let mut select = store.prepare_cached(sql)?;
            let stored: i64 = select.query_row(params![id, self.name], |row| row.get(0))?;
            Ok(stored == self.checksum(store, id)?)
        };
        Ok(unless_damaged(compare())? == Some(true))
    }

    fn checksum(self, store: &Connection, id: i64) -> rusqlite::Result<i64> {
        let mut select = store.prepare_cached(self.rows)?;
        let columns = select.column_count();
        let (mut rows, mut hasher) = (select.query([id])?, hasher_for(id));
        while let Some(row) = rows.next()? {
            for column in 0..columns {
                match row.get_ref(column)? {
                    ValueRef::Null => hasher.update(b"n"),
                    ValueRef::Integer(value) => hasher.update(b"i").update(&value.to_le_bytes()),
                    ValueRef::Real(value) => hasher.update(b"r").update(&value.to_le_bytes()),
                    ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
                        let length = (bytes.len() as u64).to_le_bytes();
                        hasher.update(b"b").update(&length).update(bytes)
                    }
                };
            }
        }
        Ok(first_64_bits(&hasher))
    }
}

fn hasher_for(id: i64) -> blake3::Hasher {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&id.to_le_bytes());
    hasher
}

fn first_64_bits(hasher: &blake3::Hasher) -> i64 {
    i64::from_le_bytes(*hasher.finalize().as_bytes().first_chunk().expect("a hash is longer"))
}

/// Of a match's result or its replay, in that place.
pub(super) fn of_match(id: i64, number: u32, bytes: &[u8]) -> i64 {
    first_64_bits(hasher_for(id).update(&number.to_le_bytes()).update(bytes))
}

pub(super) fn record_match(
    store: &Connection,
    id: i64,
    number: u32,
    [result, replay]: [i64; 2],
) -> Attempt<()> {
    let sql = "INSERT OR REPLACE INTO match_checksums VALUES (?, ?, ?, ?)";
    store.prepare_cached(sql)?.execute(params![id, number, result, replay])?;
    Ok(())
}

/// Visits what can be read of a tournament's matches, once each, in no certain order. `columns`
/// follow the number. Gives the numbers of those that were seen and could not be read.
pub(super) fn for_each_match(
    store: &Connection,
    (table, columns): (&str, &str),
    id: i64,
    mut visit: impl FnMut(u32, &Row) -> rusqlite::Result<()>,
) -> Attempt<BTreeSet<u32>> {
    let (mut last, mut unreadable) = (None, BTreeSet::new());
    // Damage ends a scan, so what lies beyond it is reached from the other end.
    for order in ["ASC", "DESC"] {
        let (reached, sql) = (
            last,
            format!(
                "SELECT number, {columns} FROM {table} WHERE tournament = ? ORDER BY 1 {order}"
            ),
        );
        let mut scan = || -> rusqlite::Result<()> {
            let mut select = store.prepare(&sql)?;
            let mut rows = select.query([id])?;
            while let Some(row) = rows.next()? {
                let Ok(number) = row.get(0) else { continue };
                if Some(number) <= reached {
                    break;
                }
                last = Some(number);
                if visit(number, row).is_err() {
                    unreadable.insert(number);
                }
            }
            Ok(())
        };
        if unless_damaged(scan())?.is_some() {
            break;
        }
    }
    Ok(unreadable)
}

pub(super) fn bytes_in<'a>(row: &'a Row, column: usize) -> rusqlite::Result<&'a [u8]> {
    Ok(row.get_ref(column)?.as_bytes()?)
}

/// A tournament's matches, sorted by whether they can be believed.
#[derive(Default)]
pub(crate) struct CheckedMatches {
    pub sound: Vec<Arc<MatchResult>>,
    pub damaged: BTreeSet<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Results,
    ResultsAndReplays,
}

pub(super) fn check_matches(store: &Connection, id: i64, depth: Depth) -> Attempt<CheckedMatches> {
    let mut expected = BTreeMap::<u32, [i64; 2]>::new();
    let mut damaged =
        for_each_match(store, ("match_checksums", "result, replay"), id, |number, row| {
            expected.insert(number, [row.get(1)?, row.get(2)?]);
            Ok(())
        })?;
    let columns = if depth == Depth::Results { "result" } else { "result, replay" };
    let mut sound = Vec::with_capacity(expected.len());
    let unreadable = for_each_match(store, ("matches", columns), id, |number, row| {
        let (json, mut result) = (bytes_in(row, 1)?, None);
        if let Some([of_result, of_replay]) = expected.remove(&number)
            && of_match(id, number, json) == of_result
            && (depth == Depth::Results || of_match(id, number, bytes_in(row, 2)?) == of_replay)
        {
            result = parse_result(number, json);
        }
        match result {
            Some(result) => sound.push(Arc::new(result)),
            None => drop(damaged.insert(number)),
        }
        Ok(())
    })?;
    damaged.extend(unreadable.into_iter().chain(expected.into_keys()));
    Ok(CheckedMatches { sound, damaged })
}

/// A stranger's checksum vouches for nothing, so the result must also hold together.
pub(super) fn parse_result(number: u32, json: &[u8]) -> Option<MatchResult> {
    let result: MatchResult = serde_json::from_str(std::str::from_utf8(json).ok()?).ok()?;
    let has_every_seat = result.outcome.seats.len() >= result.fixture.entrants.len();
    (result.fixture.number == number && has_every_seat).then_some(result)
}

pub(super) enum StoredReplay {
    Sound(Vec<u8>),
    TooLongToKeep,
    Damaged,
    NoSuchMatch,
}

pub(super) fn read_replay(store: &Connection, id: i64, number: u32) -> Attempt<StoredReplay> {
    let read = || -> rusqlite::Result<StoredReplay> {
        let select = |table| {
            let sql = format!("SELECT replay FROM {table} WHERE tournament = ? AND number = ?");
            store.prepare_cached(&sql)
        };
        let key = params![id, number];
        let file: Option<Vec<u8>> =
            select("matches")?.query_row(key, |row| row.get(0)).optional()?;
        let checksum = select("match_checksums")?.query_row(key, |row| row.get(0)).optional()?;
        Ok(match file {
            Some(file) if file.is_empty() => StoredReplay::TooLongToKeep,
            Some(file) if Some(of_match(id, number, &file)) == checksum => {
                StoredReplay::Sound(file)
            }
            None if checksum.is_none() => StoredReplay::NoSuchMatch,
            _ => StoredReplay::Damaged,
        })
    };
    Ok(unless_damaged(read())?.unwrap_or(StoredReplay::Damaged))
}
