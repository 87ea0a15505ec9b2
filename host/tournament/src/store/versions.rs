//! What the store does for the workbench: each agent's latest versions, and receipts for the
//! builds that were copied to a plugin folder.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agon_base::Result;
use agon_engine::Package;
use rusqlite::{OptionalExtension, params};

use super::{Store, packages};

/// For each agent. A new version pushes out the oldest.
const MOST_VERSIONS: u32 = 30;

/// One version of one agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptVersion {
    pub game: String,
    pub name: String,
    /// From 1.
    pub number: u32,
    pub hash: String,
    pub kept_at: SystemTime,
}

impl KeptVersion {
    /// "my-bot.v3", which is also how the command line names it.
    pub fn label(&self) -> String {
        format!("{}.v{}", self.name, self.number)
    }
}

impl Store {
    /// An agent's versions, oldest first.
    pub fn versions(&self, game: &str, name: &str) -> Result<Vec<KeptVersion>> {
        self.read(|store| {
            let mut select = store.prepare(
                "SELECT number, hash, kept FROM versions WHERE game = ? AND name = ? ORDER BY 1",
            )?;
            let versions = select.query_map([game, name], |row| {
                let (number, hash, seconds): (u32, String, u32) = row.try_into()?;
                let kept_at = UNIX_EPOCH + Duration::from_secs(seconds.into());
                Ok(KeptVersion { game: game.into(), name: name.into(), number, hash, kept_at })
            })?;
            Ok(versions.collect::<Result<_, _>>()?)
        })
    }

    /// Keeps a version, unless its agent has one of that number, and drops the oldest ones.
    pub fn add_version(&mut self, version: &KeptVersion, package: &Package) -> Result<()> {
        let KeptVersion { game, name, number, hash, kept_at } = version;
        let seconds = kept_at.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as u32;
        self.write(|store| {
            let image = packages::add(store, package)?;
            store.execute(
                "INSERT OR IGNORE INTO versions VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![game, name, number, seconds, package.runtime, hash, image],
            )?;
            store.execute(
                "DELETE FROM versions WHERE game = ? AND name = ? AND number <= ?",
                params![game, name, number.saturating_sub(MOST_VERSIONS)],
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
