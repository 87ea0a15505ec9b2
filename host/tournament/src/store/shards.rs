//! What the store does for bundles and shards, which may come from anyone.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use agon_base::{Error, Result, text};
use agon_engine::Catalog;
use agon_league::{MatchResult, TournamentSpec};
use rusqlite::{Connection, params};

use super::Store;
use super::schema::{self, Attempt};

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

/// Where SQLite has the latest changes to a file that is open, or whose writer was killed.
pub(crate) fn log_of(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

impl Store {
    /// Opens a copy of a bundle or a shard, made at `copy`, if it is within the limits. The
    /// original may be read-only, or shared by many nodes.
    pub(crate) fn open_copy(catalog: &Catalog, original: &Path, copy: &Path) -> Result<Self> {
        let open = || -> Attempt<Connection> {
            let mut header = Vec::new();
            open_plain_file(original)?.take(100).read_to_end(&mut header)?;
            if !schema::is_our_header(&header) {
                return Err("it is not a bundle or a shard".into());
            }
            io::copy(&mut open_plain_file(original)?, &mut File::create(copy)?)?;
            if log_of(original).exists() {
                let mut log = open_plain_file(&log_of(original))?;
                io::copy(&mut log, &mut File::create(log_of(copy))?)?;
            }
            schema::check_tables(copy)?;
            let connection = schema::connect(copy)?;
            check_limits(&connection).map(|()| connection)
        };
        let connection = open().map_err(|why| Error::file(original, why))?;
        Ok(Self { path: original.to_owned(), connection, catalog: catalog.clone() })
    }

    /// Whether a bundle that is being made could be read again. The error is the cause alone.
    pub(crate) fn check_limits(&self) -> Result<(), String> {
        check_limits(&self.connection).map_err(|why| why.to_string())
    }

    /// Notes into how many shards a tournament is split.
    pub(crate) fn set_shard_count(&mut self, id: i64, count: u32) -> Result<()> {
        let sql = "UPDATE tournaments SET shards = ? WHERE id = ?";
        self.write(|store| Ok(store.execute(sql, params![count, id]).map(drop)?))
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
            let sql = "SELECT tournament FROM specs WHERE spec ->> 'seed' = ? ORDER BY 1 DESC";
            let mut select = store.prepare(sql)?;
            let ids = select.query_map([spec.seed.to_string()], |row| row.get(0))?;
            Ok(ids.collect::<Result<_, _>>()?)
        })?;
        Ok(same_seed.into_iter().find(|&id| self.spec(id).is_ok_and(|stored| *stored == *spec)))
    }

    /// Checks that every result can be read, and has an outcome for each of its entrants.
    pub(crate) fn check_results(&self, id: i64) -> Result<()> {
        self.read(|store| {
            let mut select =
                store.prepare("SELECT number, result FROM matches WHERE tournament = ?")?;
            let mut rows = select.query([id])?;
            while let Some(row) = rows.next()? {
                let (number, json): (u32, String) = row.try_into()?;
                let is_sound = |it: MatchResult| {
                    it.fixture.number == number
                        && it.outcome.seats.len() >= it.fixture.entrants.len()
                };
                if !serde_json::from_str(&json).is_ok_and(is_sound) {
                    return Err(format!("its match {number} is damaged").into());
                }
            }
            Ok(())
        })
    }

    /// Copies the matches that are not here yet, all or none.
    pub(crate) fn import_matches(&mut self, id: i64, from: &Self, from_id: i64) -> Result<()> {
        self.write(|store| {
            let sql = "SELECT number, result, replay FROM matches WHERE tournament = ?";
            let mut select = from.connection.prepare(sql)?;
            let mut insert = store.prepare("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?)")?;
            let mut rows = select.query([from_id])?;
            while let Some(row) = rows.next()? {
                let (number, json, replay): (u32, String, Vec<u8>) = row.try_into()?;
                insert.execute(params![id, number, json, replay])?;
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
