//! The store's tables, and how a file of an earlier or a later release is met.

use std::path::Path;

use rusqlite::Connection;

use super::failure::Attempt;

/// What SQLite's header says of a file of ours: the letters of the name.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Agon");

/// A released migration never changes, not even in its spacing. Add another. It may only create
/// tables, which a store that cannot be written gets as temporary ones.
const MIGRATIONS: &[&str] = &[TOURNAMENTS, SINCE_FIRST_RELEASE];
pub(super) const VERSION: usize = MIGRATIONS.len();

const TOURNAMENTS: &str = "CREATE TABLE tournaments (
         id INTEGER PRIMARY KEY AUTOINCREMENT,
         created INTEGER NOT NULL DEFAULT (unixepoch()),
         summary TEXT NOT NULL,
         stop TEXT CHECK (stop IN ('pause', 'cancel')),
         shards INTEGER
     ) STRICT;
     CREATE TABLE specs (
         tournament INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
         spec TEXT NOT NULL
     ) STRICT;
     CREATE TABLE struck (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         entrant INTEGER NOT NULL,
         PRIMARY KEY (tournament, entrant)
     ) STRICT;
     CREATE TABLE matches (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         number INTEGER NOT NULL,
         result TEXT NOT NULL,
         replay BLOB NOT NULL,
         UNIQUE (tournament, number)
     ) STRICT;
     CREATE TABLE images (hash TEXT PRIMARY KEY, size INTEGER NOT NULL, packed BLOB NOT NULL) STRICT;
     CREATE TABLE plugins (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         hash TEXT NOT NULL,
         image TEXT NOT NULL REFERENCES images,
         PRIMARY KEY (tournament, hash)
     ) STRICT;";

const SINCE_FIRST_RELEASE: &str = "CREATE TABLE versions (
         game TEXT NOT NULL,
         name TEXT NOT NULL,
         number INTEGER NOT NULL,
         kept INTEGER NOT NULL,
         runtime TEXT NOT NULL,
         hash TEXT NOT NULL,
         image TEXT NOT NULL REFERENCES images,
         recency INTEGER NOT NULL,
         source TEXT REFERENCES images,
         note TEXT NOT NULL,
         PRIMARY KEY (game, name, number)
     ) STRICT;
     CREATE TABLE version_scores (
         game TEXT NOT NULL,
         name TEXT NOT NULL,
         number INTEGER NOT NULL,
         conditions TEXT NOT NULL,
         description TEXT NOT NULL,
         mean REAL NOT NULL,
         matches INTEGER NOT NULL,
         faults INTEGER NOT NULL,
         PRIMARY KEY (game, name, number, conditions),
         FOREIGN KEY (game, name, number) REFERENCES versions ON DELETE CASCADE
     ) STRICT;
     CREATE TABLE drafts (
         game TEXT NOT NULL,
         name TEXT NOT NULL,
         number INTEGER NOT NULL,
         kept INTEGER NOT NULL,
         source TEXT NOT NULL REFERENCES images,
         PRIMARY KEY (game, name, number)
     ) STRICT;
     CREATE TABLE build_places (
         game TEXT NOT NULL,
         name TEXT NOT NULL,
         main_file BLOB NOT NULL,
         hash TEXT NOT NULL,
         PRIMARY KEY (game, name, main_file)
     ) STRICT;
     CREATE TABLE receipts (path_hash TEXT PRIMARY KEY, hash TEXT NOT NULL) STRICT;
     CREATE TABLE match_checksums (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         number INTEGER NOT NULL,
         result INTEGER NOT NULL,
         replay INTEGER NOT NULL,
         PRIMARY KEY (tournament, number)
     ) STRICT, WITHOUT ROWID;
     CREATE TABLE part_checksums (
         tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
         part TEXT NOT NULL,
         checksum INTEGER NOT NULL,
         PRIMARY KEY (tournament, part)
     ) STRICT, WITHOUT ROWID;";

/// Adds the tables that a store of version `from` lacks.
pub(super) fn migrate(connection: &Connection, from: usize) -> Attempt<()> {
    connection.execute_batch(&MIGRATIONS[from..].concat())?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(connection.pragma_update(None, "user_version", VERSION as u32)?)
}

/// The same for this connection alone, with nothing written to the file.
pub(super) fn migrate_in_memory(connection: &Connection, from: usize) -> Attempt<()> {
    let tables = MIGRATIONS[from..].concat().replace("CREATE TABLE", "CREATE TEMP TABLE");
    Ok(connection.execute_batch(&tables)?)
}

pub(super) fn version_of(connection: &Connection) -> Attempt<usize> {
    let sql = "SELECT * FROM pragma_user_version, pragma_application_id";
    let (version, application): (u32, i32) = connection.query_row(sql, [], |row| row.try_into())?;
    if application != APPLICATION_ID && (version, application) != (0, 0) {
        return Err("it is damaged or was not made by Agon, and was left untouched".into());
    }
    if version as usize > MIGRATIONS.len() {
        return Err(format!(
            "it is from a newer Agon (store format {version}; this one reads up to {}), \
             and was left untouched",
            MIGRATIONS.len()
        )
        .into());
    }
    Ok(version as usize)
}

/// Whether a file that begins with these bytes says that it is ours.
pub(super) fn is_our_header(start: &[u8]) -> bool {
    start.starts_with(b"SQLite format 3\0")
        && start.get(68..72) == Some(&APPLICATION_ID.to_be_bytes())
}

/// Checks that a stranger's file has our tables and nothing else. A view or a trigger in the place
/// of one could make any query run for ever.
pub(super) fn check_tables(path: &Path) -> Attempt<()> {
    let definitions = |connection: &Connection| -> rusqlite::Result<Vec<Option<String>>> {
        let mut select = connection.prepare("SELECT sql FROM sqlite_schema ORDER BY name")?;
        select.query_map([], |row| row.get(0))?.collect()
    };
    let (theirs, ours) = (Connection::open(path)?, Connection::open_in_memory()?);
    ours.execute_batch(&MIGRATIONS[..version_of(&theirs)?].concat())?;
    if definitions(&theirs)? != definitions(&ours)? {
        return Err("its tables are damaged, or have been altered".into());
    }
    Ok(())
}
