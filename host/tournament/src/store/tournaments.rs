//! What the store does for tournaments and their matches.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Cancel, Error, LoadError, Result};
use agon_engine::runtime::NATIVE;
use agon_engine::{Engine, Plugin, replay_file};
use agon_league::{MatchResult, ResultsTable, Summary, TournamentSpec};
use agon_referee::{Replay, Rules};
use rusqlite::{OptionalExtension, params};

use super::{Store, packages};
use crate::Tournament;

pub(crate) struct FinishedMatch {
    pub result: Arc<MatchResult>,
    /// Empty if the match was too long for one.
    pub replay_file: Vec<u8>,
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

impl Store {
    /// Stores a tournament with the plugin versions that it uses, and returns its id.
    pub fn create(&mut self, tournament: &Tournament) -> Result<i64> {
        let summary = ResultsTable::new(
            tournament.rules.clone(),
            tournament.spec.clone(),
            Vec::new(),
            Vec::new(),
        )
        .summary();
        self.write(|store| {
            let summary = serde_json::to_string(&summary)?;
            store.execute("INSERT INTO tournaments (summary) VALUES (?)", [summary])?;
            let (id, spec) = (store.last_insert_rowid(), serde_json::to_string(&*tournament.spec)?);
            store.execute("INSERT INTO specs VALUES (?, ?)", params![id, spec])?;
            for (hash, plugin) in &tournament.plugins {
                let image = packages::add(store, &plugin.package)?;
                store.execute("INSERT INTO plugins VALUES (?, ?, ?)", params![id, hash, image])?;
            }
            Ok(id)
        })
    }

    /// A stored tournament with the rules and plugin versions that it began with, ready to be resumed.
    pub fn tournament(&self, engine: &Engine, id: i64) -> Result<Tournament> {
        let spec = self.spec(id)?;
        engine.allow_loading_under(spec.settings.iter());
        let stored: Vec<(String, String)> = self.read(|store| {
            let mut select =
                store.prepare("SELECT hash, image FROM plugins WHERE tournament = ?")?;
            Ok(select.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })?;
        let mut plugins = BTreeMap::new();
        for (hash, image) in stored {
            let plugin = self.open_plugin(engine, &spec, &hash, &image)?;
            plugins.insert(hash, Arc::new(plugin));
        }
        Ok(Tournament { rules: self.rules_of(&spec)?, spec, plugins })
    }

    fn open_plugin(
        &self,
        engine: &Engine,
        spec: &TournamentSpec,
        hash: &str,
        image: &str,
    ) -> Result<Plugin> {
        let agents = spec.seats().filter_map(|seat| seat.agent.as_ref());
        let began_under =
            agents.filter(|agent| agent.plugin == hash).find_map(|agent| agent.runtime.as_ref());
        let runtime = began_under.map_or(NATIVE, |runtime| &runtime.name);
        let package = Arc::new(self.package(runtime, hash, image)?);
        let plugin = Plugin::open(engine, package, &Cancel::never()).map_err(|why| match why {
            LoadError::Rejected(why) => {
                Error::file(&self.path, format!("a stored plugin cannot load: {why}"))
            }
            LoadError::Host(why) | LoadError::Missing(why) => {
                Error::Host(format!("a stored plugin cannot load: {why}"))
            }
            LoadError::Cancelled => Error::Cancelled,
        })?;
        match began_under.zip(plugin.runtime.as_ref()) {
            Some((then, now)) if then != now => Err(Error::Host(format!(
                "the tournament began under {runtime} {}, and this is {runtime} {}, which may \
                 play differently",
                agon_base::text::one_line(&then.version, 80),
                now.version
            ))),
            _ => Ok(plugin),
        }
    }

    pub(crate) fn rules_of(&self, spec: &TournamentSpec) -> Result<Arc<Rules>> {
        Ok(self.catalog.find(&spec.game, spec.rules_version)?.clone())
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

    pub fn table(&self, id: i64) -> Result<ResultsTable> {
        let spec = self.spec(id)?;
        Ok(ResultsTable::new(self.rules_of(&spec)?, spec, self.results(id)?, self.struck(id)?))
    }

    /// Asks whichever copy of Agon is running a tournament to stop.
    pub fn pause(&mut self, id: i64) -> Result<()> {
        self.change(id, "UPDATE tournaments SET stop = coalesce(stop, 'pause') WHERE id = ?")
    }

    /// The same, and marks it as given up.
    pub fn cancel(&mut self, id: i64) -> Result<()> {
        self.change(id, "UPDATE tournaments SET stop = 'cancel' WHERE id = ?")
    }

    /// Removes a tournament, its matches, and the plugin versions that nothing else uses.
    pub fn delete(&mut self, id: i64) -> Result<()> {
        let sql = "SELECT 1 FROM tournaments WHERE id = ?";
        if !self.read(|store| Ok(store.prepare(sql)?.exists([id])?))? {
            return Err(no_such_tournament(id));
        }
        let _claim = self.claim(id)?;
        self.write(|store| {
            store.execute("DELETE FROM tournaments WHERE id = ?", [id])?;
            packages::remove_unused(store)?;
            // Each step of this gives one page back to the disk.
            let mut vacuum = store.prepare("PRAGMA incremental_vacuum")?;
            vacuum.query_map([], |_| Ok(()))?.try_for_each(|step| step)?;
            Ok(())
        })?;
        std::fs::remove_file(self.claim_path(id)).ok();
        Ok(())
    }

    /// Disqualifies an entrant or lets it back in. No match is played again.
    pub fn strike(&mut self, id: i64, entrant: usize, is_struck: bool) -> Result<ResultsTable> {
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
    pub(crate) fn add_matches(&mut self, id: i64, matches: &[FinishedMatch]) -> Result<()> {
        if matches.is_empty() {
            return Ok(());
        }
        self.write(|store| {
            let mut insert = store.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?)")?;
            for FinishedMatch { result, replay_file } in matches {
                let json = serde_json::to_string(&**result)?;
                insert.execute(params![id, result.fixture.number, json, replay_file])?;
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
            let latest = |game: &str| Some(self.catalog.latest(game).ok()?.info.rules_version);
            let spec = json.map(|json| TournamentSpec::from_json(&json, latest)).transpose();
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
            let replay =
                (!bytes.is_empty()).then(|| replay_file::decode(&self.catalog, &bytes)).transpose();
            Ok(replay.map_err(|why| format!("match {number}: {why}"))?)
        })
    }
}

fn no_such_tournament(id: i64) -> Error {
    Error::Invalid(format!("there is no tournament {id}"))
}
