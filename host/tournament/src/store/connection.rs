//! An open store, and reading and writing it with errors that name its file.

use std::path::{Path, PathBuf};

use agon_base::{Error, Result};
use agon_engine::{Catalog, Engine};
use rusqlite::{Connection, TransactionBehavior};

use super::schema::{self, Attempt};

pub struct Store {
    /// The file that errors name.
    pub(super) path: PathBuf,
    pub(super) connection: Connection,
    pub(super) catalog: Catalog,
}

impl Store {
    /// A new connection to the home's store.
    pub fn of(engine: &Engine) -> Result<Self> {
        Self::open(engine.catalog(), &engine.home().join("agon.db"))
    }

    pub fn open(catalog: &Catalog, path: &Path) -> Result<Self> {
        let connection = schema::connect(path).map_err(|why| Error::file(path, why))?;
        Ok(Self { path: path.to_owned(), connection, catalog: catalog.clone() })
    }

    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        query(&self.connection).map_err(|why| Error::file(&self.path, why))
    }

    pub(super) fn write<T>(&mut self, change: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        let attempt = || -> Attempt<T> {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|why| {
            let code = why.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
            let hint = match code {
                Some(rusqlite::ErrorCode::SystemIoFailure) => "; the disk may be full",
                _ => "",
            };
            Error::file(&self.path, format!("it cannot be written: {why}{hint}"))
        })
    }
}
