//! Changes to a stored tournament. Each rewrites its spec, which keeps the record of it, and moves
//! the matches that still belong to their places in the new schedule.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use agon_base::{Error, Result};
use agon_engine::Plugin;
use agon_league::{
    Attempts, Change, Fixture, MatchResult, Recipient, ResultsTable, Revision, TournamentSpec,
    schedule,
};
use rusqlite::{Connection, params};

use super::checksums::{PLUGINS, SPEC, STRUCK, SUMMARY};
use super::failure::Attempt;
use super::{Store, matches, packages};

/// In seconds since 1970, for the record of a change.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

impl Store {
    /// Disqualifies an entrant, a file's entrants or a student's, or lets them back in. No match is
    /// played again. If the list of the disqualified is damaged, it begins anew.
    pub fn disqualify(
        &mut self,
        id: i64,
        name: &str,
        undo: bool,
        reason: &str,
    ) -> Result<ResultsTable> {
        let spec = self.spec(id)?;
        if !self.read(|store| STRUCK.is_sound(store, id))? {
            let unplayed = ResultsTable::new(self.rules_of(&spec)?, spec, Vec::new(), Vec::new());
            entrants_called(&unplayed, name)?;
            self.rebuild_if_broken()?;
            self.write(|store| write_struck(store, id, &[]))?;
            if undo {
                return self.sum_up(id);
            }
        }
        let table = self.examine(id)?.table;
        let entrants = entrants_called(&table, name)?;
        let revision = if undo { Revision::Reinstate } else { Revision::Disqualify };
        let spec = table.revised(&revision(entrants), reason, now()).map_err(Error::Invalid)?;
        let mut struck = table.struck.clone();
        match spec.amendments.last().map(|amendment| &amendment.change) {
            Some(Change::Disqualification(entrants)) => struck.extend(entrants),
            Some(Change::Reinstatement(entrants)) => struck.retain(|one| !entrants.contains(one)),
            _ => {}
        }
        // With no reason and nothing at stake, the list of the disqualified says all there is.
        let is_worth_a_record = !reason.trim().is_empty()
            || table.has_marks()
            || spec.config.prizes > 0
            || spec.config.attempts != Attempts::List;
        self.write(|store| {
            if is_worth_a_record {
                write_spec(store, id, &spec)?;
            }
            STRUCK.check(store, id)?;
            write_struck(store, id, &struck)
        })?;
        self.sum_up(id)
    }

    fn sum_up(&mut self, id: i64) -> Result<ResultsTable> {
        let table = self.examine(id)?.table;
        if !self.is_running(id) {
            self.settle(id, &[], &table.summary())?;
        }
        Ok(table)
    }

    /// Changes the scheme or a mark, or adds runs. If that leaves the table incomplete, the
    /// tournament is to be resumed.
    pub fn revise(
        &mut self,
        id: i64,
        table: &ResultsTable,
        revision: &Revision,
        reason: &str,
    ) -> Result<ResultsTable> {
        let spec = table.revised(revision, reason, now()).map_err(Error::Invalid)?;
        self.amend(id, table, spec, &[])
    }

    /// Puts a spec with one more amendment in the place of `table`'s, all at once or not at all.
    /// `plugins` are those of any new entrants.
    pub fn amend(
        &mut self,
        id: i64,
        table: &ResultsTable,
        spec: TournamentSpec,
        plugins: &[Arc<Plugin>],
    ) -> Result<ResultsTable> {
        let _claim = self.claim(id)?;
        let (replaced, has_new_schedule) = match spec.amendments.last().map(|last| &last.change) {
            Some(Change::Entry { replaced, .. }) => (replaced.clone(), true),
            last => (Vec::new(), matches!(last, Some(Change::MoreRuns(_)))),
        };
        let mut results = table.results.clone();
        let mut moves = Vec::new();
        if has_new_schedule {
            // Moving a damaged match would give it a sound checksum.
            if let Some(damage) = self.find_damage(id)? {
                return Err(Error::file(&self.path, damage));
            }
            let new_number = renumbering(table, &spec, &replaced);
            moves.extend(
                results.iter().map(|old| (old.fixture.number, renumbered(old, &new_number))),
            );
            results = moves.iter().filter_map(|(_, new)| new.clone()).collect();
            moves.retain(|(old, new)| new.as_ref().is_none_or(|new| new.fixture.number != *old));
        }
        let amended =
            ResultsTable::new(table.rules.clone(), Arc::new(spec), results, self.struck(id)?);
        self.write(|store| {
            write_spec(store, id, &amended.spec)?;
            write_plugins(store, id, &amended.spec, plugins)?;
            move_matches(store, id, &moves)?;
            let sql = "UPDATE tournaments SET summary = ? WHERE id = ?";
            store.execute(sql, params![serde_json::to_string(&amended.summary())?, id])?;
            SUMMARY.seal(store, id)
        })?;
        Ok(amended)
    }
}

pub fn entrants_called(table: &ResultsTable, name: &str) -> Result<Vec<usize>> {
    let entrant = |recipient| match recipient {
        Recipient::Entrant(entrant) => Ok(entrant),
        _ => Err(Error::Invalid(format!("{} has no entrant", table.name_of(&recipient)))),
    };
    table.find(name).map_err(Error::Invalid)?.into_iter().map(entrant).collect()
}

/// Gives the number that each of a league's matches has under `spec`, if it is still to count.
fn renumbering(
    table: &ResultsTable,
    spec: &TournamentSpec,
    replaced: &[usize],
) -> impl Fn(&Fixture) -> Option<u32> {
    // As planned, since a melee that was played may have gone without a disqualified entrant.
    let [old, new] =
        [&table.spec, spec].map(|spec| schedule::draw(&table.rules.info, spec, &[]).pending);
    let numbers: HashMap<_, u32> = new
        .into_iter()
        .map(|Fixture { number, entrants, seed, run }| ((entrants, seed, run), number))
        .collect();
    move |played| {
        let planned = old.get(played.number as usize - 1);
        let Fixture { entrants, seed, run, .. } = planned.unwrap_or(played);
        if entrants.iter().any(|entrant| replaced.contains(entrant)) {
            return None;
        }
        match planned {
            Some(_) => numbers.get(&(entrants.clone(), *seed, *run)).copied(),
            // A play-off follows all the rest.
            None => Some(played.number - old.len() as u32 + numbers.len() as u32),
        }
    }
}

fn renumbered(
    result: &MatchResult,
    new_number: impl Fn(&Fixture) -> Option<u32>,
) -> Option<Arc<MatchResult>> {
    let fixture = Fixture { number: new_number(&result.fixture)?, ..result.fixture.clone() };
    Some(Arc::new(MatchResult { fixture, ..result.clone() }))
}

/// Each match is given by its number, with what it becomes. `None` drops it.
fn move_matches(
    store: &Connection,
    id: i64,
    moves: &[(u32, Option<Arc<MatchResult>>)],
) -> Attempt<()> {
    // All step aside first, since one may be going where another is.
    for (old, _) in moves {
        for sql in [
            "UPDATE matches SET number = -number WHERE tournament = ? AND number = ?",
            "DELETE FROM match_checksums WHERE tournament = ? AND number = ?",
        ] {
            store.prepare_cached(sql)?.execute(params![id, old])?;
        }
    }
    let sql = "DELETE FROM matches WHERE tournament = ? AND number = -? RETURNING replay";
    for (old, new) in moves {
        let replay: Vec<u8> =
            store.prepare_cached(sql)?.query_row(params![id, old], |row| row.get(0))?;
        if let Some(new) = new {
            let json = serde_json::to_string(&**new)?;
            matches::insert(store, id, new.fixture.number, &json, &replay)?;
        }
    }
    Ok(())
}

fn write_spec(store: &Connection, id: i64, spec: &TournamentSpec) -> Attempt<()> {
    SPEC.check(store, id)?;
    let sql = "UPDATE specs SET spec = ?
               WHERE tournament = ? AND coalesce(json_array_length(spec, '$.amendments'), 0) = ?";
    let earlier = spec.amendments.len() as i64 - 1;
    if store.execute(sql, params![serde_json::to_string(spec)?, id, earlier])? == 0 {
        return Err(format!("tournament {id} has been changed meanwhile; try again").into());
    }
    SPEC.seal(store, id)
}

fn write_struck(store: &Connection, id: i64, struck: &[usize]) -> Attempt<()> {
    store.execute("DELETE FROM struck WHERE tournament = ?", [id])?;
    for &entrant in struck {
        store.execute("INSERT OR IGNORE INTO struck VALUES (?, ?)", params![id, entrant as u32])?;
    }
    STRUCK.seal(store, id)
}

fn write_plugins(
    store: &Connection,
    id: i64,
    spec: &TournamentSpec,
    added: &[Arc<Plugin>],
) -> Attempt<()> {
    if added.is_empty() {
        return Ok(());
    }
    PLUGINS.check(store, id)?;
    for plugin in added {
        let image = packages::add(store, &plugin.package)?;
        let sql = "INSERT OR IGNORE INTO plugins VALUES (?, ?, ?)";
        store.execute(sql, params![id, plugin.hash(), image])?;
    }
    let agents = spec.seats().filter_map(|seat| Some(&seat.agent.as_ref()?.plugin));
    let used: Vec<_> = agents.chain(spec.package.iter().map(|game| &game.hash)).collect();
    let sql = "DELETE FROM plugins
               WHERE tournament = ? AND hash NOT IN (SELECT value FROM json_each(?))";
    store.execute(sql, params![id, serde_json::to_string(&used)?])?;
    packages::remove_unused(store)?;
    PLUGINS.seal(store, id)
}
