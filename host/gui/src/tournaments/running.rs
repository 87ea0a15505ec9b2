//! A tournament that this window is playing.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use agon_engine::Result;
use agon_engine::tournament::{self, Progress, Tournament};

use crate::shell::{Shell, Task};

/// Dropping it stops the tournament.
pub struct Running {
    /// Known once it is stored.
    pub id: Option<i64>,
    pub time_left: Option<Duration>,
    pub progress: Task<(i64, Progress)>,
    pub end: Task<Result<()>>,
    cancel: Arc<AtomicBool>,
}

impl Running {
    pub fn start(shell: &Shell, tournament: Tournament) -> Self {
        let (progress, cancel) = (Task::default(), Arc::<AtomicBool>::default());
        let (updates, stop) = (progress.clone(), cancel.clone());
        let end = shell.compute(move |shell| {
            let mut store = shell.engine.store()?;
            let id = store.create(&tournament)?;
            let mut report = |progress| updates.put(shell, (id, progress));
            tournament::run(&shell.engine, &mut store, id, &tournament, &stop, &mut report)
                .map(drop)
        });
        Self { id: None, time_left: None, progress, end, cancel }
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel();
    }
}
