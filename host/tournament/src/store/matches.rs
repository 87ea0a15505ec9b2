//! What the store does for matches: adding them, reading those that are sound, and naming the rest.

use std::sync::Arc;

use agon_base::{Error, Result, text};
use agon_engine::replay_file;
use agon_league::{MatchResult, ResultsTable, Summary};
use agon_referee::{Patience, Replay, TextWanted, transcribe};
use rusqlite::{Connection, params};

use super::Store;
use super::checksums::{self, CheckedMatches, Depth, SUMMARY, StoredReplay};
use super::failure::Attempt;
use crate::finished::FinishedMatch;
use crate::rule_source;

/// A tournament's table, from the matches that are sound.
pub struct Examined {
    pub table: ResultsTable,
    pub damage: Option<Damage>,
}

/// Stored matches that cannot be believed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub tournament: i64,
    pub matches: Vec<u32>,
}

impl Damage {
    /// "match 3 is damaged".
    pub fn describe(&self) -> String {
        let verb = if self.matches.len() == 1 { "is" } else { "are" };
        format!("{} {verb} damaged", text::numbered("match", &self.matches))
    }
}

impl std::fmt::Display for Damage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (id, what) = (self.tournament, self.describe());
        write!(f, "in tournament {id}, {what}; Resume, or `agon resume {id}`, plays that again")
    }
}

impl Store {
    /// Fails if any result is damaged. [`examine`](Self::examine) gives the rest.
    pub fn table(&self, id: i64) -> Result<ResultsTable> {
        let Examined { table, damage } = self.examine(id)?;
        damage.map_or(Ok(table), |damage| Err(Error::file(&self.path, damage)))
    }

    /// Checks every result, and reads no replay.
    pub fn examine(&self, id: i64) -> Result<Examined> {
        let spec = self.spec(id)?;
        let CheckedMatches { sound, damaged } = self.check_matches(id, Depth::Results)?;
        let table = ResultsTable::new(self.rules_of(&spec)?, spec, sound, self.struck(id)?);
        // A complete table lacks nothing, whatever else may lie among its rows.
        let damage = (!damaged.is_empty() && !table.is_complete()).then(|| {
            self.note_damage(id);
            Damage { tournament: id, matches: Vec::from_iter(damaged) }
        });
        Ok(Examined { table, damage })
    }

    /// Checks every result and every replay.
    pub fn find_damage(&self, id: i64) -> Result<Option<Damage>> {
        let damaged = self.check_matches(id, Depth::ResultsAndReplays)?.damaged;
        let damage = Damage { tournament: id, matches: Vec::from_iter(damaged) };
        Ok((!damage.matches.is_empty()).then_some(damage))
    }

    /// Drops the matches that are damaged, so that they are played again, and gives the others.
    /// The caller has the sole right to run the tournament.
    pub(crate) fn mend(&mut self, id: i64) -> Result<Vec<Arc<MatchResult>>> {
        let mut checked = self.check_matches(id, Depth::ResultsAndReplays)?;
        if !checked.damaged.is_empty() {
            if self.rebuild_if_broken()? {
                checked = self.check_matches(id, Depth::ResultsAndReplays)?;
            }
            tracing::warn!(id, matches = ?checked.damaged, "damaged matches will be played again");
            self.write(|store| remove(store, id, checked.damaged.iter().copied()))?;
        }
        self.forget_damage(id);
        Ok(checked.sound)
    }

    fn check_matches(&self, id: i64, depth: Depth) -> Result<CheckedMatches> {
        self.read(|store| checksums::check_matches(store, id, depth))
    }

    /// Adds finished matches with their replay files, in one transaction.
    pub(crate) fn add_matches(&mut self, id: i64, matches: &[FinishedMatch]) -> Result<()> {
        if matches.is_empty() {
            return Ok(());
        }
        self.write(|store| {
            for FinishedMatch { result, replay_file } in matches {
                let json = serde_json::to_string(&**result)?;
                insert(store, id, result.fixture.number, &json, replay_file)?;
            }
            // One that is damaged stays so, until the next is recorded.
            if SUMMARY.is_sound(store, id)? {
                store.execute(
                    "UPDATE tournaments
                     SET summary = json_set(summary, '$.played', (summary ->> 'played') + ?)
                     WHERE id = ?",
                    params![matches.len() as u32, id],
                )?;
                SUMMARY.seal(store, id)?;
            }
            Ok(())
        })
    }

    /// Records a new summary, and drops the matches that a disqualification has made void.
    pub(crate) fn settle(&mut self, id: i64, void: &[u32], summary: &Summary) -> Result<()> {
        self.write(|store| {
            remove(store, id, void.iter().copied())?;
            let sql = "UPDATE tournaments SET summary = ? WHERE id = ?";
            store.execute(sql, params![serde_json::to_string(summary)?, id])?;
            SUMMARY.seal(store, id)
        })
    }

    /// It holds no entrant's source.
    pub fn replay(&self, id: i64, number: u32) -> Result<Replay> {
        match self.look_for_replay(id, number)? {
            FoundReplay::Sound(replay) => self.with_frames(id, *replay),
            FoundReplay::TooLongToKeep => {
                Err(Error::Invalid(format!("match {number} was too long to keep a replay of")))
            }
            FoundReplay::Damaged => {
                Err(Error::file(&self.path, Damage { tournament: id, matches: vec![number] }))
            }
        }
    }

    /// A packaged game's match is stored as its moves. This has the stored game draw it, so that it
    /// can be watched anywhere.
    pub(crate) fn with_frames(&self, id: i64, mut replay: Replay) -> Result<Replay> {
        let Some(engine) = self.engine.as_ref().filter(|_| replay.spec.package.is_some()) else {
            return Ok(replay);
        };
        let rules = match self.drawing_rules.take().filter(|(of, _)| *of == id) {
            Some((_, rules)) => rules,
            None => self.playable_rules(engine, id, &*self.spec(id)?)?,
        };
        replay.transcript = transcribe(&rules, &replay, TextWanted::Yes, &Patience::endless())?;
        self.drawing_rules.replace(Some((id, rules)));
        Ok(replay)
    }

    pub(crate) fn look_for_replay(&self, id: i64, number: u32) -> Result<FoundReplay> {
        let file = match self.read(|store| checksums::read_replay(store, id, number))? {
            StoredReplay::Sound(file) => file,
            StoredReplay::TooLongToKeep => return Ok(FoundReplay::TooLongToKeep),
            StoredReplay::Damaged => {
                self.note_damage(id);
                return Ok(FoundReplay::Damaged);
            }
            StoredReplay::NoSuchMatch => {
                return Err(Error::Invalid(format!("tournament {id} has no match {number}")));
            }
        };
        let mut replay = replay_file::decode(&self.catalog, &file)
            .map_err(|why| Error::file(&self.path, format!("match {number}: {why}")))?;
        rule_source::withhold(&self.catalog.rules_of(&replay.spec)?.info, &mut replay);
        Ok(FoundReplay::Sound(Box::new(replay)))
    }

    /// The numbers of the matches that were too long to keep a replay of.
    pub fn without_replay(&self, id: i64) -> Result<Vec<u32>> {
        self.read(|store| {
            let sql = "SELECT number FROM matches WHERE tournament = ? AND length(replay) = 0";
            let mut select = store.prepare(sql)?;
            Ok(select.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }
}

pub(crate) enum FoundReplay {
    Sound(Box<Replay>),
    TooLongToKeep,
    Damaged,
}

pub(super) fn insert(
    store: &Connection,
    id: i64,
    number: u32,
    result: &str,
    replay: &[u8],
) -> Attempt<()> {
    let mut insert = store.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?)")?;
    insert.execute(params![id, number, result, replay])?;
    let sums = [result.as_bytes(), replay].map(|bytes| checksums::of_match(id, number, bytes));
    checksums::record_match(store, id, number, sums)
}

fn remove(store: &Connection, id: i64, numbers: impl Iterator<Item = u32>) -> Attempt<()> {
    for number in numbers {
        for table in ["matches", "match_checksums"] {
            let sql = format!("DELETE FROM {table} WHERE tournament = ? AND number = ?");
            store.prepare_cached(&sql)?.execute(params![id, number])?;
        }
    }
    Ok(())
}
