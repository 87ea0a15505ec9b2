//! Rebuilding a store whose pages are damaged, from the rows that can still be read.
//!
//! Rows are copied as they are, checksums included, so what was damaged is still known to be.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, params_from_iter};

use super::failure::{Attempt, unless_damaged};
use super::schema;

/// Whether SQLite finds its own pages and indexes in order. It reads the whole file.
pub(super) fn is_whole(store: &Connection) -> Attempt<bool> {
    let verdict = store.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
    Ok(unless_damaged(verdict)?.is_some_and(|verdict| verdict == "ok"))
}

/// Every tournament that either of two tables knows, so that damage to one hides none.
pub(super) fn tournament_ids(store: &Connection) -> Attempt<BTreeSet<i64>> {
    let mut ids = BTreeSet::new();
    let mut add = |sql: &str| -> rusqlite::Result<()> {
        for id in store.prepare(sql)?.query_map([], |row| row.get(0))? {
            ids.insert(id?);
        }
        Ok(())
    };
    let listed = add("SELECT id FROM tournaments");
    if unless_damaged(add("SELECT tournament FROM specs"))?.is_none() {
        listed?;
    }
    Ok(ids)
}

/// Replaces the store's pages in one transaction, and keeps the damaged ones in a file beside it.
pub(super) fn from_what_is_readable(store: &mut Connection, path: &Path) -> Attempt<()> {
    let pragma = |store: &Connection, name| -> rusqlite::Result<i64> {
        store.pragma_query_value(None, name, |row| row.get(0))
    };
    let before = pragma(store, "data_version")?;
    let folder = tempfile::tempdir_in(path.parent().unwrap_or(path))?;
    let mut fresh = Connection::open(folder.path().join("rebuilt.db"))?;
    fresh.pragma_update(None, "page_size", pragma(store, "page_size")?)?;
    fresh.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA foreign_keys = OFF;")?;
    let transaction = fresh.transaction()?;
    schema::migrate(&transaction, 0)?;
    copy_rows(store, &transaction)?;
    transaction.commit()?;

    let (draft, kept) = (folder.path().join("damaged.db"), path.with_extension("damaged"));
    Backup::new(store, &mut Connection::open(&draft)?)?.step(-1)?;
    std::fs::rename(draft, &kept)?;
    if pragma(store, "data_version")? != before
        || Backup::new(&fresh, store)?.step(-1)? != StepResult::Done
    {
        return Err("it is damaged, and another copy of Agon is using it; close that one".into());
    }
    store.flush_prepared_statement_cache();
    tracing::warn!("{} was damaged and is rebuilt; the old one is {kept:?}", path.display());
    Ok(())
}

fn copy_rows(damaged: &Connection, fresh: &Connection) -> Attempt<()> {
    let names = |sql: &str| -> rusqlite::Result<Vec<String>> {
        fresh.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
    };
    // The record of the ids that have been given out comes first, since inserting adds to it.
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table'
                  ORDER BY name != 'sqlite_sequence'";
    for table in names(tables)? {
        // Damage ends a scan, so what lies beyond it is reached from the other end.
        for way in ["NOT INDEXED", "ORDER BY 1 DESC", "ORDER BY 1"] {
            if copy_table(damaged, fresh, &table, way)? {
                break;
            }
        }
    }
    fresh.execute(
        "INSERT OR IGNORE INTO tournaments (id, summary) SELECT tournament, '' FROM specs",
        [],
    )?;
    let of_tournaments =
        "SELECT tables.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
                          WHERE columns.name = 'tournament'";
    for table in names(of_tournaments)? {
        let orphans = "tournament NOT IN (SELECT id FROM tournaments)";
        fresh.execute(&format!("DELETE FROM {table} WHERE {orphans}"), [])?;
    }
    Ok(())
}

/// Says whether the scan came to its end.
fn copy_table(damaged: &Connection, fresh: &Connection, table: &str, way: &str) -> Attempt<bool> {
    let columns = fresh.prepare(&format!("SELECT * FROM {table}"))?.column_count();
    let places = vec!["?"; columns].join(", ");
    let mut insert = fresh.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?;
    let mut select = damaged.prepare(&format!("SELECT * FROM {table} {way}"))?;
    let mut rows = select.query([])?;
    loop {
        let Some(next) = unless_damaged(rows.next())? else { return Ok(false) };
        let Some(row) = next else { return Ok(true) };
        let values = (0..columns).map(|column| row.get_ref(column).map(ToSqlOutput::Borrowed));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        unless_damaged(insert.execute(params_from_iter(values)))?;
    }
}
