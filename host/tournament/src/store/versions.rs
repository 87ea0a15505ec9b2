//! What the store does for the workbench: each agent's latest versions with their source, scores and
//! notes, the drafts that a restore set aside, and receipts for builds that were copied to a plugin
//! folder.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agon_base::{Result, os};
use agon_engine::Package;
use rusqlite::{OptionalExtension, params};

use super::{Store, packages};

/// For each agent. A new version pushes out the one that was built longest ago, unless that has a note.
const MOST_VERSIONS: u32 = 30;
/// For each version.
const MOST_SCORES: u32 = 10;

/// One version of one agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptVersion {
    pub game: String,
    pub name: String,
    /// From 1.
    pub number: u32,
    pub hash: String,
    pub kept_at: SystemTime,
    /// Highest for the version that was built last, which after an undo is not the newest.
    pub recency: u32,
    /// The key of its source, if that is kept.
    pub source: Option<String>,
    pub note: String,
}

impl KeptVersion {
    /// "my-bot.v3", which is also how the command line names it.
    pub fn label(&self) -> String {
        format!("{}.v{}", self.name, self.number)
    }
}

/// Source that was on disk, and was no version, when another was restored over it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// From 1.
    pub number: u32,
    pub kept_at: SystemTime,
    pub source: String,
}

/// How one version did against one set of opponents.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionScore {
    pub number: u32,
    /// A hash of the opponents, seats and settings. Only scores with the same one can be compared.
    pub conditions: String,
    /// The same in words.
    pub description: String,
    pub mean: f64,
    pub matches: u32,
    pub faults: u32,
}

/// A place in which an agent was built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildPlace {
    pub game: String,
    pub name: String,
    /// The project's `Cargo.toml` or `Makefile`, or else the agent's own file.
    pub main_file: PathBuf,
    /// Of the last build there that had this agent.
    pub hash: String,
}

fn seconds(time: SystemTime) -> u32 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as u32
}

fn time(seconds: u32) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds.into())
}

impl Store {
    /// The game and name of each agent that has versions.
    pub fn versioned_agents(&self) -> Result<Vec<(String, String)>> {
        self.read(|store| {
            let mut select =
                store.prepare("SELECT DISTINCT game, name FROM versions ORDER BY 2")?;
            Ok(select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })
    }

    /// An agent's versions, oldest first.
    pub fn versions(&self, game: &str, name: &str) -> Result<Vec<KeptVersion>> {
        self.read(|store| {
            let mut select = store.prepare(
                "SELECT number, hash, kept, recency, source, note FROM versions
                 WHERE game = ? AND name = ? ORDER BY 1",
            )?;
            let versions = select.query_map([game, name], |row| {
                let (number, hash, kept, recency, source, note) = row.try_into()?;
                let (game, name, kept_at) = (game.into(), name.into(), time(kept));
                Ok(KeptVersion { game, name, number, hash, kept_at, recency, source, note })
            })?;
            Ok(versions.collect::<Result<_, _>>()?)
        })
    }

    /// Makes this the version that was built last. If its agent has one of that number already,
    /// that stays as it is, except that it gains a source if it had none.
    pub fn add_version(
        &mut self,
        (game, name, number): (&str, &str, u32),
        kept_at: SystemTime,
        package: &Package,
        source: Option<&[u8]>,
    ) -> Result<()> {
        self.write(|store| {
            let image = packages::add(store, package)?;
            let source = source.map(|bytes| packages::add_image(store, bytes)).transpose()?;
            let Package { runtime, hash, .. } = package;
            store.execute(
                "INSERT INTO versions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
                     (SELECT ifnull(max(recency), 0) + 1 FROM versions WHERE game = ?1 AND name = ?2),
                     ?8, '')
                 ON CONFLICT DO UPDATE SET recency = excluded.recency, source = ifnull(source, ?8)",
                params![game, name, number, seconds(kept_at), runtime, hash, image, source],
            )?;
            store.execute(
                "DELETE FROM versions WHERE game = ?1 AND name = ?2 AND note = '' AND number NOT IN
                     (SELECT number FROM versions WHERE game = ?1 AND name = ?2
                      ORDER BY recency DESC LIMIT ?3)",
                params![game, name, MOST_VERSIONS],
            )?;
            packages::remove_unused(store)
        })
    }

    /// The package with this hash, if a kept version has it.
    pub fn kept_package(&self, hash: &str) -> Result<Option<Package>> {
        let found: Option<(String, String)> = self.read(|store| {
            let sql = "SELECT runtime, image FROM versions WHERE hash = ?";
            Ok(store.query_row(sql, [hash], |row| row.try_into()).optional()?)
        })?;
        found.map(|(runtime, image)| self.package(&runtime, hash, &image)).transpose()
    }

    /// The source of a version or a draft. Its key is its hash.
    pub fn kept_source(&self, key: &str) -> Result<Vec<u8>> {
        self.read(|store| Ok(packages::sound_image(store, key)?.ok_or("a kept source is damaged")?))
    }

    pub fn set_version_note(&mut self, version: &KeptVersion, note: &str) -> Result<()> {
        let sql = "UPDATE versions SET note = ? WHERE game = ? AND name = ? AND number = ?";
        let KeptVersion { game, name, number, .. } = version;
        self.write(|store| Ok(store.execute(sql, params![note, game, name, number]).map(drop)?))
    }

    /// Of all an agent's versions, in the order in which they were last played.
    pub fn version_scores(&self, game: &str, name: &str) -> Result<Vec<VersionScore>> {
        self.read(|store| {
            let mut select = store.prepare(
                "SELECT number, conditions, description, mean, matches, faults FROM version_scores
                 WHERE game = ? AND name = ? ORDER BY rowid",
            )?;
            let scores = select.query_map([game, name], |row| {
                let (number, conditions, description, mean, matches, faults) = row.try_into()?;
                Ok(VersionScore { number, conditions, description, mean, matches, faults })
            })?;
            Ok(scores.collect::<Result<_, _>>()?)
        })
    }

    /// It does nothing if the version has gone meanwhile.
    pub fn add_version_score(
        &mut self,
        game: &str,
        name: &str,
        score: &VersionScore,
    ) -> Result<()> {
        let VersionScore { number, conditions, description, mean, matches, faults } = score;
        self.write(|store| {
            store.execute(
                "INSERT OR REPLACE INTO version_scores SELECT game, name, number, ?4, ?5, ?6, ?7, ?8
                 FROM versions WHERE game = ?1 AND name = ?2 AND number = ?3",
                params![game, name, number, conditions, description, mean, matches, faults],
            )?;
            store.execute(
                "DELETE FROM version_scores WHERE rowid IN
                     (SELECT rowid FROM version_scores WHERE game = ? AND name = ? AND number = ?
                      ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                params![game, name, number, MOST_SCORES],
            )?;
            Ok(())
        })
    }

    /// An agent's drafts, oldest first.
    pub fn drafts(&self, game: &str, name: &str) -> Result<Vec<Draft>> {
        self.read(|store| {
            let mut select = store.prepare(
                "SELECT number, kept, source FROM drafts WHERE game = ? AND name = ? ORDER BY 1",
            )?;
            let drafts = select.query_map([game, name], |row| {
                let (number, kept, source) = row.try_into()?;
                Ok(Draft { number, kept_at: time(kept), source })
            })?;
            Ok(drafts.collect::<Result<_, _>>()?)
        })
    }

    /// Gives its number. Nothing ever pushes a draft out, since it may be the only copy.
    pub fn add_draft(&mut self, game: &str, name: &str, source: &[u8]) -> Result<u32> {
        self.write(|store| {
            let source = packages::add_image(store, source)?;
            Ok(store.query_row(
                "INSERT INTO drafts SELECT ?1, ?2, ifnull(max(number), 0) + 1, ?3, ?4
                 FROM drafts WHERE game = ?1 AND name = ?2 RETURNING number",
                params![game, name, seconds(SystemTime::now()), source],
                |row| row.get(0),
            )?)
        })
    }

    /// The one that was used last comes first.
    pub fn build_places(&self) -> Result<Vec<BuildPlace>> {
        self.read(|store| {
            let mut select = store.prepare(
                "SELECT game, name, main_file, hash FROM build_places ORDER BY rowid DESC",
            )?;
            let places = select.query_map([], |row| {
                let (game, name, path, hash) = row.try_into()?;
                Ok(BuildPlace { game, name, main_file: os::path_from_bytes(path), hash })
            })?;
            Ok(places.collect::<Result<_, _>>()?)
        })
    }

    pub fn add_build_place(&mut self, version: &KeptVersion, main_file: &Path) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO build_places VALUES (?, ?, ?, ?)";
        let KeptVersion { game, name, hash, .. } = version;
        let path = main_file.as_os_str().as_encoded_bytes();
        self.write(|store| Ok(store.execute(sql, params![game, name, path, hash]).map(drop)?))
    }

    /// The hash of what was last copied to the path that has this hash.
    pub fn receipt(&self, path_hash: &str) -> Result<Option<String>> {
        let sql = "SELECT hash FROM receipts WHERE path_hash = ?";
        self.read(|store| Ok(store.query_row(sql, [path_hash], |row| row.get(0)).optional()?))
    }

    pub fn set_receipt(&mut self, path_hash: &str, hash: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO receipts VALUES (?, ?)";
        self.write(|store| Ok(store.execute(sql, [path_hash, hash]).map(drop)?))
    }
}
