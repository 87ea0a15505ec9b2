//! Hot reload: the roster follows the plugin folders.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use agon_base::{Cancel, FolderWatcher, Result, catch_panic, lock};

use super::Roster;
use super::scan::Scanner;
use crate::{Engine, Wake};

/// The first roster waits this long for the files, so that a remembered match finds its agents.
const FIRST_ROSTER_WAIT: Duration = Duration::from_millis(200);

/// Keeps a roster up to date until it is dropped.
pub struct Watcher(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    stopped: Cancel,
    wake: Wake,
    wake_watcher: OnceLock<Wake>,
}

#[derive(Default)]
struct State {
    roster: Option<Arc<Roster>>,
    error: Option<String>,
}

impl Watcher {
    pub fn start(engine: &Engine, wake: Wake) -> Self {
        let shared = Arc::new(Shared {
            state: Mutex::default(),
            stopped: Cancel::default(),
            wake,
            wake_watcher: OnceLock::new(),
        });
        let (engine, theirs) = (engine.clone(), shared.clone());
        let thread = std::thread::Builder::new().name("plugin-watch".to_owned());
        let started = thread.spawn(move || {
            if let Err(error) = catch_panic(|| theirs.watch(&engine)) {
                theirs.report(error);
            }
        });
        if let Err(error) = started {
            shared.report(error);
        }
        Self(shared)
    }

    /// Has it notice at once that consent was given or withdrawn.
    pub fn wake(&self) {
        if let Some(wake) = self.0.wake_watcher.get() {
            wake();
        }
    }

    /// The latest roster, once there is one. It is the same `Arc` until something changes.
    pub fn roster(&self) -> Option<Arc<Roster>> {
        lock(&self.0.state).roster.clone()
    }

    /// Why there is no roster, or why a folder is not part of it.
    pub fn error(&self) -> Option<String> {
        lock(&self.0.state).error.clone()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.stopped.cancel();
    }
}

impl Shared {
    fn report(&self, error: impl ToString) {
        lock(&self.state).error = Some(error.to_string());
        (self.wake)();
    }

    fn watch(&self, engine: &Engine) -> Result<()> {
        let mut watcher = FolderWatcher::default();
        let wake_watcher = self.wake_watcher.get_or_init(|| Arc::new(watcher.waker()));
        let mut scanner = Scanner::new(engine, wake_watcher.clone())?;
        // Only at the start: remaking a folder later would get in the way of whoever deleted it.
        if let Err(error) = scanner.check_folders() {
            self.report(error);
        }
        engine.catalog().listen(wake_watcher);
        let mut games_looked_for = BTreeSet::new();
        let first_roster_by = Instant::now() + FIRST_ROSTER_WAIT;
        while !self.stopped.is_cancelled() {
            if watcher.is_look_due() {
                let found = scanner.search();
                scanner.update(found.files);
                watcher.watch(found.folders, !found.incomplete && !scanner.has_missing_files());
            }
            scanner.follow_consent();
            scanner.accept_verdicts();
            if scanner.changed {
                scanner.find_agents_games(&mut games_looked_for);
            }
            scanner.follow_catalog();
            if scanner.changed && (!scanner.is_loading() || Instant::now() >= first_roster_by) {
                let roster = Arc::new(scanner.roster());
                lock(&self.state).roster = Some(roster);
                (self.wake)();
            }
            watcher.wait(Duration::MAX);
        }
        Ok(())
    }
}
