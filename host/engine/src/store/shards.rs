//! What the store does for bundles and shards.

use rusqlite::{OptionalExtension, params};

use super::Store;
use crate::Result;
use crate::tournament::{MatchResult, TournamentSpec};

impl Store {
    /// Notes into how many shards the tournament is split. Only a shard's file has this table.
    pub(crate) fn mark_as_shard(&mut self, count: u32) -> Result<()> {
        self.write(|store| {
            store.execute_batch(
                "CREATE TABLE IF NOT EXISTS shards (count INTEGER NOT NULL); DELETE FROM shards;",
            )?;
            Ok(store.execute("INSERT INTO shards VALUES (?)", [count]).map(drop)?)
        })
    }

    /// `None` for a bundle.
    pub(crate) fn shard_count(&self) -> Option<u32> {
        self.connection.query_row("SELECT count FROM shards", [], |row| row.get(0)).ok()
    }

    /// The latest tournament with this very spec.
    pub(crate) fn find(&self, spec: &TournamentSpec) -> Result<Option<i64>> {
        self.read(|store| {
            let sql = "SELECT tournament FROM specs WHERE spec = ? ORDER BY tournament DESC";
            Ok(store.query_row(sql, [serde_json::to_string(spec)?], |row| row.get(0)).optional()?)
        })
    }

    /// Copies the matches that are not here yet, all or none.
    pub(crate) fn import_matches(&mut self, id: i64, from: &Self, from_id: i64) -> Result<()> {
        self.write(|store| {
            let mut select = from
                .connection
                .prepare("SELECT result, replay FROM matches WHERE tournament = ?")?;
            let mut insert = store.prepare("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?)")?;
            let mut rows = select.query([from_id])?;
            while let Some(row) = rows.next()? {
                let (json, replay): (String, Vec<u8>) = (row.get(0)?, row.get(1)?);
                let MatchResult { fixture, outcome, .. } = serde_json::from_str(&json)?;
                if outcome.seats.len() < fixture.entrants.len() {
                    return Err(format!("match {} is damaged", fixture.number).into());
                }
                insert.execute(params![id, fixture.number, json, replay])?;
            }
            Ok(())
        })
    }
}
