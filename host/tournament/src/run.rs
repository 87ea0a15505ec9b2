//! Plays a tournament's matches in parallel, and stores them as they finish.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agon_base::pool::{self, MOST_UNTAKEN, Pool, Threads};
use agon_base::{Cancel, Error, Result};
use agon_engine::Engine;
use agon_league::{Fixture, MatchResult, ResultsTable, schedule};
use agon_referee::Recording;

use crate::Tournament;
use crate::finished::FinishedMatch;
use crate::store::Store;

const COMMIT_EVERY: Duration = Duration::from_millis(200);
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// A large table is redone less often, so that it takes no more than this part of one core.
const TABLE_SHARE: u32 = 25;

type Players<'a> = Pool<'a, Fixture, FinishedMatch>;

#[derive(Clone, Debug)]
pub struct Progress {
    /// Every match in it is already stored.
    pub table: Arc<ResultsTable>,
    pub time_left: Option<Duration>,
}

/// Plays what is left of the stored tournament `id`, and any match of it that is damaged.
/// After `cancel` is set, or the store is asked
/// to stop it, this returns within a moment, with the table of the matches that were finished.
pub fn run(
    engine: &Engine,
    store: &mut Store,
    id: i64,
    tournament: &Tournament,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Arc<ResultsTable>> {
    let _claim = store.claim(id)?;
    let results = store.mend(id)?;
    store.reopen(id)?;
    tracing::info!(id, game = tournament.spec.game, stored = results.len(), "running a tournament");
    let table = with_players(engine, tournament, |players| {
        let (fresh, handed_out) = (Vec::new(), HashSet::new());
        let mut recorder = Recorder { players, tournament, store, id, results, fresh, handed_out };
        recorder.record(cancel, on_progress)
    });
    table.map_err(|why| {
        Error::Host(format!(
            "{why}\nThe matches stored so far are safe. Once that is put right, resume tournament {id}."
        ))
    })
}

/// Plays the given matches, whatever their results, and hands them to `keep` in batches.
pub(crate) fn play_fixtures(
    engine: &Engine,
    tournament: &Tournament,
    fixtures: Vec<Fixture>,
    cancel: &Cancel,
    keep: &mut dyn FnMut(&[FinishedMatch]) -> Result<()>,
) -> Result<()> {
    with_players(engine, tournament, |players| {
        players.submit(fixtures);
        while players.unfinished() > 0 && !cancel.is_cancelled() {
            let (batch, failure) = sort_out(gather(players, cancel));
            keep(&batch)?;
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    })
}

/// Runs `drive` while a thread for each job plays the fixtures that it submits.
fn with_players<T>(
    engine: &Engine,
    tournament: &Tournament,
    drive: impl FnOnce(&Players) -> Result<T>,
) -> Result<T> {
    let cores: Vec<_> = (0..engine.jobs()).map(|job| core_for(engine, job)).collect();
    let pin = |job: usize| cores[job].into_iter().for_each(agon_sandbox::pin_thread);
    let work =
        |fixture, job: usize, stop: &Cancel| play(engine, tournament, fixture, cores[job], stop);
    pool::run(Threads { name: "match", count: cores.len(), prepare: &pin }, work, drive)
}

/// With cores to spare, pinning would only keep two runs from spreading out.
fn core_for(engine: &Engine, job: usize) -> Option<usize> {
    let cores = agon_sandbox::allowed_cores();
    (engine.jobs() >= cores.len() && !cores.is_empty()).then(|| cores[job % cores.len()])
}

/// How long the tournament should take, from playing a few of its matches. The calling thread is
/// pinned as a job's would be, so it should be one of its own.
pub fn estimate(engine: &Engine, tournament: &Tournament, cancel: &Cancel) -> Result<Duration> {
    let draw = schedule::draw(&tournament.rules.info, &tournament.spec, &[]);
    let at_once = engine.jobs().min(std::thread::available_parallelism().map_or(1, usize::from));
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

fn play(
    engine: &Engine,
    tournament: &Tournament,
    fixture: Fixture,
    core: Option<usize>,
    cancel: &Cancel,
) -> Result<FinishedMatch> {
    let replay =
        tournament.match_for(&fixture)?.play_on(core, engine, Recording::Actions, cancel)?;
    FinishedMatch::new(&tournament.rules, &tournament.spec, fixture, &replay)
}

/// What finishes before the next commit is due, or before the players run out of matches.
fn gather(players: &Players, cancel: &Cancel) -> Vec<Result<FinishedMatch>> {
    let (mut played, due) = (Vec::new(), Instant::now() + COMMIT_EVERY);
    while Instant::now() < due && !cancel.is_cancelled() && players.unfinished() > 0 {
        // Waking for every match would take a core from the players each time.
        if players.waiting() > MOST_UNTAKEN {
            std::thread::sleep(LOOK_EVERY);
        }
        played.extend(players.take(LOOK_EVERY));
    }
    played
}

/// The matches that were finished, and the first failure among the others.
fn sort_out(played: Vec<Result<FinishedMatch>>) -> (Vec<FinishedMatch>, Option<Error>) {
    let (mut finished, mut failure) = (Vec::new(), None);
    for attempt in played {
        match attempt {
            Ok(played) => finished.push(played),
            Err(Error::Cancelled) => {}
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    (finished, failure)
}

/// Stores results, and turns them into tables and further fixtures.
struct Recorder<'a> {
    players: &'a Players<'a>,
    tournament: &'a Tournament,
    store: &'a mut Store,
    id: i64,
    results: Vec<Arc<MatchResult>>,
    /// Stored, and not in the table yet.
    fresh: Vec<Arc<MatchResult>>,
    /// The numbers of the matches that the players were given, and that are not in the table yet.
    handed_out: HashSet<u32>,
}

impl Recorder<'_> {
    fn record(
        &mut self,
        cancel: &Cancel,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Arc<ResultsTable>> {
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
            while !stopped
                && self.players.unfinished() > 0
                && (self.fresh.is_empty() || Instant::now() < due)
            {
                let mut played = gather(self.players, cancel);
                stopped = cancel.is_cancelled() || self.store.is_asked_to_stop(self.id)?;
                if stopped {
                    played.extend(self.players.stop());
                }
                let batch;
                (batch, failure) = sort_out(played);
                stopped |= failure.is_some();
                self.store.add_matches(self.id, &batch)?;
                self.fresh.extend(batch.into_iter().map(|finished| finished.result));
            }
        }
    }

    fn redo_table(&mut self) -> Result<Arc<ResultsTable>> {
        let Tournament { rules, spec, .. } = self.tournament;
        self.results.extend(self.fresh.iter().cloned());
        self.results.sort_by_key(|result| result.fixture.number);
        let struck = self.store.struck(self.id)?;
        let (table, mut pending) =
            ResultsTable::with_pending(rules.clone(), spec.clone(), self.results.clone(), struck);
        // A result beyond the pending matches is not void: it waits for a damaged one before it.
        let last_due = pending.iter().map(|fixture| fixture.number).max().unwrap_or(u32::MAX);
        let mut void = Vec::new();
        if table.results.len() < self.results.len() {
            self.results.retain(|result| {
                let number = result.fixture.number;
                let is_void = number <= last_due && table.result(number).is_none();
                void.extend(is_void.then_some(number));
                !is_void
            });
        }
        self.store.settle(self.id, &void, &table.summary())?;

        for result in self.fresh.drain(..) {
            self.handed_out.remove(&result.fixture.number);
        }
        for fixture in self.players.withdraw() {
            self.handed_out.remove(&fixture.number);
        }
        pending.retain(|fixture| self.handed_out.insert(fixture.number));
        self.players.submit(pending);
        Ok(Arc::new(table))
    }
}
