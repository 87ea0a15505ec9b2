//! The one place where plugin versions are kept, for tournaments and for the workbench alike.
//!
//! A plugin is named by the hash of its whole file, of which only a part, its image, may be kept.
//! So that name cannot be checked, and an image is shared under a hash of its own: a stranger's
//! shard cannot put other code in the place of a plugin of ours.

use agon_base::Result;
use agon_engine::{Package, hash_of};
use rusqlite::{Connection, OptionalExtension, params};

use super::Store;
use super::failure::{Attempt, unless_damaged};

/// Keeps a package's contents unless they are here already, and gives their key.
pub(super) fn add(store: &Connection, package: &Package) -> Attempt<String> {
    add_image(store, &package.contents()?)
}

/// The same for any bytes, such as a version's source.
pub(super) fn add_image(store: &Connection, image: &[u8]) -> Attempt<String> {
    let (key, size) = (hash_of(image), i64::try_from(image.len())?);
    // A damaged copy is replaced, which also mends every tournament that shares it.
    if sound_image(store, &key)?.is_none() {
        let sql = "INSERT INTO images VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET size = ?2, packed = ?3";
        store.execute(sql, params![key, size, zstd::bulk::compress(image, 1)?])?;
    }
    Ok(key)
}

pub(super) fn sound_image(store: &Connection, key: &str) -> Attempt<Option<Vec<u8>>> {
    let mut select = store.prepare_cached("SELECT size, packed FROM images WHERE hash = ?")?;
    let found: Option<(u32, Vec<u8>)> =
        unless_damaged(select.query_row([key], |row| row.try_into()).optional())?.flatten();
    let image =
        found.and_then(|(size, packed)| zstd::bulk::decompress(&packed, size as usize).ok());
    Ok(image.filter(|image| hash_of(image) == key))
}

pub(super) fn remove_unused(store: &Connection) -> Attempt<()> {
    store.execute(
        "DELETE FROM images
         WHERE hash NOT IN (SELECT image FROM plugins UNION SELECT image FROM versions
                            UNION SELECT source FROM versions WHERE source IS NOT NULL
                            UNION SELECT source FROM drafts)",
        [],
    )?;
    Ok(())
}

impl Store {
    /// The package with this hash, whose contents are kept under `key`.
    pub(super) fn package(&self, runtime: &str, hash: &str, key: &str) -> Result<Package> {
        let image =
            self.read(|store| Ok(sound_image(store, key)?.ok_or("a stored plugin is damaged")?))?;
        Package::new(runtime, hash.to_owned(), &image).map_err(|why| why.at(&self.path))
    }
}
