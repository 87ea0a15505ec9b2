//! Plays a tournament's matches in parallel, and stores them as they finish.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use agon_referee::{Cursor, Recording, Replay};

use super::{Fixture, MatchResult, Table, Tournament, schedule};
use crate::store::Store;
use crate::{Engine, Error, Result, lock, replay_file};

const COMMIT_EVERY: Duration = Duration::from_millis(200);
const LOOK_EVERY: Duration = Duration::from_millis(20);
const MOST_UNCOMMITTED: usize = 2000;
/// A large table is redone less often, so that it takes no more than this part of one core.
const TABLE_SHARE: u32 = 25;
/// The replay keeps the rest.
const MOST_WARNINGS: usize = 8;

/// A match's result and its replay file, which is empty if the match was too long for one.
type Finished = (Arc<MatchResult>, Vec<u8>);

#[derive(Clone, Debug)]
pub struct Progress {
    /// Every match in it is already stored.
    pub table: Arc<Table>,
    pub time_left: Option<Duration>,
}

/// Plays what is left of the stored tournament `id`. After `cancel` is set, or the store is asked
/// to stop it, this returns within a moment, with the table of the matches that were finished.
pub fn run(
    engine: &Engine,
    store: &mut Store,
    id: i64,
    tournament: &Tournament,
    cancel: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Arc<Table>> {
    let _claim = store.claim(id)?;
    store.reopen(id)?;
    let results = store.results(id)?;
    let table = with_players(engine, tournament, Vec::new(), |run, finished| {
        Keeper { run, store, id, results, fresh: Vec::new() }.keep(finished, cancel, on_progress)
    });
    table.map_err(|why| {
        Error::Host(format!(
            "{why}\nThe matches stored so far are safe. Once that is put right, resume tournament {id}."
        ))
    })
}

/// Plays the given matches, whatever their results, and hands them to `keep` in batches.
pub(super) fn play_fixtures(
    engine: &Engine,
    tournament: &Tournament,
    mut fixtures: Vec<Fixture>,
    cancel: &AtomicBool,
    keep: &mut dyn FnMut(&[Finished]) -> Result<()>,
) -> Result<()> {
    let mut left = fixtures.len();
    fixtures.reverse();
    with_players(engine, tournament, fixtures, |_, finished| {
        while left > 0 && !cancel.load(Relaxed) {
            std::thread::sleep(COMMIT_EVERY);
            let (mut batch, mut failure) = (Vec::new(), Ok(()));
            for played in finished.try_iter().take(MOST_UNCOMMITTED) {
                failure = failure.and(played.map(|played| batch.push(played)));
            }
            keep(&batch).and(failure)?;
            left -= batch.len();
        }
        Ok(())
    })
}

/// Runs `keep` while a thread for each job plays from the queue, and stops them afterwards.
fn with_players<T>(
    engine: &Engine,
    tournament: &Tournament,
    waiting: Vec<Fixture>,
    keep: impl FnOnce(&Run, Receiver<Result<Finished>>) -> Result<T>,
) -> Result<T> {
    let queue = Mutex::new(Queue { waiting, ..Queue::default() });
    let run = Run { engine, tournament, queue, more: Condvar::new(), stop: AtomicBool::new(false) };
    let (sender, finished) = sync_channel(MOST_UNCOMMITTED);
    std::thread::scope(|scope| {
        let started = (0..engine.jobs()).try_for_each(|job| {
            let (run, sender, core) = (&run, sender.clone(), core_for(engine, job));
            let thread = std::thread::Builder::new().name(format!("match-{job}"));
            thread
                .spawn_scoped(scope, move || run.work(core, &sender))
                .map(drop)
                .map_err(Error::host)
        });
        drop(sender);
        let kept = started.and_then(|()| keep(&run, finished));
        run.halt();
        kept
    })
}

/// With cores to spare, pinning would only keep two runs from spreading out.
fn core_for(engine: &Engine, job: usize) -> Option<usize> {
    let cores = agon_sandbox::allowed_cores();
    (engine.jobs() >= cores.len() && !cores.is_empty()).then(|| cores[job % cores.len()])
}

/// How long the tournament should take, from playing a few of its matches. The calling thread is
/// pinned as a job's would be, so it should be one of its own.
pub fn estimate(engine: &Engine, tournament: &Tournament, cancel: &AtomicBool) -> Result<Duration> {
    let draw = schedule::draw(&tournament.rules.info, &tournament.spec, &[]);
    let at_once = engine.jobs().min(agon_sandbox::allowed_cores().len()).max(1);
    let core = core_for(engine, at_once - 1);
    core.into_iter().for_each(agon_sandbox::pin_thread);
    let (started, mut times) = (Instant::now(), Vec::new());
    for fixture in draw.pending.iter().step_by(draw.pending.len() / 60 + 1) {
        let (begun, prepared) = (Instant::now(), tournament.match_for(fixture)?);
        let replay = prepared.play_on(core, engine, Recording::Actions, cancel)?;
        // An entrant that hangs will soon be out, so its time says little of the rest.
        if replay.outcome.seats.iter().all(|seat| seat.fault.is_none()) {
            times.push(begun.elapsed());
        }
        if started.elapsed() > Duration::from_secs(if times.is_empty() { 20 } else { 1 }) {
            break;
        }
    }
    let mean = times.iter().sum::<Duration>().checked_div(times.len() as u32).unwrap_or_default();
    Ok(mean * draw.planned().div_ceil(at_once) as u32)
}

#[derive(Default)]
struct Queue {
    /// The next one is last.
    waiting: Vec<Fixture>,
    /// The matches that were handed out and are not in the table yet.
    taken: HashSet<u32>,
}

/// What the threads that play share.
struct Run<'a> {
    engine: &'a Engine,
    tournament: &'a Tournament,
    queue: Mutex<Queue>,
    more: Condvar,
    stop: AtomicBool,
}

impl Run<'_> {
    fn work(&self, core: Option<usize>, finished: &SyncSender<Result<Finished>>) {
        core.into_iter().for_each(agon_sandbox::pin_thread);
        while let Some(fixture) = self.next() {
            if finished.send(self.play(fixture, core)).is_err() {
                return;
            }
        }
    }

    fn next(&self) -> Option<Fixture> {
        let is_idle = |queue: &mut Queue| queue.waiting.is_empty() && !self.stop.load(Relaxed);
        let queue = self.more.wait_while(lock(&self.queue), is_idle);
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        let fixture = queue.waiting.pop().filter(|_| !self.stop.load(Relaxed))?;
        queue.taken.insert(fixture.number);
        Some(fixture)
    }

    fn halt(&self) {
        let _queue = lock(&self.queue);
        self.stop.store(true, Relaxed);
        self.more.notify_all();
    }

    fn play(&self, fixture: Fixture, core: Option<usize>) -> Result<Finished> {
        let prepared = self.tournament.match_for(&fixture)?;
        let replay = prepared.play_on(core, self.engine, Recording::Actions, &self.stop)?;
        // An entrant can make a match too long for a file, and that must not stop the tournament.
        let file = replay_file::encode(&replay).unwrap_or_default();
        let survival = self.survival(&replay)?;
        let mut outcome = replay.outcome;
        outcome.seats.iter_mut().for_each(|seat| seat.warnings.truncate(MOST_WARNINGS));
        Ok((Arc::new(MatchResult { fixture, outcome, survival }), file))
    }

    fn survival(&self, replay: &Replay) -> Result<Vec<agon_games::Survival>> {
        if self.tournament.spec.config.first_loser == 0 {
            return Ok(Vec::new());
        }
        let mut cursor = Cursor::start(self.tournament.rules, replay)?;
        while cursor.advance(replay, &mut Default::default())? {}
        Ok((0..replay.spec.seats.len()).map_while(|seat| cursor.game().survival(seat)).collect())
    }
}

/// The thread that stores results, and turns them into tables and further fixtures.
struct Keeper<'a> {
    run: &'a Run<'a>,
    store: &'a mut Store,
    id: i64,
    results: Vec<Arc<MatchResult>>,
    /// Stored, and not in the table yet.
    fresh: Vec<Arc<MatchResult>>,
}

impl Keeper<'_> {
    fn keep(
        &mut self,
        finished: Receiver<Result<Finished>>,
        cancel: &AtomicBool,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Arc<Table>> {
        let (started, at_start) = (Instant::now(), self.results.len());
        let (mut failure, mut stopped) = (None, false);
        loop {
            let begun = Instant::now();
            let table = self.redo_table()?;
            let due = Instant::now() + begun.elapsed() * TABLE_SHARE;
            let (done, left) = (table.results.len(), table.planned - table.results.len());
            let pace = (done > at_start).then(|| started.elapsed() / (done - at_start) as u32);
            let time_left = pace.map(|pace| pace * left as u32);
            on_progress(Progress { table: table.clone(), time_left });
            if stopped || table.is_complete() {
                return failure.map_or(Ok(table), Err);
            }
            while !stopped && !self.is_idle(0) && (self.fresh.is_empty() || Instant::now() < due) {
                let mut batch = Vec::new();
                let mut take = |played| match played {
                    Ok(played) => batch.push(played),
                    Err(Error::Cancelled) => {}
                    Err(error) => failure = failure.take().or(Some(error)),
                };
                self.gather(&finished, cancel).into_iter().for_each(&mut take);
                stopped = cancel.load(Relaxed) || self.store.is_asked_to_stop(self.id)?;
                if stopped {
                    self.run.halt();
                    finished.iter().for_each(&mut take);
                }
                stopped |= failure.is_some();
                self.store.add_matches(self.id, &batch)?;
                self.fresh.extend(batch.into_iter().map(|(result, _)| result));
            }
        }
    }

    /// What finishes before the next commit is due, or before the players run out of matches.
    fn gather(
        &self,
        finished: &Receiver<Result<Finished>>,
        cancel: &AtomicBool,
    ) -> Vec<Result<Finished>> {
        let (mut batch, due) = (Vec::new(), Instant::now() + COMMIT_EVERY);
        while Instant::now() < due && !cancel.load(Relaxed) && !self.is_idle(batch.len()) {
            // Waking for every match would take a core from the players each time.
            if lock(&self.run.queue).waiting.len() > MOST_UNCOMMITTED {
                std::thread::sleep(LOOK_EVERY);
            }
            batch.extend(finished.recv_timeout(LOOK_EVERY));
            batch.extend(finished.try_iter().take(MOST_UNCOMMITTED));
        }
        batch
    }

    fn is_idle(&self, unstored: usize) -> bool {
        let queue = lock(&self.run.queue);
        queue.waiting.is_empty() && queue.taken.len() == self.fresh.len() + unstored
    }

    fn redo_table(&mut self) -> Result<Arc<Table>> {
        let Tournament { rules, spec, .. } = self.run.tournament;
        self.results.extend(self.fresh.iter().cloned());
        let struck = self.store.struck(self.id)?;
        let (table, mut pending) =
            Table::with_pending(&rules.info, spec.clone(), self.results.clone(), struck);
        let mut void = Vec::new();
        if table.results.len() < self.results.len() {
            void.extend(self.results.iter().map(|result| result.fixture.number));
            void.retain(|&number| table.result(number).is_none());
        }
        self.store.settle(self.id, &void, &table.summary())?;
        self.results.clone_from(&table.results);

        let mut queue = lock(&self.run.queue);
        for result in self.fresh.drain(..) {
            queue.taken.remove(&result.fixture.number);
        }
        pending.retain(|fixture| !queue.taken.contains(&fixture.number));
        pending.reverse();
        queue.waiting = pending;
        self.run.more.notify_all();
        Ok(Arc::new(table))
    }
}
