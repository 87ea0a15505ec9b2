//! What the store does for bundles and shards, which may come from anyone.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use agon_base::{Cancel, Error, Result, text};
use agon_engine::Catalog;
use agon_league::TournamentSpec;
use rusqlite::{Connection, params};

use super::checksums::{PLUGINS, SUMMARY, bytes_in};
use super::failure::{self, Attempt};
use super::open::{self, Journal, logs_of};
use super::{Store, matches, rebuild, schema};

const MOST_FILE_GIB: u64 = 16;
const MIB: u64 = 1 << 20;

/// What is limited, the query that measures it without reading it, the limit, and its unit.
const LIMITS: [(&str, &str, u64, u64); 6] = [
    ("its spec", "SELECT max(octet_length(spec)) FROM specs", 64, MIB),
    ("its number of plugins", "SELECT count(*) FROM plugins", 1024, 1),
    (
        "the size of its plugins",
        "SELECT total(max(size, octet_length(packed))) FROM plugins JOIN images ON image = images.hash",
        2048,
        MIB,
    ),
    ("its number of matches", "SELECT count(*) FROM matches", 1_000_000, 1),
    ("a match's result", "SELECT max(octet_length(result)) FROM matches", 1, MIB),
    ("a replay", "SELECT max(octet_length(replay)) FROM matches", 256, MIB),
];

impl Store {
    /// Opens a copy of a bundle or a shard, made at `copy`, if it is within the limits. The
    /// original may be read-only, or shared by many nodes.
    pub(crate) fn open_copy(catalog: &Catalog, original: &Path, copy: &Path) -> Result<Self> {
        let open = || -> Attempt<Connection> {
            let mut header = Vec::new();
            open_plain_file(original)?.take(100).read_to_end(&mut header)?;
            if !schema::is_our_header(&header) {
                return Err("it is not a bundle or a shard, or its start is damaged".into());
            }
            io::copy(&mut open_plain_file(original)?, &mut File::create(copy)?)?;
            for (log, copied) in logs_of(original).iter().zip(logs_of(copy)) {
                if log.exists() {
                    io::copy(&mut open_plain_file(log)?, &mut File::create(copied)?)?;
                }
            }
            schema::check_tables(copy)?;
            // Before a migration reads any of it. A damaged page is for `check_whole` to name.
            match check_limits(&Connection::open(copy)?) {
                Err(why) if failure::is_corrupt(&*why) => {}
                checked => checked?,
            }
            open::for_writing(catalog, copy, Journal::Rollback)
        };
        let connection = open().map_err(|why| Error::file(original, failure::of_reading(&*why)))?;
        Ok(Self::new(catalog, original, connection))
    }

    /// Whether a bundle that is being made could be read again. The error is the cause alone.
    pub(crate) fn check_limits(&self) -> Result<(), String> {
        check_limits(&self.connection).map_err(|why| why.to_string())
    }

    /// Notes into how many shards a tournament is split.
    pub(crate) fn set_shard_count(&mut self, id: i64, count: u32) -> Result<()> {
        let sql = "UPDATE tournaments SET shards = ?, summary = ? WHERE id = ?";
        let summary = serde_json::to_string(&self.examine(id)?.table.summary());
        let summary = summary.map_err(Error::host)?;
        self.write(|store| {
            store.execute(sql, params![count, summary, id])?;
            SUMMARY.seal(store, id)
        })
    }

    /// `None` for a bundle.
    pub(crate) fn shard_count(&self, id: i64) -> Result<Option<u32>> {
        let sql = "SELECT shards FROM tournaments WHERE id = ?";
        self.read(|store| Ok(store.query_row(sql, [id], |row| row.get(0))?))
    }

    /// The latest tournament with this very spec. Texts are not compared, since another release
    /// may have written the same spec with fewer keys.
    pub(crate) fn find(&self, spec: &TournamentSpec) -> Result<Option<i64>> {
        let same_seed: Vec<i64> = self.read(|store| {
            let sql = "SELECT tournament FROM specs
                       WHERE iif(json_valid(spec), spec ->> 'seed') = ? ORDER BY 1 DESC";
            let mut select = store.prepare(sql)?;
            let ids = select.query_map([spec.seed.to_string()], |row| row.get(0))?;
            Ok(ids.collect::<Result<_, _>>()?)
        })?;
        Ok(same_seed.into_iter().find(|&id| self.spec(id).is_ok_and(|stored| *stored == *spec)))
    }

    /// Checks every page, result and replay of a bundle or a shard.
    pub(crate) fn check_whole(&self, id: i64) -> Result<()> {
        let remedy = "run its command again to mend it";
        if let Some(damage) = self.find_damage(id)? {
            return Err(Error::file(&self.path, format!("its {}; {remedy}", damage.describe())));
        }
        self.read(|store| {
            if !rebuild::is_whole(store)? {
                return Err(format!("it is damaged; {remedy}").into());
            }
            PLUGINS.check(store, id)
        })
    }

    /// Rebuilds a shard if its pages are damaged.
    pub(crate) fn mend_pages(&mut self) -> Result<()> {
        self.rebuild_if_broken().map(drop)
    }

    /// Copies the matches that are not here yet, all or none, from a file that has been checked.
    pub(crate) fn import_matches(
        &mut self,
        id: i64,
        (from, from_id): (&Self, i64),
        cancel: &Cancel,
    ) -> Result<()> {
        self.write(|store| {
            let sql = "SELECT number, result, replay FROM matches WHERE tournament = ?";
            let mut select = from.connection.prepare(sql)?;
            let mut is_here =
                store.prepare("SELECT 1 FROM matches WHERE tournament = ? AND number = ?")?;
            let mut rows = select.query([from_id])?;
            while let Some(row) = rows.next()? {
                cancel.check()?;
                let (number, json): (u32, String) = (row.get(0)?, row.get(1)?);
                if !is_here.exists(params![id, number])? {
                    matches::insert(store, id, number, &json, bytes_in(row, 2)?)?;
                }
            }
            Ok(())
        })
    }
}

/// A pipe or a device could block, or never end.
fn open_plain_file(path: &Path) -> Attempt<File> {
    let unreadable = |why: io::Error| match why.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        kind => format!("it cannot be read: {kind}"),
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err("it is not a file".into());
    }
    if metadata.len() > MOST_FILE_GIB << 30 {
        let why = format!("it is larger than the limit of {MOST_FILE_GIB} GiB; use more shards");
        return Err(why.into());
    }
    Ok(File::open(path).map_err(unreadable)?)
}

fn check_limits(store: &Connection) -> Attempt<()> {
    for (what, sql, most, unit) in LIMITS {
        let found: Option<f64> = store.query_row(sql, [], |row| row.get(0))?;
        if found.unwrap_or_default() > (most * unit) as f64 {
            let (most, unit) = (text::thousands(most), if unit == MIB { " MiB" } else { "" });
            return Err(format!("{what} is past the limit of {most}{unit}").into());
        }
    }
    Ok(())
}
