//! The plugin versions that each tournament began with.
//!
//! A plugin is named by the hash of its whole file, of which only the loaded part, its image, is
//! kept. So that name cannot be checked, and an image is shared under a hash of its own: a
//! stranger's shard cannot put other code in the place of a plugin of ours.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rusqlite::{Connection, params};

use super::Attempt;
use crate::library::hash_of;
use crate::{Engine, Library};

type Libraries = BTreeMap<String, Arc<Library>>;

pub(super) fn add(store: &Connection, id: i64, libraries: &Libraries) -> Attempt<()> {
    for (hash, library) in libraries {
        let image = library.image.to_vec()?;
        let (key, size) = (hash_of(&image), i64::try_from(image.len())?);
        if !store.prepare_cached("SELECT 1 FROM images WHERE hash = ?")?.exists([&key])? {
            let packed = zstd::bulk::compress(&image, 1)?;
            store.execute("INSERT INTO images VALUES (?, ?, ?)", params![key, size, packed])?;
        }
        store.execute("INSERT INTO plugins VALUES (?, ?, ?)", params![id, hash, key])?;
    }
    Ok(())
}

pub(super) fn load(store: &Connection, engine: &Engine, id: i64) -> Attempt<Libraries> {
    let mut select = store.prepare(
        "SELECT plugins.hash, image, size, packed FROM plugins JOIN images ON image = images.hash
         WHERE tournament = ?",
    )?;
    let (mut rows, mut libraries) = (select.query([id])?, BTreeMap::new());
    while let Some(row) = rows.next()? {
        let (hash, key, size, packed): (String, String, u32, Vec<u8>) = row.try_into()?;
        let image = zstd::bulk::decompress(&packed, size as usize).ok();
        let image = image.filter(|it| hash_of(it) == key).ok_or("a stored plugin is damaged")?;
        let library = Library::probe(engine, hash.clone(), &image, &AtomicBool::new(false));
        let library = library.map_err(|why| format!("a stored plugin cannot load: {why}"))?;
        libraries.insert(hash, Arc::new(library));
    }
    Ok(libraries)
}

pub(super) fn remove_unused(store: &Connection) -> Attempt<()> {
    store.execute("DELETE FROM images WHERE hash NOT IN (SELECT image FROM plugins)", [])?;
    Ok(())
}
