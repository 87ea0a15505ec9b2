//! One long-lived host plays 100,000 matches of the five games, while one entrant in five
//! misbehaves and the plugin files are rewritten. `AGON_SOAK_MATCHES` gives another number.

mod audit;
mod events;
mod plugins;
mod python;
mod rewrite;
mod vitals;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use agon_builtin::catalog;
use agon_engine::roster::Watcher;
use agon_engine::{Engine, Options};
use agon_league::ResultsTable;
use agon_tournament::Tournament;
use agon_tournament::store::Store;
use anyhow::{Context, Result, bail, ensure};

use audit::Tally;
use plugins::Plugins;
use vitals::Vitals;

const FULL_SIZE: usize = 100_000;
/// Several run at once, so that the cores stay busy while a bracket waits for a sleeper.
const TOURNAMENTS_AT_ONCE: usize = 3;
const JOBS_EACH: usize = 4;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

struct Soak {
    engine: Engine,
    watcher: Watcher,
    plugins: Plugins,
    begun: AtomicUsize,
    tally: Mutex<Tally>,
}

fn main() -> Result<()> {
    agon_engine::become_worker_if_asked(agon_builtin::catalog());
    let size = std::env::var("AGON_SOAK_MATCHES").map_or(Ok(FULL_SIZE), |it| it.parse());
    let size = size.context("AGON_SOAK_MATCHES is not a number")?;
    vitals::adopt_orphans()?;
    let home = tempfile::tempdir()?;
    let soak =
        Soak::start(Options::new(home.path().to_owned(), catalog(), agon_bundled::LIBRARIES))?;
    let (started, at_rest) =
        (Instant::now(), Vitals::at_rest(1 + usize::from(soak.plugins.has_python))?);

    println!("| Matches | Time | Rewrites | Memory | Descriptors | Threads | Child processes |");
    println!("|---|---|---|---|---|---|---|");
    let (mut rewrites, mut memory) = (0, Vec::new());
    println!("| 0 | 0 s | 0 | {at_rest} |");
    for tenth in 1..=10 {
        rewrites += soak.play_until(size * tenth / 10, tenth as u64)?;
        soak.wait_for_roster()?;
        let vitals = eventually(|| Vitals::read()?.no_more_than(&at_rest))?;
        let (matches, seconds) = (soak.tally().matches(), started.elapsed().as_secs());
        println!("| {matches} | {seconds} s | {rewrites} | {vitals} |");
        memory.push(vitals.memory_mib);
    }
    let tally = soak.tally();
    println!("\n{tally}");
    vitals::check_flat(&memory)?;
    audit::check_whole_store(&soak.engine, &tally)?;
    ensure!(!soak.plugins.trace.exists(), "a forbidden call took effect");
    // A short run may miss the rare ones.
    if size >= FULL_SIZE / 2 {
        tally.check_every_misdeed_was_seen(soak.plugins.has_python)?;
    }
    println!("Every check passed.");
    Ok(())
}

impl Soak {
    fn start(mut options: Options) -> Result<Self> {
        python::add_runtime(&mut options);
        let engine = Engine::new(Options { jobs: Some(JOBS_EACH), ..options });
        let plugins = Plugins::build(&engine)?;
        rewrite::restore(&plugins)?;
        let watcher = Watcher::start(&engine, Arc::new(|| {}));
        let soak = Self { engine, watcher, plugins, begun: 0.into(), tally: Mutex::default() };
        soak.wait_for_roster()?;
        Ok(soak)
    }

    fn tally(&self) -> std::sync::MutexGuard<'_, Tally> {
        self.tally.lock().expect("no thread has panicked")
    }

    /// Hot reload must end at the files as they were last written.
    fn wait_for_roster(&self) -> Result<()> {
        eventually(|| {
            if let Some(error) = self.watcher.error() {
                bail!("the watcher failed: {error}");
            }
            self.plugins.check_current(&*self.watcher.roster().context("there is no roster")?)
        })
    }

    /// Plays while the files are rewritten, and returns how many rewrites there were.
    fn play_until(&self, matches: usize, seed: u64) -> Result<usize> {
        let stop = AtomicBool::new(false);
        let stop_all = |_: &anyhow::Error| stop.store(true, Relaxed);
        std::thread::scope(|scope| {
            let rewriter =
                scope.spawn(|| rewrite::until(&stop, &self.plugins, seed).inspect_err(stop_all));
            let organise = || self.organise(matches, &stop).inspect_err(stop_all);
            let organisers = [(); TOURNAMENTS_AT_ONCE].map(|()| scope.spawn(organise));
            let outcomes = organisers.map(|organiser| organiser.join());
            stop.store(true, Relaxed);
            for outcome in outcomes {
                outcome.expect("the host does not panic")?;
            }
            rewriter.join().expect("the rewriter does not panic")
        })
    }

    /// Plays tournament after tournament, and then the first of them again.
    fn organise(&self, matches: usize, stop: &AtomicBool) -> Result<()> {
        let mut first = None;
        while self.tally().matches() < matches && !stop.load(Relaxed) {
            let config = events::nth(self.begun.fetch_add(1, Relaxed), self.plugins.has_python);
            let roster = eventually(|| {
                let roster = self.watcher.roster().context("there is no roster")?;
                config.agents.iter().try_for_each(|it| roster.find(&config.game, it).map(drop))?;
                Ok(roster)
            })?;
            let tournament = Tournament::new(catalog(), &roster, &config)?;
            let (id, table) = self.play(&tournament)?;
            let found = audit::check(&self.engine, &self.plugins, id, &tournament, &table);
            let found = found.with_context(|| format!("tournament {id}, {}", table.spec.name))?;
            self.tally().add(found);
            first.get_or_insert((id, table.digest()));
        }
        let Some((id, digest)) = first else { return Ok(()) };
        let (again, table) = self.play(&Store::of(&self.engine)?.tournament(&self.engine, id)?)?;
        ensure!(table.digest() == digest, "tournament {id} has another digest when played again");
        Store::of(&self.engine)?.delete(again)?;
        self.tally().played_again += table.results.len();
        Ok(())
    }

    fn play(&self, tournament: &Tournament) -> Result<(i64, Arc<ResultsTable>)> {
        let (mut store, never) = (Store::of(&self.engine)?, agon_base::Cancel::never());
        let id = store.create(tournament)?;
        Ok((id, agon_tournament::run(&self.engine, &mut store, id, tournament, &never, &mut drop)?))
    }
}

/// Tries until it works, or gives the last error.
fn eventually<T>(attempt: impl Fn() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(_) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(20)),
            outcome => return outcome,
        }
    }
}
