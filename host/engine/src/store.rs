//! Tournaments, their matches and their plugins, in SQLite.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use agon_referee::Replay;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations};

use crate::tournament::{MatchResult, Table, Tournament, TournamentSpec};
use crate::{Error, Result, replay_file};

/// A released migration never changes. Add another.
const MIGRATIONS: &[M] = &[M::up(
    "CREATE TABLE tournaments (
         id INTEGER PRIMARY KEY AUTOINCREMENT,
         created INTEGER NOT NULL DEFAULT (unixepoch()),
         spec TEXT NOT NULL,
         summary TEXT NOT NULL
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
    /// Whoever ranks first so far.
    pub leaders: Vec<String>,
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
        let summary = Table::new(Arc::new(tournament.spec.clone()), Vec::new())?.summary();
        self.write(|store| {
            store.execute(
                "INSERT INTO tournaments (spec, summary) VALUES (?, ?)",
                [serde_json::to_string(&tournament.spec)?, serde_json::to_string(&summary)?],
            )?;
            let id = store.last_insert_rowid();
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

    /// Adds finished matches with their replay files, in one transaction.
    pub(crate) fn add_matches(
        &mut self,
        id: i64,
        matches: &[(Arc<MatchResult>, Vec<u8>)],
        summary: &Summary,
    ) -> Result<()> {
        self.write(|store| {
            let mut insert = store.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?)")?;
            for (result, replay) in matches {
                insert.execute(params![
                    id,
                    result.number,
                    serde_json::to_string(&**result)?,
                    replay
                ])?;
            }
            let summary = serde_json::to_string(summary)?;
            store
                .execute("UPDATE tournaments SET summary = ? WHERE id = ?", params![summary, id])?;
            Ok(())
        })
    }

    /// Every tournament by id, newest first.
    pub fn list(&self) -> Result<Vec<(i64, Summary)>> {
        self.read(|store| {
            let mut select =
                store.prepare("SELECT id, summary FROM tournaments ORDER BY id DESC")?;
            let rows = select.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
            rows.map(|row| row.map(|(id, json)| Ok((id, serde_json::from_str(&json)?)))?).collect()
        })
    }

    pub fn table(&self, id: i64) -> Result<Table> {
        let (spec, results) = self.read(|store| {
            let spec = store
                .query_row("SELECT spec FROM tournaments WHERE id = ?", [id], |row| row.get(0));
            let spec: String =
                spec.optional()?.ok_or_else(|| format!("there is no tournament {id}"))?;
            let spec: TournamentSpec = serde_json::from_str(&spec)?;
            let mut select = store.prepare("SELECT result FROM matches WHERE tournament = ?")?;
            let rows = select.query_map([id], |row| row.get::<_, String>(0))?;
            let results = rows.map(|json| Ok(Arc::new(serde_json::from_str(&json?)?)));
            Ok((spec, results.collect::<Attempt<_>>()?))
        })?;
        Table::new(Arc::new(spec), results)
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
        attempt().map_err(|why| Error::file(&self.path, why))
    }
}
