//! Tournaments, their matches and their plugins, in SQLite.

mod plugins;
mod schema;
mod shards;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use agon_referee::{Replay, registry};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use crate::tournament::{MatchResult, Table, Tournament, TournamentSpec};
use crate::{Engine, Error, Result, replay_file};
pub(crate) use shards::log_of;

type Attempt<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What a list of tournaments shows, kept so that listing reads no matches.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Summary {
    pub name: String,
    pub game: String,
    pub played: usize,
    pub planned: usize,
    pub complete: bool,
    /// Whoever ranks first so far.
    pub leaders: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// In this copy of Agon or in another.
    Running,
    /// Stopped on purpose or by a crash.
    Paused,
    /// Given up, with its results kept.
    Cancelled,
    Finished,
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Listed {
    pub id: i64,
    pub state: State,
    #[serde(flatten)]
    pub summary: Summary,
}

pub struct Store {
    path: PathBuf,
    connection: Connection,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = schema::connect(path).map_err(|why| Error::file(path, why))?;
        Ok(Self { path: path.to_owned(), connection })
    }

    /// Stores a tournament with the plugin versions that it uses, and returns its id.
    pub fn create(&mut self, tournament: &Tournament) -> Result<i64> {
        let summary = Table::new(tournament.spec.clone(), Vec::new(), Vec::new())?.summary();
        self.write(|store| {
            let summary = serde_json::to_string(&summary)?;
            store.execute("INSERT INTO tournaments (summary) VALUES (?)", [summary])?;
            let (id, spec) = (store.last_insert_rowid(), serde_json::to_string(&*tournament.spec)?);
            store.execute("INSERT INTO specs VALUES (?, ?)", params![id, spec])?;
            plugins::add(store, id, &tournament.libraries)?;
            Ok(id)
        })
    }

    /// A stored tournament with the plugin versions that it began with, ready to be resumed.
    pub fn tournament(&self, engine: &Engine, id: i64) -> Result<Tournament> {
        let spec = self.spec(id)?;
        let rules = registry::find(&spec.game)?;
        let libraries = self.read(|store| plugins::load(store, engine, id))?;
        Ok(Tournament { rules, spec, libraries })
    }

    /// Every tournament, newest first.
    pub fn list(&self) -> Result<Vec<Listed>> {
        self.read(|store| {
            let sql = "SELECT id, summary, stop IS 'cancel' FROM tournaments ORDER BY id DESC";
            let mut select = store.prepare(sql)?;
            let (mut rows, mut listed) = (select.query([])?, Vec::new());
            while let Some(row) = rows.next()? {
                let id = row.get(0)?;
                let summary: Summary = serde_json::from_str(&row.get::<_, String>(1)?)?;
                let state = match row.get(2)? {
                    _ if summary.complete => State::Finished,
                    _ if self.is_running(id) => State::Running,
                    true => State::Cancelled,
                    false => State::Paused,
                };
                listed.push(Listed { id, state, summary });
            }
            Ok(listed)
        })
    }

    pub fn table(&self, id: i64) -> Result<Table> {
        Table::new(self.spec(id)?, self.results(id)?, self.struck(id)?)
    }

    /// Asks whichever copy of Agon is running a tournament to stop.
    pub fn pause(&mut self, id: i64) -> Result<()> {
        self.change(id, "UPDATE tournaments SET stop = coalesce(stop, 'pause') WHERE id = ?")
    }

    /// The same, and marks it as given up.
    pub fn cancel(&mut self, id: i64) -> Result<()> {
        self.change(id, "UPDATE tournaments SET stop = 'cancel' WHERE id = ?")
    }

    /// Removes a tournament, its matches, and the plugin versions that no other one uses.
    pub fn delete(&mut self, id: i64) -> Result<()> {
        let sql = "SELECT 1 FROM tournaments WHERE id = ?";
        if !self.read(|store| Ok(store.prepare(sql)?.exists([id])?))? {
            return Err(no_such_tournament(id));
        }
        let _claim = self.claim(id)?;
        self.write(|store| {
            store.execute("DELETE FROM tournaments WHERE id = ?", [id])?;
            plugins::remove_unused(store)?;
            // Each step of this gives one page back to the disk.
            let mut vacuum = store.prepare("PRAGMA incremental_vacuum")?;
            vacuum.query_map([], |_| Ok(()))?.try_for_each(|step| step)?;
            Ok(())
        })?;
        std::fs::remove_file(self.claim_path(id)).ok();
        Ok(())
    }

    /// Disqualifies an entrant or lets it back in. No match is played again.
    pub fn strike(&mut self, id: i64, entrant: usize, is_struck: bool) -> Result<Table> {
        let sql = match is_struck {
            true => "INSERT OR IGNORE INTO struck VALUES (?, ?)",
            false => "DELETE FROM struck WHERE tournament = ? AND entrant = ?",
        };
        self.write(|store| Ok(store.execute(sql, params![id, entrant as u32])?))?;
        let table = self.table(id)?;
        if !self.is_running(id) {
            self.settle(id, &[], &table.summary())?;
        }
        Ok(table)
    }

    /// The sole right to run a tournament, held until the file is closed or the process dies.
    pub(crate) fn claim(&self, id: i64) -> Result<File> {
        let path = self.claim_path(id);
        let file = std::fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| File::create(&path))
            .map_err(|why| Error::file(&path, why))?;
        // A listing holds the lock for an instant, to see whether it is free.
        for _ in 0..50 {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
                Err(TryLockError::Error(why)) => return Err(Error::file(&path, why)),
            }
        }
        Err(Error::Invalid(format!("tournament {id} is running; pause it first")))
    }

    fn claim_path(&self, id: i64) -> PathBuf {
        self.path.with_file_name("running").join(format!("{id}.lock"))
    }

    fn is_running(&self, id: i64) -> bool {
        let file = File::open(self.claim_path(id));
        file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(crate) fn reopen(&mut self, id: i64) -> Result<()> {
        self.change(id, "UPDATE tournaments SET stop = NULL WHERE id = ?")
    }

    pub(crate) fn is_asked_to_stop(&self, id: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM tournaments WHERE id = ? AND stop IS NOT NULL";
        self.read(|store| Ok(store.prepare_cached(sql)?.exists([id])?))
    }

    /// Adds finished matches with their replay files, in one transaction.
    pub(crate) fn add_matches(
        &mut self,
        id: i64,
        matches: &[(Arc<MatchResult>, Vec<u8>)],
    ) -> Result<()> {
        if matches.is_empty() {
            return Ok(());
        }
        self.write(|store| {
            let mut insert = store.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?)")?;
            for (result, replay) in matches {
                let json = serde_json::to_string(&**result)?;
                insert.execute(params![id, result.fixture.number, json, replay])?;
            }
            store.execute(
                "UPDATE tournaments
                 SET summary = json_set(summary, '$.played', (summary ->> 'played') + ?)
                 WHERE id = ?",
                params![matches.len() as u32, id],
            )?;
            Ok(())
        })
    }

    /// Records a new summary, and drops the matches that a disqualification has made void.
    pub(crate) fn settle(&mut self, id: i64, void: &[u32], summary: &Summary) -> Result<()> {
        self.write(|store| {
            for number in void {
                let sql = "DELETE FROM matches WHERE tournament = ? AND number = ?";
                store.execute(sql, params![id, number])?;
            }
            let sql = "UPDATE tournaments SET summary = ? WHERE id = ?";
            store.execute(sql, params![serde_json::to_string(summary)?, id])?;
            Ok(())
        })
    }

    pub(crate) fn spec(&self, id: i64) -> Result<Arc<TournamentSpec>> {
        let spec = self.read(|store| {
            let sql = "SELECT spec FROM specs WHERE tournament = ?";
            let json: Option<String> = store.query_row(sql, [id], |row| row.get(0)).optional()?;
            let spec = json.map(|json| TournamentSpec::from_json(&json)).transpose();
            Ok(spec.map_err(|why| format!("tournament {id} {why}"))?)
        })?;
        spec.map(Arc::new).ok_or_else(|| no_such_tournament(id))
    }

    pub(crate) fn results(&self, id: i64) -> Result<Vec<Arc<MatchResult>>> {
        self.read(|store| {
            let mut select = store.prepare("SELECT result FROM matches WHERE tournament = ?")?;
            let rows = select.query_map([id], |row| row.get::<_, String>(0))?;
            rows.map(|json| Ok(Arc::new(serde_json::from_str(&json?)?))).collect()
        })
    }

    pub(crate) fn struck(&self, id: i64) -> Result<Vec<usize>> {
        self.read(|store| {
            let mut select = store.prepare("SELECT entrant FROM struck WHERE tournament = ?")?;
            let rows = select.query_map([id], |row| row.get::<_, u32>(0))?;
            rows.map(|entrant| Ok(entrant? as usize)).collect()
        })
    }

    fn change(&mut self, id: i64, sql: &str) -> Result<()> {
        match self.write(|store| Ok(store.execute(sql, [id])?))? {
            0 => Err(no_such_tournament(id)),
            _ => Ok(()),
        }
    }

    pub fn replay(&self, id: i64, number: u32) -> Result<Replay> {
        let too_long =
            || Error::Invalid(format!("match {number} was too long to keep a replay of"));
        self.replay_if_kept(id, number)?.ok_or_else(too_long)
    }

    pub(crate) fn replay_if_kept(&self, id: i64, number: u32) -> Result<Option<Replay>> {
        self.read(|store| {
            let sql = "SELECT replay FROM matches WHERE tournament = ? AND number = ?";
            let bytes = store.query_row(sql, params![id, number], |row| row.get(0)).optional()?;
            let bytes: Vec<u8> =
                bytes.ok_or_else(|| format!("tournament {id} has no match {number}"))?;
            let replay = (!bytes.is_empty()).then(|| replay_file::decode(&bytes)).transpose();
            Ok(replay.map_err(|why| format!("match {number}: {why}"))?)
        })
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        query(&self.connection).map_err(|why| Error::file(&self.path, why))
    }

    fn write<T>(&mut self, change: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        let attempt = || -> Attempt<T> {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|why| {
            let code = why.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
            let hint = match code {
                Some(rusqlite::ErrorCode::SystemIoFailure) => "; the disk may be full",
                _ => "",
            };
            Error::file(&self.path, format!("it cannot be written: {why}{hint}"))
        })
    }
}

fn no_such_tournament(id: i64) -> Error {
    Error::Invalid(format!("there is no tournament {id}"))
}
