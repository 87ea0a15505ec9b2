//! What the store does for tournaments as a whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_base::{Error, LoadError, Result};
use agon_engine::runtime::NATIVE;
use agon_engine::{Engine, Plugin, game_plugin, open_stored_game};
use agon_league::{Fixture, ResultsTable, Summary, TournamentSpec, validate};
use agon_referee::Rules;
use rusqlite::params;

use super::checksums::{PLUGINS, Part, SPEC, STRUCK, SUMMARY};
use super::failure::unless_damaged;
use super::{Store, packages, rebuild};
use crate::Tournament;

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
    /// Damage has been found in it, and it has not been resumed since.
    Damaged,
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
            for part in Part::ALL {
                part.seal(store, id)?;
            }
            Ok(id)
        })
    }

    /// A stored tournament with the rules and plugin versions that it began with, ready to be resumed.
    pub fn tournament(&self, engine: &Engine, id: i64) -> Result<Tournament> {
        self.tournament_for(engine, id, None)
    }

    /// For one match, it has only the plugins that play in it.
    pub(crate) fn tournament_for(
        &self,
        engine: &Engine,
        id: i64,
        only: Option<&Fixture>,
    ) -> Result<Tournament> {
        let spec = self.spec(id)?;
        let rules = self.playable_rules(engine, id, &spec)?;
        let engine = &if spec.is_of_a_class() { engine.for_class() } else { engine.clone() };
        engine.allow_loading_under(spec.settings.iter());
        let stored: Vec<(String, String)> = self.read(|store| {
            PLUGINS.check(store, id)?;
            let mut select =
                store.prepare("SELECT hash, image FROM plugins WHERE tournament = ?")?;
            Ok(select.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })?;
        let mut plugins = BTreeMap::new();
        let plays = |hash: &str, fixture: &Fixture| {
            let seats = fixture.entrants.iter().map(|&entrant| &spec.entrants[entrant].seat);
            let mut agents = seats.chain(&spec.house_seats).filter_map(|seat| seat.agent.as_ref());
            agents.any(|agent| agent.plugin == hash)
        };
        plugins.extend(game_plugin(&rules).map(|game| (game.hash().to_owned(), game.clone())));
        for (hash, image) in stored {
            if plugins.contains_key(&hash) || only.is_some_and(|fixture| !plays(&hash, fixture)) {
                continue;
            }
            let plugin = self.open_plugin(engine, &spec, &hash, &image)?;
            plugins.insert(hash, Arc::new(plugin));
        }
        Ok(Tournament { rules, spec, plugins })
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
        let mut seats = spec
            .seats()
            .filter(|seat| seat.agent.as_ref().is_some_and(|agent| agent.plugin == hash));
        let label = seats.next().map_or("nobody", |seat| &seat.label);
        let opened = Plugin::open_stored(engine, self.package(runtime, hash, image)?);
        let what = format!("a stored plugin cannot load, that of {label}");
        let plugin = opened.map_err(|why| self.cannot_load(&what, why))?;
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
        Ok(self.catalog.rules_of_record(&spec.game, spec.rules_version, spec.package.as_ref())?)
    }

    /// The rules that a tournament began under. A packaged game is the one that was stored with it.
    pub fn playable_rules(
        &self,
        engine: &Engine,
        id: i64,
        spec: &TournamentSpec,
    ) -> Result<Arc<Rules>> {
        let rules = self.rules_of(spec)?;
        let Some(game) = spec.package.as_ref().filter(|_| rules.code().is_err()) else {
            return Ok(rules);
        };
        let image: String = self.read(|store| {
            PLUGINS.check(store, id)?;
            let sql = "SELECT image FROM plugins WHERE tournament = ? AND hash = ?";
            Ok(store.query_row(sql, params![id, game.hash], |row| row.get(0))?)
        })?;
        let runtime = game.runtime.as_ref().map_or(NATIVE, |runtime| &runtime.name);
        let opened = open_stored_game(engine, game, self.package(runtime, &game.hash, &image)?);
        opened.map_err(|why| {
            self.cannot_load(&format!("the stored game {} cannot load", spec.game), why)
        })
    }

    fn cannot_load(&self, what: &str, why: LoadError) -> Error {
        match why {
            LoadError::Rejected(why) => Error::file(&self.path, format!("{what}: {why}")),
            LoadError::Cancelled => Error::Cancelled,
            other => Error::Host(format!("{what}: {other}")),
        }
    }

    /// Every tournament, newest first.
    pub fn list(&self) -> Result<Vec<Listed>> {
        self.read(rebuild::tournament_ids)?.into_iter().rev().map(|id| self.listed(id)).collect()
    }

    fn listed(&self, id: i64) -> Result<Listed> {
        let stored: Option<(String, bool)> = self.read(|store| {
            let sql = "SELECT summary, stop IS 'cancel' FROM tournaments WHERE id = ?";
            let row = unless_damaged(store.query_row(sql, [id], |row| row.try_into()))?;
            Ok(if SUMMARY.is_sound(store, id)? { row } else { None })
        })?;
        let is_cancelled = stored.as_ref().is_some_and(|(_, is_cancelled)| *is_cancelled);
        let summary = stored.and_then(|(json, _)| serde_json::from_str(&json).ok());
        // A summary only saves reading the matches.
        let summary = summary.or_else(|| {
            let examined = self.examine(id).inspect_err(|why| tracing::warn!("{why}"));
            Some(examined.ok()?.table.summary())
        });
        let Some(summary) = summary else {
            let summary = Summary { name: "(unreadable)".to_owned(), ..Summary::default() };
            return Ok(Listed { id, state: State::Damaged, summary });
        };
        let state = if self.has_noted_damage(id) {
            State::Damaged
        } else if summary.complete {
            State::Finished
        } else if self.is_running(id) {
            State::Running
        } else if is_cancelled {
            State::Cancelled
        } else {
            State::Paused
        };
        Ok(Listed { id, state, summary })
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
        self.check_exists(id)?;
        let _claim = self.claim(id)?;
        self.write(|store| {
            store.execute("DELETE FROM tournaments WHERE id = ?", [id])?;
            store.execute("DELETE FROM specs WHERE tournament = ?", [id])?;
            packages::remove_unused(store)?;
            // Each step of this gives one page back to the disk.
            let mut vacuum = store.prepare("PRAGMA incremental_vacuum")?;
            vacuum.query_map([], |_| Ok(()))?.try_for_each(|step| step)?;
            Ok(())
        })?;
        std::fs::remove_file(self.marker(id, "lock")).ok();
        self.forget_damage(id);
        Ok(())
    }

    pub(crate) fn reopen(&mut self, id: i64) -> Result<()> {
        self.change(id, "UPDATE tournaments SET stop = NULL WHERE id = ?")
    }

    pub(crate) fn is_asked_to_stop(&self, id: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM tournaments WHERE id = ? AND stop IS NOT NULL";
        self.read(|store| Ok(store.prepare_cached(sql)?.exists([id])?))
    }

    pub fn spec(&self, id: i64) -> Result<Arc<TournamentSpec>> {
        self.check_exists(id)?;
        self.read(|store| {
            let sql = "SELECT spec FROM specs WHERE tournament = ?";
            let json: Option<String> =
                unless_damaged(store.query_row(sql, [id], |row| row.get(0)))?;
            let json = json.ok_or_else(|| SPEC.damaged(id))?;
            let latest = |game: &str| Some(self.catalog.latest(game).ok()?.info.rules_version);
            let spec = TournamentSpec::from_json(&json, latest);
            let spec = spec.map_err(|why| format!("tournament {id} {why}"));
            if SPEC.is_sound(store, id)? {
                return Ok(Arc::new(spec?));
            }
            let flaw = spec.and_then(|spec| {
                let rules = self.rules_of(&spec).map_err(|why| why.to_string())?;
                validate::check(&rules.info, &spec)
            });
            let flaw = flaw.err().map(|flaw| format!(" (as it now reads: {flaw})"));
            Err((SPEC.damaged(id) + &flaw.unwrap_or_default()).into())
        })
    }

    fn check_exists(&self, id: i64) -> Result<()> {
        if self.read(rebuild::tournament_ids)?.contains(&id) {
            Ok(())
        } else {
            Err(no_such_tournament(id))
        }
    }

    pub(crate) fn struck(&self, id: i64) -> Result<Vec<usize>> {
        self.read(|store| {
            if !STRUCK.is_sound(store, id)? {
                let remedy =
                    format!("`agon disqualify {id} AGENT`, or with --undo, begins it anew");
                return Err(format!("{}; {remedy}", STRUCK.damaged(id)).into());
            }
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
}

fn no_such_tournament(id: i64) -> Error {
    Error::Invalid(format!("there is no tournament {id}"))
}
