//! An open store, and reading and writing it with errors that name its file.

use std::cell::RefCell;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Error, Result};
use agon_engine::{Catalog, Engine};
use agon_referee::Rules;
use rusqlite::{Connection, TransactionBehavior};

use super::failure::{self, Attempt};
use super::open::{self, Journal};
use super::rebuild;

pub struct Store {
    /// The file that errors name.
    pub(super) path: PathBuf,
    pub(super) connection: Connection,
    pub(super) catalog: Catalog,
    /// Why it could be opened only for reading.
    pub(super) unwritable: Option<String>,
    /// The tournament that this connection last claimed.
    pub(super) claimed: std::cell::Cell<Option<i64>>,
    /// The home's store has one, to draw the matches of packaged games.
    pub(super) engine: Option<Engine>,
    /// The rules that last drew one, and their tournament.
    pub(super) drawing_rules: RefCell<Option<(i64, Arc<Rules>)>>,
}

impl Store {
    /// A new connection to the home's store. On a full disk or in a read-only home, it can be read.
    pub fn of(engine: &Engine) -> Result<Self> {
        Ok(Self { engine: Some(engine.clone()), ..Self::in_home(engine)? })
    }

    fn in_home(engine: &Engine) -> Result<Self> {
        let (catalog, path) = (engine.catalog(), engine.home().join("agon.db"));
        let why = match open::for_writing(catalog, &path, Journal::WriteAhead) {
            Ok(connection) => return Ok(Self::new(catalog, &path, connection)),
            Err(why) => why,
        };
        let cause = failure::of_writing(&path, &*why);
        if !failure::is_the_disks(&*why) && !failure::is_corrupt(&*why) {
            return Err(Error::file(&path, cause));
        }
        tracing::warn!("{} is open only for reading: {cause}", path.display());
        let connection = open::for_reading(catalog, &path)
            .map_err(|why| Error::file(&path, failure::of_reading(&*why)))?;
        Ok(Self { unwritable: Some(cause), ..Self::new(catalog, &path, connection) })
    }

    /// A bundle or a shard, which is one file wherever it lies.
    pub(crate) fn open_portable(catalog: &Catalog, path: &Path) -> Result<Self> {
        let connection = open::for_writing(catalog, path, Journal::Rollback)
            .map_err(|why| Error::file(path, failure::of_writing(path, &*why)))?;
        Ok(Self::new(catalog, path, connection))
    }

    pub(super) fn new(catalog: &Catalog, path: &Path, connection: Connection) -> Self {
        let (path, catalog) = (path.to_owned(), catalog.clone());
        Self {
            path,
            connection,
            catalog,
            unwritable: None,
            claimed: None.into(),
            engine: None,
            drawing_rules: RefCell::default(),
        }
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// All of `query` sees the store as it was at one moment.
    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        let attempt = || -> Attempt<T> {
            let is_outermost = self.connection.is_autocommit();
            let _snapshot =
                is_outermost.then(|| self.connection.unchecked_transaction()).transpose()?;
            query(&self.connection)
        };
        attempt().map_err(|why| Error::file(&self.path, failure::of_reading(&*why)))
    }

    /// Makes all of a change or none. If it meets a damaged page, the store is rebuilt and the
    /// change is tried once more.
    pub(super) fn write<T>(
        &mut self,
        mut change: impl FnMut(&Connection) -> Attempt<T>,
    ) -> Result<T> {
        self.check_writable()?;
        let mut attempt = |connection: &mut Connection| -> Attempt<T> {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        let mut outcome = attempt(&mut self.connection);
        if outcome.as_ref().is_err_and(|why| failure::is_damage(&**why))
            && self.rebuild_if_broken()?
        {
            outcome = attempt(&mut self.connection);
        }
        outcome.map_err(|why| self.cannot_write(&*why))
    }

    fn check_writable(&self) -> Result<()> {
        self.unwritable.as_ref().map_or(Ok(()), |cause| Err(Error::file(&self.path, cause)))
    }

    fn cannot_write(&self, why: &(dyn std::error::Error + 'static)) -> Error {
        Error::file(&self.path, failure::of_writing(&self.path, why))
    }

    /// Reads the whole file, and rebuilds it if its pages are damaged. Says whether they were.
    pub(super) fn rebuild_if_broken(&mut self) -> Result<bool> {
        self.check_writable()?;
        if self.read(rebuild::is_whole)? {
            return Ok(false);
        }
        let is_another_run = |&id: &i64| Some(id) != self.claimed.get() && self.is_running(id);
        if let Some(id) = self.read(rebuild::tournament_ids)?.into_iter().find(is_another_run) {
            let why = format!("it is damaged, and cannot be rebuilt while tournament {id} runs");
            return Err(Error::file(&self.path, why));
        }
        let rebuilt = rebuild::from_what_is_readable(&mut self.connection, &self.path);
        rebuilt.map_err(|why| self.cannot_write(&*why))?;
        Ok(true)
    }

    /// The sole right to run a tournament, held until the file is closed or the process dies.
    pub(crate) fn claim(&self, id: i64) -> Result<File> {
        self.check_writable()?;
        let path = self.marker(id, "lock");
        let file = create_marker(&path).map_err(|why| self.cannot_write(&why))?;
        // A listing holds the lock for an instant, to see whether it is free.
        for _ in 0..50 {
            match file.try_lock() {
                Ok(()) => {
                    self.claimed.set(Some(id));
                    return Ok(file);
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
                Err(TryLockError::Error(why)) => return Err(self.cannot_write(&why)),
            }
        }
        Err(Error::Invalid(format!("tournament {id} is running; pause it first")))
    }

    pub(super) fn is_running(&self, id: i64) -> bool {
        let file = File::open(self.marker(id, "lock"));
        file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Lets listings know of damage, since they read no matches. Nothing is written to a store
    /// that is damaged until it is mended.
    pub(super) fn note_damage(&self, id: i64) {
        if let Err(why) = create_marker(&self.marker(id, "damaged")) {
            tracing::debug!(id, "the damage cannot be noted: {why}");
        }
    }

    pub(super) fn has_noted_damage(&self, id: i64) -> bool {
        self.marker(id, "damaged").exists()
    }

    pub(super) fn forget_damage(&self, id: i64) {
        // Usually there is none.
        std::fs::remove_file(self.marker(id, "damaged")).ok();
    }

    /// An empty file that says something of a tournament.
    pub(super) fn marker(&self, id: i64, extension: &str) -> PathBuf {
        self.path.with_file_name("running").join(format!("{id}.{extension}"))
    }
}

fn create_marker(path: &Path) -> std::io::Result<File> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create(path)
}
