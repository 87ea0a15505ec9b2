//! The store's tables, and how a file of an earlier or a later release is met.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

pub(super) type Attempt<T> = Result<T, Box<dyn std::error::Error>>;

/// What SQLite's header says of a file of ours: the letters of the name.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Agon");

/// A released migration never changes, not even in its spacing. Add another.
const MIGRATIONS: &[M] = &[M::up(TOURNAMENTS), M::up(KEPT_VERSIONS)];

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

const KEPT_VERSIONS: &str = "CREATE TABLE versions (
         game TEXT NOT NULL,
         name TEXT NOT NULL,
         number INTEGER NOT NULL,
         kept INTEGER NOT NULL,
         runtime TEXT NOT NULL,
         hash TEXT NOT NULL,
         image TEXT NOT NULL REFERENCES images,
         PRIMARY KEY (game, name, number)
     ) STRICT;
     CREATE TABLE receipts (path_hash TEXT PRIMARY KEY, hash TEXT NOT NULL) STRICT;";

/// Opens a store, making it or bringing it up to date where need be.
pub(super) fn connect(path: &Path) -> Attempt<Connection> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(30))?;
    if version_of(&connection)? < MIGRATIONS.len() {
        // Two copies of Agon may find a new home at once, and only one can set it up.
        let turn = std::fs::File::create(path.with_extension("lock"))?;
        turn.lock()?;
        connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    }
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")?;
    Ok(connection)
}

fn version_of(connection: &Connection) -> Attempt<usize> {
    let sql = "SELECT * FROM pragma_user_version, pragma_application_id";
    let (version, application): (u32, i32) = connection.query_row(sql, [], |row| row.try_into())?;
    if application != APPLICATION_ID && (version, application) != (0, 0) {
        return Err("it was not made by Agon, and was left untouched".into());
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
    let (theirs, mut ours) = (Connection::open(path)?, Connection::open_in_memory()?);
    Migrations::from_slice(MIGRATIONS).to_version(&mut ours, version_of(&theirs)?)?;
    match definitions(&theirs)? == definitions(&ours)? {
        true => Ok(()),
        false => Err("its tables have been altered".into()),
    }
}
