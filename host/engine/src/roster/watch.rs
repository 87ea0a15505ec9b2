//! Hot reload. A file system event is only a hint to rescan.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::scan::{Message, Scanner};
use super::{Roster, search};
use crate::{Engine, Wake, lock};

/// A rescan waits this long after a hint, so that a burst of writes is read once.
const SETTLE: Duration = Duration::from_millis(40);
/// Network file systems send no events.
const SLOW_POLL: Duration = Duration::from_secs(2);
/// For when a folder is missing or cannot be watched.
const QUICK_POLL: Duration = Duration::from_millis(200);

/// Keeps a roster up to date until it is dropped.
pub struct Watcher(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    stopped: AtomicBool,
    wake: Wake,
}

#[derive(Default)]
struct State {
    roster: Option<Arc<Roster>>,
    error: Option<String>,
}

impl Watcher {
    pub fn start(engine: &Engine, wake: Wake) -> Self {
        let shared =
            Arc::new(Shared { state: Mutex::default(), stopped: AtomicBool::new(false), wake });
        let (engine, theirs) = (engine.clone(), shared.clone());
        let thread = std::thread::Builder::new().name("plugin-watch".to_owned());
        let started = thread.spawn(move || match Scanner::new(&engine) {
            Ok(scanner) => theirs.watch(scanner),
            Err(error) => theirs.report(error),
        });
        if let Err(error) = started {
            shared.report(error);
        }
        Self(shared)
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
        self.0.stopped.store(true, Relaxed);
    }
}

impl Shared {
    fn report(&self, error: impl ToString) {
        lock(&self.state).error = Some(error.to_string());
        (self.wake)();
    }

    fn watch(&self, mut scanner: Scanner) {
        // Only at the start: remaking a folder later would get in the way of whoever deleted it.
        if let Err(error) = scanner.create_folders() {
            self.report(error);
        }
        let hints = scanner.sender.clone();
        let mut events =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                // Our own reads raise events too. A full queue already holds a hint.
                if !event.is_ok_and(|event| event.kind.is_access()) {
                    hints.try_send(Message::Hint).ok();
                }
            });
        // The first roster waits briefly for the files, so that a remembered match finds its agents.
        let first_roster_by = Instant::now() + QUICK_POLL;
        let (mut rescan_at, mut watched) = (Instant::now(), Vec::new());
        while !self.stopped.load(Relaxed) {
            if Instant::now() >= rescan_at {
                let found = search::search(scanner.folders());
                let covered = events.as_mut().is_ok_and(|events| watch_all(events, &found.folders));
                // A file may have come into a new folder before its watch began.
                let steady = covered && !found.incomplete && found.folders == watched;
                watched = found.folders;
                scanner.update(found.files);
                let quiet = steady && !scanner.has_missing_files();
                rescan_at = Instant::now() + if quiet { SLOW_POLL } else { QUICK_POLL };
            }
            if scanner.changed && (!scanner.is_loading() || Instant::now() >= first_roster_by) {
                let roster = Arc::new(scanner.roster());
                lock(&self.state).roster = Some(roster);
                (self.wake)();
            }
            match scanner.messages.recv_timeout(rescan_at.saturating_duration_since(Instant::now()))
            {
                Ok(Message::Hint) => rescan_at = rescan_at.min(Instant::now() + SETTLE),
                Ok(Message::Loaded(path, stamp, verdict)) => scanner.accept(&path, stamp, verdict),
                Err(_) => {}
            }
        }
    }
}

/// Watches every folder afresh, since one of the same name may be a new one.
fn watch_all(events: &mut RecommendedWatcher, folders: &[std::path::PathBuf]) -> bool {
    let failures =
        folders.iter().filter(|it| events.watch(it, RecursiveMode::NonRecursive).is_err());
    failures.count() == 0
}
