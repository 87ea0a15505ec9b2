//! A tournament that this window is playing.

use std::time::Duration;

use agon_base::Result;
use agon_tournament::store::Store;
use agon_tournament::{Progress, Tournament};

use crate::shell::{Shell, Stop, Task};

pub enum Start {
    New(Tournament),
    Resume(i64),
}

/// Dropping it pauses the tournament.
pub struct Running {
    /// Known once it is stored.
    pub id: Option<i64>,
    pub time_left: Option<Duration>,
    pub progress: Task<(i64, Progress)>,
    pub end: Task<Result<()>>,
    _stop: Stop,
}

impl Running {
    pub fn start(shell: &Shell, start: Start) -> Self {
        let (progress, stop) = (Task::default(), Stop::default());
        let (updates, flag) = (progress.clone(), stop.flag());
        let id = if let Start::Resume(id) = start { Some(id) } else { None };
        let end = shell.compute(move |shell| {
            let mut store = Store::of(&shell.engine)?;
            let (id, tournament) = match start {
                Start::New(tournament) => (store.create(&tournament)?, tournament),
                Start::Resume(id) => (id, store.tournament(&shell.engine, id)?),
            };
            let mut report = |progress| updates.put(shell, (id, progress));
            agon_tournament::run(&shell.engine, &mut store, id, &tournament, &flag, &mut report)
                .map(drop)
        });
        Self { id, time_left: None, progress, end, _stop: stop }
    }
}

/// "about 4 s", "about 12 min".
pub fn about(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("about {} s", seconds + 1),
        seconds @ ..7200 => format!("about {} min", (seconds + 30) / 60),
        seconds => format!("about {} h", (seconds + 1800) / 3600),
    }
}
