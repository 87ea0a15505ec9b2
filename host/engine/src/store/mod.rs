//! Tournaments, their matches and their plugins, in SQLite.

mod shards;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use agon_referee::{Replay, registry};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations};

use crate::tournament::{MatchResult, Table, Tournament, TournamentSpec};
use crate::{Engine, Error, Library, Result, replay_file};

/// A released migration never changes. Add another.
const MIGRATIONS: &[M] = &[M::up(
    "CREATE TABLE tournaments (
         id INTEGER PRIMARY KEY AUTOINCREMENT,
         created INTEGER NOT NULL DEFAULT (unixepoch()),
         summary TEXT NOT NULL,
         stop TEXT CHECK (stop IN ('pause', 'cancel'))
     ) STRICT;
     CREATE TABLE specs (
         tournament INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
         spec TEXT NOT NULL
     ) STRICT;
     CREATE TABLE struck (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         entrant INTEGER NOT NULL,
         PRIMARY KEY (tournament, entrant)
     ) STRICT;
     CREATE TABLE matches (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         number INTEGER NOT NULL,
         result TEXT NOT NULL,
         replay BLOB NOT NULL,
         UNIQUE (tournament, number)
     ) STRICT;
     CREATE TABLE plugins (hash TEXT PRIMARY KEY, image BLOB NOT NULL) STRICT;
     CREATE TABLE tournament_plugins (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         plugin TEXT NOT NULL REFERENCES plugins,
         PRIMARY KEY (tournament, plugin)
     ) STRICT;",
)];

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
        let connect = || -> Attempt<Connection> {
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            let mut connection = Connection::open(path)?;
            connection.busy_timeout(Duration::from_secs(30))?;
            let version: u32 =
                connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
            if version as usize > MIGRATIONS.len() {
                return Err("it is from a newer Agon, and was left untouched".into());
            }
            if (version as usize) < MIGRATIONS.len() {
                // Two copies of Agon may find a new home at once, and only one can set it up.
                let turn = std::fs::File::create(path.with_extension("lock"))?;
                turn.lock()?;
                connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
                connection.pragma_update(None, "journal_mode", "WAL")?;
                Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
            }
            connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")?;
            Ok(connection)
        };
        Ok(Self {
            path: path.to_owned(),
            connection: connect().map_err(|why| Error::file(path, why))?,
        })
    }

    /// Stores a tournament with the plugin versions that it uses, and returns its id.
    pub fn create(&mut self, tournament: &Tournament) -> Result<i64> {
        let summary = Table::new(tournament.spec.clone(), Vec::new(), Vec::new())?.summary();
        self.write(|store| {
            let summary = serde_json::to_string(&summary)?;
            store.execute("INSERT INTO tournaments (summary) VALUES (?)", [summary])?;
            let (id, spec) = (store.last_insert_rowid(), serde_json::to_string(&*tournament.spec)?);
            store.execute("INSERT INTO specs VALUES (?, ?)", params![id, spec])?;
            for (hash, library) in &tournament.libraries {
                if !store.prepare_cached("SELECT 1 FROM plugins WHERE hash = ?")?.exists([hash])? {
                    let image = zstd::bulk::compress(&library.image.to_vec()?, 1)?;
                    store.execute("INSERT INTO plugins VALUES (?, ?)", params![hash, image])?;
                }
                store.execute("INSERT INTO tournament_plugins VALUES (?, ?)", params![id, hash])?;
            }
            Ok(id)
        })
    }

    /// A stored tournament with the plugin versions that it began with, ready to be resumed.
    pub fn tournament(&self, engine: &Engine, id: i64) -> Result<Tournament> {
        let spec = self.spec(id)?;
        let rules = registry::find(&spec.game)?;
        if spec.rules_version != rules.info.rules_version {
            let why = format!("tournament {id} began under other rules of {}", spec.game);
            return Err(Error::Invalid(why));
        }
        let libraries = self.read(|store| {
            let mut select = store.prepare(
                "SELECT hash, image FROM plugins JOIN tournament_plugins ON plugin = hash
                 WHERE tournament = ?",
            )?;
            let (mut rows, mut libraries) = (select.query([id])?, BTreeMap::new());
            while let Some(row) = rows.next()? {
                let (hash, packed): (String, Vec<u8>) = (row.get(0)?, row.get(1)?);
                let image = zstd::decode_all(&packed[..])?;
                let library = Library::probe(engine, hash.clone(), &image, &AtomicBool::new(false));
                let library =
                    library.map_err(|why| format!("a stored plugin cannot load: {why}"))?;
                libraries.insert(hash, Arc::new(library));
            }
            Ok(libraries)
        })?;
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
        self.spec(id)?;
        let _claim = self.claim(id)?;
        self.write(|store| {
            store.execute("DELETE FROM tournaments WHERE id = ?", [id])?;
            let sql =
                "DELETE FROM plugins WHERE hash NOT IN (SELECT plugin FROM tournament_plugins)";
            store.execute(sql, [])?;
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
            Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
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
        self.read(|store| {
            let sql = "SELECT replay FROM matches WHERE tournament = ? AND number = ?";
            let bytes = store.query_row(sql, params![id, number], |row| row.get(0)).optional()?;
            let bytes: Vec<u8> =
                bytes.ok_or_else(|| format!("tournament {id} has no match {number}"))?;
            Ok(replay_file::decode(&bytes).map_err(|why| format!("match {number}: {why}"))?)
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
