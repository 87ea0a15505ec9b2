//! One tournament across many machines.
//!
//! A bundle is a store that holds one tournament with its plugins. A shard is a copy of it with
//! some of the matches played. So both are self-contained, and a shard that was stopped goes on
//! where it left off.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use agon_base::{Cancel, Error, RealPath, Result, text_file};
use agon_engine::Engine;
use agon_league::{Fixture, ResultsTable, TournamentSpec, schedule, validate};
use agon_referee::Rules;
use same_file::Handle;

use crate::store::{self, Store};
use crate::{Tournament, run};

/// The one tournament in a bundle or a shard.
const ID: i64 = 1;
const MOST_SHARDS: u32 = 100_000;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Matches are dealt out in turn, so that a slow entrant's are spread over all shards.
    fn of(fixture: &Fixture, count: u32) -> Self {
        Self { index: (fixture.number - 1) % count + 1, count }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match parts {
            Some((Ok(index @ 1..), Ok(count @ ..=MOST_SHARDS))) if index <= count => {
                Ok(Self { index, count })
            }
            _ => Err(format!("expected I/N, with I from 1 to N and N at most {MOST_SHARDS}")),
        }
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

fn check_spec(rules: &Rules, spec: &TournamentSpec) -> Result<()> {
    if !spec.config.format.is_league() {
        return Err(Error::Invalid(format!(
            "{} cannot be sharded, since its pairings depend on results; a round robin or a gauntlet can",
            spec.config.format.title()
        )));
    }
    validate::check(&rules.info, spec).map_err(Error::Invalid)
}

/// Every match, as scheduled before any is played.
fn all_fixtures(rules: &Rules, spec: &TournamentSpec) -> Result<Vec<Fixture>> {
    check_spec(rules, spec)?;
    Ok(schedule::draw(&rules.info, spec, &[]).pending)
}

/// The sole right to write a bundle or a shard, among all the machines that share its disk.
struct WriteLock {
    path: PathBuf,
    _file: File,
}

impl WriteLock {
    fn take(target: &Path) -> Result<Self> {
        let path = store::beside(&target.real_path().unwrap_or(target.to_owned()), ".lock");
        let failed = |why| Error::file(target, format!("it cannot be locked for writing: {why}"));
        std::fs::create_dir_all(path.parent().unwrap_or(&path)).map_err(failed)?;
        loop {
            let file = File::options().create(true).read(true).append(true).open(&path);
            let file = file.map_err(failed)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::file(target, "another copy of Agon is writing it"));
                }
                Err(TryLockError::Error(why)) => return Err(failed(why)),
            }
            // The last holder removes the file, and may have done so since it was opened.
            let locked = file.try_clone().and_then(Handle::from_file).map_err(failed)?;
            if Handle::from_path(&path).is_ok_and(|named| named == locked) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // One that is left behind stops nobody.
        std::fs::remove_file(&self.path).ok();
    }
}

/// A private copy of a bundle or a shard, whose spec has been checked.
struct CheckedCopy {
    store: Store,
    rules: Arc<Rules>,
    spec: Arc<TournamentSpec>,
    _folder: tempfile::TempDir,
}

impl CheckedCopy {
    /// With all the rest checked too.
    fn of_whole(engine: &Engine, path: &Path) -> Result<Self> {
        let copy = Self::of(engine, path)?;
        copy.store.check_whole(ID)?;
        Ok(copy)
    }

    fn of(engine: &Engine, path: &Path) -> Result<Self> {
        let folder = tempfile::tempdir().map_err(Error::host)?;
        let store = Store::open_copy(engine.catalog(), path, &folder.path().join("copy.db"))?;
        let name_the_file = |why| match why {
            Error::Invalid(cause) => Error::file(path, cause),
            other => other,
        };
        let spec = store.spec(ID).map_err(name_the_file)?;
        let rules = store.rules_of(&spec).map_err(name_the_file)?;
        check_spec(&rules, &spec).map_err(name_the_file)?;
        Ok(Self { store, rules, spec, _folder: folder })
    }
}

/// Writes a new bundle. It never replaces a file, which might be the only record of a seed.
pub fn write_bundle(engine: &Engine, tournament: &Tournament, path: &Path) -> Result<()> {
    check_spec(&tournament.rules, &tournament.spec)?;
    let _lock = WriteLock::take(path)?;
    if path.exists() {
        return Err(Error::file(path, "it exists already; delete it, or choose another name"));
    }
    create(engine, tournament, path)
}

fn create(engine: &Engine, tournament: &Tournament, path: &Path) -> Result<()> {
    let folder = tempfile::tempdir().map_err(Error::host)?;
    let draft = folder.path().join("draft.db");
    let mut store = Store::open_portable(engine.catalog(), &draft)?;
    store.create(tournament)?;
    store.check_limits().map_err(|why| Error::file(path, why))?;
    drop(store);
    // The log of a killed shard that has since been deleted would be applied to the new file.
    for log in store::logs_of(path) {
        std::fs::remove_file(log).ok();
    }
    text_file::write(path, &std::fs::read(draft).map_err(Error::host)?)
}

pub fn read_bundle(engine: &Engine, path: &Path) -> Result<Tournament> {
    CheckedCopy::of(engine, path)?.store.tournament(engine, ID)
}

/// Plays what is left of a shard into the file at `path`. Damaged matches are played again.
/// `on_progress` gets the matches played and planned, and the last of those is returned.
pub fn play(
    engine: &Engine,
    tournament: &Tournament,
    shard: Shard,
    path: &Path,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(usize, usize),
) -> Result<(usize, usize)> {
    let mut fixtures = all_fixtures(&tournament.rules, &tournament.spec)?;
    fixtures.retain(|fixture| Shard::of(fixture, shard.count) == shard);
    let _lock = WriteLock::take(path)?;
    if !path.exists() {
        create(engine, tournament, path)?;
    } else if CheckedCopy::of(engine, path)?.spec != tournament.spec {
        return Err(Error::file(
            path,
            "it holds another tournament; delete it, or choose another --out",
        ));
    }
    let mut store = Store::open_portable(engine.catalog(), path)?;
    store.mend_pages()?;
    let done: BTreeSet<u32> = store.mend(ID)?.iter().map(|result| result.fixture.number).collect();
    store.set_shard_count(ID, shard.count)?;

    let planned = fixtures.len();
    fixtures.retain(|fixture| !done.contains(&fixture.number));
    let mut played = planned - fixtures.len();
    run::play_fixtures(engine, tournament, fixtures, cancel, &mut |batch| {
        store.add_matches(ID, batch)?;
        played += batch.len();
        on_progress(played, planned);
        Ok(())
    })?;
    Ok((played, planned))
}

pub struct Merged {
    /// The tournament in the home's store.
    pub id: i64,
    pub table: ResultsTable,
    /// The shards that have not been merged, or not in full.
    pub missing: Vec<Shard>,
}

/// Adds shards to the home's store. Merging a shard again changes nothing, and a later merge adds
/// to the same tournament. If any file is damaged or of another tournament, nothing is merged.
pub fn merge(engine: &Engine, paths: &[PathBuf], cancel: &Cancel) -> Result<Merged> {
    let [first_path, rest @ ..] = paths else {
        return Err(Error::Invalid("name a shard to merge".to_owned()));
    };
    let first = CheckedCopy::of_whole(engine, first_path)?;
    let mut count = first.store.shard_count(ID)?;
    for path in rest {
        cancel.check()?;
        let other = CheckedCopy::of_whole(engine, path)?;
        if other.spec != first.spec {
            let why = format!(
                "it is of another tournament than {}; nothing was merged",
                first_path.display()
            );
            return Err(Error::file(path, why));
        }
        count = count.or(other.store.shard_count(ID)?);
    }
    let fixtures = all_fixtures(&first.rules, &first.spec)?;

    let mut store = Store::of(engine)?;
    let id = match store.find(&first.spec)? {
        Some(id) => id,
        None => store.create(&first.store.tournament(engine, ID)?)?,
    };
    let _claim = store.claim(id)?;
    store.mend(id)?;
    store.import_matches(id, (&first.store, ID), cancel)?;
    for path in rest {
        store.import_matches(id, (&CheckedCopy::of_whole(engine, path)?.store, ID), cancel)?;
    }

    let results = store.mend(id)?;
    let numbers: Vec<u32> = results.iter().map(|result| result.fixture.number).collect();
    let (table, pending) = ResultsTable::with_pending(
        first.rules.clone(),
        first.spec.clone(),
        results,
        store.struck(id)?,
    );
    // No shard knew of a disqualification, so some of their matches may be void.
    let void: Vec<u32> =
        numbers.into_iter().filter(|&number| table.result(number).is_none()).collect();
    store.settle(id, &void, &table.summary())?;

    let was_dealt = |it: &&Fixture| fixtures.get(it.number as usize - 1) == Some(it);
    let count = count.unwrap_or(1).clamp(1, MOST_SHARDS);
    let missing: BTreeSet<u32> =
        pending.iter().filter(was_dealt).map(|it| Shard::of(it, count).index).collect();
    Ok(Merged {
        id,
        table,
        missing: missing.into_iter().map(|index| Shard { index, count }).collect(),
    })
}
