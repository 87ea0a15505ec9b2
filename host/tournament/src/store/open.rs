//! Opening a store's file: on a local disk, on a network, or where nothing can be written.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use agon_engine::Catalog;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::failure::Attempt;
use super::{first_release, schema};

const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Journal {
    /// Readers never wait for a writer. It needs memory that they all share, so one machine.
    WriteAhead,
    /// Safe wherever files can be locked.
    Rollback,
}

/// `path` with `ending` added to its name.
pub(crate) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Where SQLite has what belongs to a file that is open, or whose writer was killed.
pub(crate) fn logs_of(path: &Path) -> [PathBuf; 2] {
    [beside(path, "-wal"), beside(path, "-journal")]
}

/// Opens a store, making it or bringing it up to date where need be. A store that has a rollback
/// journal keeps it, since the machine that serves a network's disk sees it as a local one.
pub(super) fn for_writing(catalog: &Catalog, path: &Path, journal: Journal) -> Attempt<Connection> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let journal = if agon_sandbox::is_on_network(folder) { Journal::Rollback } else { journal };
    let mut connection = connect(path)?;
    let mut version = schema::version_of(&connection)?;
    if journal == Journal::Rollback && has_write_ahead_log(&connection)? {
        let changed = connection.pragma_update(None, "journal_mode", "DELETE");
        changed.map_err(|why| {
            format!(
                "its write-ahead log is not safe on a network file system, and cannot be removed \
                 ({why}); close every other copy of Agon, and try again"
            )
        })?;
    }
    if version < schema::VERSION {
        // Two copies of Agon may find a new home at once, and only one can set it up.
        let turn = File::create(path.with_extension("lock"))?;
        turn.lock()?;
        version = schema::version_of(&connection)?;
        if version == 0 {
            connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
        }
        if version == 0 && journal == Journal::WriteAhead {
            connection.pragma_update(None, "journal_mode", "WAL")?;
        }
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let checked = first_release::check_if_due(catalog, &transaction, version)?;
        // Once it has met a damaged page, a transaction can write nothing.
        drop(transaction);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        schema::migrate(&transaction, version)?;
        checked.record(&transaction)?;
        transaction.commit()?;
    }
    if has_write_ahead_log(&connection)? {
        connection.pragma_update(None, "synchronous", "NORMAL")?;
    }
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(connection)
}

fn connect(path: &Path) -> Attempt<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(WAIT_FOR_A_WRITER)?;
    connection.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA cell_size_check = ON;")?;
    Ok(connection)
}

fn has_write_ahead_log(connection: &Connection) -> Attempt<bool> {
    let mode: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
    Ok(mode == "wal")
}

/// Opens a store without writing or locking anything. Should another copy of Agon change it
/// meanwhile, the checksums show it.
pub(super) fn for_reading(catalog: &Catalog, path: &Path) -> Attempt<Connection> {
    let has_contents = |path: &Path| path.metadata().is_ok_and(|file| file.len() > 0);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = if !path.try_exists()? || !has_contents(path) {
        Connection::open_in_memory()?
    } else if logs_of(path).iter().any(|log| has_contents(log)) {
        // Alone with its file, SQLite keeps the log's index in memory, and not in another file.
        let connection = Connection::open_with_flags(uri(path, "vfs=unix-none")?, flags)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        connection
    } else {
        Connection::open_with_flags(uri(path, "immutable=1")?, flags)?
    };
    connection.execute_batch(
        "PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = OFF; PRAGMA cell_size_check = ON;",
    )?;
    let version = schema::version_of(&connection)?;
    let checked = first_release::check_if_due(catalog, &connection, version)?;
    schema::migrate_in_memory(&connection, version)?;
    checked.record(&connection)?;
    Ok(connection)
}

fn uri(path: &Path, query: &str) -> Attempt<String> {
    let path = std::path::absolute(path)?;
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
    Ok(format!("file:{escaped}?{query}"))
}
