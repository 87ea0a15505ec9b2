//! Plays a tournament's matches in parallel, and stores them as they finish.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use agon_referee::Recording;

use super::schedule::Schedule;
use super::{MatchResult, Table, Tournament};
use crate::store::Store;
use crate::{Engine, Error, Result, replay_file};

/// Finished matches are committed, and the table is redone, about this often.
const COMMIT_EVERY: Duration = Duration::from_millis(200);
const MOST_UNCOMMITTED: usize = 2000;

/// A match's result and its replay file.
type Finished = (Arc<MatchResult>, Vec<u8>);

#[derive(Clone, Debug)]
pub struct Progress {
    /// Every match in it is already stored.
    pub table: Arc<Table>,
    pub time_left: Option<Duration>,
}

/// Plays the stored tournament `id`. After `cancel` is set it returns within a moment, with the
/// table of the matches that were finished.
pub fn run(
    engine: &Engine,
    store: &mut Store,
    id: i64,
    tournament: &Tournament,
    cancel: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Arc<Table>> {
    let schedule = Schedule::new(tournament.rules, &tournament.spec)?;
    let jobs = engine.jobs().min(schedule.len());
    let cores = agon_sandbox::allowed_cores();
    let run = Run {
        engine,
        tournament,
        schedule,
        next: AtomicUsize::new(0),
        stop: AtomicBool::new(false),
    };
    let (sender, finished) = sync_channel(MOST_UNCOMMITTED);
    std::thread::scope(|scope| {
        let started = (0..jobs).try_for_each(|job| {
            // With cores to spare, pinning would only keep two runs from spreading out.
            let core = (jobs >= cores.len() && !cores.is_empty()).then(|| cores[job % cores.len()]);
            let (run, sender) = (&run, sender.clone());
            let thread = std::thread::Builder::new().name(format!("match-{job}"));
            thread
                .spawn_scoped(scope, move || run.work(core, &sender))
                .map(drop)
                .map_err(Error::host)
        });
        drop(sender);
        let table = started.and_then(|()| run.collect(store, id, finished, cancel, on_progress));
        run.stop.store(true, Relaxed);
        table
    })
}

struct Run<'a> {
    engine: &'a Engine,
    tournament: &'a Tournament,
    schedule: Schedule,
    next: AtomicUsize,
    stop: AtomicBool,
}

impl Run<'_> {
    fn work(&self, core: Option<usize>, finished: &SyncSender<Result<Finished>>) {
        core.into_iter().for_each(agon_sandbox::pin_thread);
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.schedule.len()
                || self.stop.load(Relaxed)
                || finished.send(self.play(index, core)).is_err()
            {
                return;
            }
        }
    }

    fn play(&self, index: usize, core: Option<usize>) -> Result<Finished> {
        let fixture = self.schedule.fixture(index);
        let prepared = self.tournament.match_for(&fixture)?;
        let replay = prepared.play_on(core, self.engine, Recording::Actions, &self.stop)?;
        let file = replay_file::encode(&replay).map_err(Error::host)?;
        let (number, entrants) = (index as u32 + 1, fixture.entrants);
        Ok((Arc::new(MatchResult { number, entrants, outcome: replay.outcome }), file))
    }

    fn collect(
        &self,
        store: &mut Store,
        id: i64,
        finished: Receiver<Result<Finished>>,
        cancel: &AtomicBool,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Arc<Table>> {
        let spec = Arc::new(self.tournament.spec.clone());
        let mut table = Arc::new(Table::new(spec.clone(), Vec::new())?);
        on_progress(Progress { table: table.clone(), time_left: None });
        let (started, mut failure, mut over) = (Instant::now(), None, false);
        while !over {
            let (mut batch, due) = (Vec::new(), Instant::now() + COMMIT_EVERY);
            while !over && Instant::now() < due {
                if cancel.load(Relaxed) || failure.is_some() {
                    self.stop.store(true, Relaxed);
                }
                match finished.recv_timeout(COMMIT_EVERY / 4) {
                    Ok(Ok(played)) => batch.push(played),
                    Ok(Err(Error::Cancelled)) | Err(RecvTimeoutError::Timeout) => {}
                    Ok(Err(error)) => failure = failure.or(Some(error)),
                    Err(RecvTimeoutError::Disconnected) => over = true,
                }
            }
            if batch.is_empty() {
                continue;
            }
            let results = table.results.iter().chain(batch.iter().map(|(result, _)| result));
            table = Arc::new(Table::new(spec.clone(), results.cloned().collect())?);
            store.add_matches(id, &batch, &table.summary())?;
            let left = (table.planned - table.results.len()) as f64 / table.results.len() as f64;
            on_progress(Progress {
                table: table.clone(),
                time_left: Some(started.elapsed().mul_f64(left)),
            });
        }
        failure.map_or(Ok(table), Err)
    }
}
