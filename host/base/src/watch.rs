//! Says when some folders are worth reading again. A file system's event is only a hint.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// A look waits this long after a hint, so that a burst of writes is read once.
const SETTLE: Duration = Duration::from_millis(40);
/// Network file systems send no events.
const SLOW_POLL: Duration = Duration::from_secs(2);
/// For when a folder is missing or cannot be watched.
const QUICK_POLL: Duration = Duration::from_millis(200);

pub struct FolderWatcher {
    /// `None` if the system has no watch to spare, which leaves polling.
    events: Option<RecommendedWatcher>,
    is_hinted: Arc<AtomicBool>,
    wake: SyncSender<()>,
    wakes: Receiver<()>,
    folders: Vec<PathBuf>,
    look_at: Instant,
}

impl Default for FolderWatcher {
    /// The first look is due at once.
    fn default() -> Self {
        let (wake, wakes) = sync_channel(1);
        let is_hinted = Arc::new(AtomicBool::new(false));
        let (hint, wake_on_event) = (is_hinted.clone(), wake.clone());
        let events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Our own reads raise events too.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                hint.store(true, Relaxed);
                nudge(&wake_on_event);
            }
        });
        let events =
            events.inspect_err(|why| tracing::warn!("folders are polled, not watched: {why}")).ok();
        Self { events, is_hinted, wake, wakes, folders: Vec::new(), look_at: Instant::now() }
    }
}

impl FolderWatcher {
    pub fn is_look_due(&self) -> bool {
        Instant::now() >= self.look_at
    }

    /// Call this after each look, with every folder in which a change would matter. Unless the
    /// look `is_settled`, the next one comes soon, with or without an event.
    pub fn watch(&mut self, folders: Vec<PathBuf>, is_settled: bool) {
        // Each is watched afresh, since a folder of the same name may be a new one.
        let mut is_covered = self.events.is_some();
        if let Some(events) = &mut self.events {
            for folder in &folders {
                is_covered &= events.watch(folder, RecursiveMode::NonRecursive).is_ok();
            }
        }
        // A file may have come into a new folder before its watch began.
        let is_quiet = is_covered && is_settled && folders == self.folders;
        self.folders = folders;
        self.look_at = Instant::now() + if is_quiet { SLOW_POLL } else { QUICK_POLL };
    }

    /// Sleeps until a look is due or something wakes it, and for at most `patience`.
    pub fn wait(&mut self, patience: Duration) {
        let until_due = self.look_at.saturating_duration_since(Instant::now());
        if self.wakes.recv_timeout(patience.min(until_due)).is_ok()
            && self.is_hinted.swap(false, Relaxed)
        {
            self.look_at = self.look_at.min(Instant::now() + SETTLE);
        }
    }

    /// Ends a [`wait`](Self::wait) from another thread.
    pub fn waker(&self) -> impl Fn() + Send + Sync + 'static {
        let wake = self.wake.clone();
        move || nudge(&wake)
    }
}

fn nudge(wake: &SyncSender<()>) {
    // A full queue already holds a wake-up.
    wake.try_send(()).ok();
}
