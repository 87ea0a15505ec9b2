//! One long-lived host plays 200,000 matches of the five games, while one entrant in five
//! misbehaves, the plugin files are rewritten and the machine fails.
//! `AGON_SOAK_MATCHES` gives another number, and `AGON_SOAK_NATIVE` how many of them have a process
//! for each seat. The others are between WebAssembly modules.

mod audit;
mod conduct;
mod events;
mod family;
mod hardships;
mod modules;
mod patience;
mod plugins;
mod python;
#[path = "../support/python_runtime.rs"]
mod python_runtime;
mod rewrite;
#[path = "../../../../tests/plugins/wasm/rogue.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod rogue;
mod sabotage;
mod vitals;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use agon_base::{Cancel, Error, lock};
use agon_builtin::catalog;
use agon_engine::roster::Watcher;
use agon_engine::{Engine, Options};
use agon_league::ResultsTable;
use agon_tournament::Tournament;
use agon_tournament::store::Store;
use anyhow::{Context, Result, bail, ensure};

use audit::Tally;
use hardships::Hardships;
use patience::eventually;
use plugins::Plugins;
use vitals::Vitals;

const FULL_SIZE: usize = 200_000;
/// A longer run is about the shared workers, and would take hours if half of it were native.
const NATIVE_IN_A_LONGER_RUN: usize = 20_000;
/// Fewer matches of a kind may miss its rare misdeeds.
const ENOUGH_FOR_EVERY_MISDEED: usize = 50_000;
/// Several run at once, so that the cores stay busy while a bracket waits for a sleeper.
const TOURNAMENTS_AT_ONCE: usize = 3;
const JOBS_EACH: usize = 4;
/// One tournament in this many is also played by the real binary, on a machine that fails.
const HARDSHIPS_EVERY: usize = 8;
/// A run stops when one match is hit at every try, and is then resumed.
const MOST_RESUMES: usize = 50;

struct Soak {
    engine: Engine,
    watcher: Watcher,
    plugins: Plugins,
    begun: AtomicUsize,
    begun_of_modules: AtomicUsize,
    tally: Mutex<Tally>,
    /// The tournaments that have yet to be played again undisturbed, with their digests.
    disturbed: Mutex<Vec<(i64, String)>>,
}

fn main() -> Result<()> {
    agon_engine::become_worker_if_asked(agon_builtin::catalog());
    let size = number_in("AGON_SOAK_MATCHES", FULL_SIZE)?;
    let native = if size > FULL_SIZE { NATIVE_IN_A_LONGER_RUN } else { size / 2 };
    let native = number_in("AGON_SOAK_NATIVE", native)?.min(size);
    vitals::adopt_orphans()?;
    let home = tempfile::tempdir()?;
    let soak =
        Soak::start(Options::new(home.path().to_owned(), catalog(), agon_bundled::LIBRARIES))?;
    let (started, at_rest) =
        (Instant::now(), Vitals::at_rest(1 + usize::from(soak.plugins.has_python))?);

    println!("| Matches | Time | Rewrites | Memory | Descriptors | Threads | Child processes |");
    println!("|---|---|---|---|---|---|---|");
    let mut hardships = Hardships::new()?;
    let (mut rewrites, mut memory) = (0, Vec::new());
    println!("| 0 | 0 s | 0 | {at_rest} |");
    for tenth in 1..=10 {
        rewrites += soak.play_until(size * tenth / 10, native * tenth / 10, tenth as u64)?;
        soak.wait_for_roster()?;
        eventually(|| Vitals::read()?.no_more_than(&at_rest))?;
        soak.play_again(&mut hardships)?;
        let vitals = eventually(|| Vitals::read()?.no_more_than(&at_rest))?;
        let (matches, seconds) = (soak.tally().matches(), started.elapsed().as_secs());
        println!("| {matches} | {seconds} s | {rewrites} | {vitals} |");
        memory.push(vitals.memory_mib);
    }
    let tally = soak.tally();
    println!("\n{tally}\n{hardships}");
    audit::check_whole_store(&soak.engine, &tally)?;
    ensure!(!soak.plugins.trace.exists(), "a forbidden call took effect");
    if size >= ENOUGH_FOR_EVERY_MISDEED && native >= NATIVE_IN_A_LONGER_RUN {
        tally.check_each_was_seen(&conduct::MISDEEDS)?;
        tally.check_each_was_seen(&modules::MODULE_MISDEEDS)?;
    }
    if native >= ENOUGH_FOR_EVERY_MISDEED {
        if soak.plugins.has_python {
            tally.check_each_was_seen(&conduct::PYTHON_MISDEEDS)?;
        }
        hardships.check_each_has_told()?;
    }
    vitals::check_flat(&memory)?;
    println!("Every check passed.");
    Ok(())
}

fn number_in(variable: &str, default: usize) -> Result<usize> {
    let number = std::env::var(variable).map_or(Ok(default), |text| text.parse());
    number.with_context(|| format!("{variable} is not a number"))
}

impl Soak {
    fn start(mut options: Options) -> Result<Self> {
        python_runtime::add_to(&mut options);
        let engine = Engine::new(Options { jobs: Some(JOBS_EACH), ..options });
        let plugins = Plugins::build(&engine)?;
        rewrite::restore(&plugins)?;
        let watcher = Watcher::start(&engine, Arc::new(|| {}));
        let soak = Self {
            engine,
            watcher,
            plugins,
            begun: 0.into(),
            begun_of_modules: 0.into(),
            tally: Mutex::default(),
            disturbed: Mutex::default(),
        };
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

    /// Plays while files are rewritten and workers are signalled, and returns how many rewrites there were.
    fn play_until(&self, matches: usize, native: usize, seed: u64) -> Result<usize> {
        let stop = AtomicBool::new(false);
        let stop_all = |_: &anyhow::Error| stop.store(true, Relaxed);
        std::thread::scope(|scope| {
            let rewriter =
                scope.spawn(|| rewrite::until(&stop, &self.plugins, seed).inspect_err(stop_all));
            let saboteur = scope.spawn(|| sabotage::until(&stop, seed).inspect_err(stop_all));
            let organise = || self.organise(matches, native, &stop).inspect_err(stop_all);
            let organisers = [(); TOURNAMENTS_AT_ONCE].map(|()| scope.spawn(organise));
            let outcomes = organisers.map(|organiser| organiser.join());
            stop.store(true, Relaxed);
            for outcome in outcomes {
                outcome.expect("the host does not panic")?;
            }
            let signalled = saboteur.join().expect("the saboteur does not panic")?;
            self.tally().signalled += signalled;
            rewriter.join().expect("the rewriter does not panic")
        })
    }

    /// Plays tournament after tournament, the native ones first.
    fn organise(&self, matches: usize, native: usize, stop: &AtomicBool) -> Result<()> {
        while !stop.load(Relaxed) {
            let is_native = self.tally().native_matches < native;
            let config = if is_native {
                events::nth(self.begun.fetch_add(1, Relaxed), &self.plugins)
            } else if self.tally().matches() < matches {
                events::nth_of_modules(self.begun_of_modules.fetch_add(1, Relaxed))
            } else {
                break;
            };
            let roster = eventually(|| {
                let roster = self.watcher.roster().context("there is no roster")?;
                config.agents.iter().try_for_each(|it| roster.find(&config.game, it).map(drop))?;
                Ok(roster)
            })?;
            let tournament = Tournament::new(catalog(), &roster, &config)?;
            let (id, table) = self.play(&tournament)?;
            let found = audit::check(&self.engine, &self.plugins, id, &tournament, &table);
            let found = found.with_context(|| format!("tournament {id}, {}", table.spec.name))?;
            self.tally().native_matches += if is_native { found.matches() } else { 0 };
            self.tally().add(found);
            lock(&self.disturbed).push((id, table.digest()));
        }
        Ok(())
    }

    /// Plays each tournament again from its stored plugins with nothing in its way, and some under
    /// hardships too.
    fn play_again(&self, hardships: &mut Hardships) -> Result<()> {
        let disturbed = std::mem::take(&mut *lock(&self.disturbed));
        // A bracket leaves cores idle, so several are played at once here too.
        let queue = Mutex::new(disturbed.iter().enumerate());
        let chosen = Mutex::new(Vec::new());
        let check_all = || -> Result<()> {
            loop {
                let Some((place, (id, digest))) = lock(&queue).next() else { return Ok(()) };
                let (tournament, started) =
                    (Store::of(&self.engine)?.tournament(&self.engine, *id)?, Instant::now());
                let (again, table) = self.play(&tournament)?;
                ensure!(
                    table.digest() == *digest,
                    "tournament {id} has another digest when undisturbed"
                );
                Store::of(&self.engine)?.delete(again)?;
                self.tally().played_again += table.results.len();
                if place % HARDSHIPS_EVERY == 0 {
                    lock(&chosen).push((tournament, table, started.elapsed()));
                }
            }
        };
        std::thread::scope(|scope| {
            let checkers = [(); TOURNAMENTS_AT_ONCE].map(|()| scope.spawn(check_all));
            checkers
                .into_iter()
                .try_for_each(|checker| checker.join().expect("the host does not panic"))
        })?;

        for (tournament, undisturbed, usual) in lock(&chosen).iter() {
            let scratch = Engine::new(Options {
                home: hardships.new_home()?,
                ..self.engine.options().clone()
            });
            let id = Store::of(&scratch)?.create(tournament)?;
            let name = &undisturbed.spec.name;
            hardships.finish(id, *usual).with_context(|| name.clone())?;
            let table = Store::of(&scratch)?.table(id)?;
            ensure!(
                table.digest() == undisturbed.digest(),
                "{name} has another digest after hardships"
            );
            audit::check(&scratch, &self.plugins, id, tournament, &table)
                .with_context(|| format!("{name}, after hardships"))?;
        }
        Ok(())
    }

    fn play(&self, tournament: &Tournament) -> Result<(i64, Arc<ResultsTable>)> {
        let mut store = Store::of(&self.engine)?;
        let id = store.create(tournament)?;
        let mut resumes = 0;
        loop {
            match agon_tournament::run(
                &self.engine,
                &mut store,
                id,
                tournament,
                &Cancel::never(),
                &mut drop,
            ) {
                Err(Error::Host(why)) if why.contains("from outside") && resumes < MOST_RESUMES => {
                    resumes += 1
                }
                outcome => return Ok((id, outcome?)),
            }
        }
    }
}
