//! The time from a save to the new version playing, and the error rates of `agon compare`.
//! `docs/performance.md` has the methods.

#[path = "support/python_runtime.rs"]
mod python_runtime;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, SystemTime};

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Engine, LiveMatch, Options};
use agon_referee::Replay;
use agon_toolchain::scaffold::{self, Language, Template};
use agon_workbench::changes::opening_match;
use agon_workbench::compare::simulation::Rivalry;
use agon_workbench::{BuildEvent, Contest, ContestPlan, DUEL, LoadedAgent, open_project, watch};
use anyhow::{Context, Result, bail, ensure};

const GAME: &str = "dilemma";
/// How the starter describes itself, in every language.
const DESCRIPTION: &str = "Gives until";
const SAVES: usize = 9;
const SIMULATED_RUNS: usize = 10_000;

fn main() -> Result<()> {
    let asked: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let wants = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    if wants("reload") {
        println!("| From | Median | Worst |\n|---|---|---|");
        reload(Language::Rust)?;
        reload(Language::Python)?;
    }
    if wants("compare") {
        compare();
    }
    Ok(())
}

fn compare() {
    println!("| Simulated agents | Better | Worse | Interval holds | Median seeds |");
    println!("|---|---|---|---|---|");
    for (name, chance, matches, alike) in [
        ("Equal, one result a seed", 0.5, 1, 0.0),
        ("Equal, two matches a seed", 0.5, 2, 0.0),
        ("55:45, one result a seed", 0.55, 1, 0.0),
        ("55:45, two matches a seed", 0.55, 2, 0.0),
        ("55:45, from winning a tenth and playing the rest alike", 1.0, 1, 0.9),
        ("70:30, one result a seed", 0.7, 1, 0.0),
    ] {
        let rates = Rivalry { chance, matches, alike }.simulate(SIMULATED_RUNS);
        let [better, worse, covered] =
            [rates.better, rates.worse, rates.covered].map(|it| it * 100.0);
        let seeds = rates.median_seeds;
        println!("| {name} | {better:.1}% | {worse:.1}% | {covered:.1}% | {seeds} |");
    }
}

fn reload(language: Language) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut options = Options::new(scratch.path().join("home"), catalog(), agon_bundled::LIBRARIES);
    python_runtime::add_to(&mut options);
    let engine = Engine::new(Options { program: env!("CARGO_BIN_EXE_agon").into(), ..options });
    let (roster, folder) = (Arc::new(Roster::bundled(&engine)?), scratch.path().join("my-bot"));
    scaffold::create(&folder, &catalog().latest(GAME)?.info, None, language, Template::Basic)?;
    let (project, cancel) = (open_project(&engine, &folder)?, Cancel::default());

    let (sender, events) = sync_channel(64);
    let times = std::thread::scope(|scope| {
        scope.spawn(|| watch(&engine, &roster, &project, &cancel, &mut |it| drop(sender.send(it))));
        let source = folder.join(language.source_file(""));
        let times = time_saves(&engine, &roster, &source, &events);
        cancel.cancel();
        times
    })?;
    let saving = format!("Saving {}", language.title());
    let starts = [Some(&*saving), language.is_compiled().then_some("The linker's last write")];
    for (index, from) in starts.into_iter().flatten().enumerate() {
        let mut all: Vec<u128> = times.iter().map(|pair| pair[index].as_millis()).collect();
        all.sort_unstable();
        println!("| {from} | {} ms | {} ms |", all[SAVES / 2], all[SAVES - 1]);
    }
    Ok(())
}

/// For each edit, the time to its first turn from the save, and from the linker's last write.
fn time_saves(
    engine: &Engine,
    roster: &Arc<Roster>,
    source: &Path,
    events: &Receiver<BuildEvent>,
) -> Result<Vec<[Duration; 2]>> {
    let original = std::fs::read_to_string(source)?;
    next_version(events)?;
    let time_save = |edit: usize| {
        let edited = original.replacen(DESCRIPTION, &format!("{edit} {DESCRIPTION}"), 1);
        let saved_at = SystemTime::now();
        std::fs::write(source, edited)?;
        let loaded = next_version(events)?;
        play_first_turn(engine, roster, &loaded)?;
        let times = [saved_at.elapsed()?, loaded.file.metadata()?.modified()?.elapsed()?];
        let description = &loaded.agent.declared.description;
        ensure!(description.starts_with(&format!("{edit} ")), "an old version played");
        Ok(times)
    };
    (0..SAVES).map(time_save).collect()
}

fn next_version(events: &Receiver<BuildEvent>) -> Result<LoadedAgent> {
    loop {
        match events.recv()? {
            BuildEvent::Loaded(mut agents) => return agents.pop().context("it has no agent"),
            BuildEvent::Rejected(why) => bail!("{why}"),
            BuildEvent::Game(_) => bail!("it is a game"),
            BuildEvent::Built(build) if build.product.is_none() => {
                bail!("{:#?}", build.diagnostics)
            }
            BuildEvent::Building | BuildEvent::Built(_) => {}
        }
    }
}

/// Does what the Workbench does with a new version.
fn play_first_turn(engine: &Engine, roster: &Arc<Roster>, loaded: &LoadedAgent) -> Result<()> {
    let plan = ContestPlan {
        opponents: Vec::new(),
        seats: DUEL,
        settings: Default::default(),
        baseline: None,
    };
    let contest = Contest::new(engine, roster.clone(), loaded, plan)?;
    let prepared = opening_match(&contest.panel, &contest.after);
    let mut replay = Replay::new(prepared.spec.clone());
    let live = LiveMatch::start(engine, prepared, Arc::new(|| {}))?;
    while replay.outcome.turns == 0 {
        ensure!(live.error().is_none() && !replay.outcome.is_final(), "the match did not start");
        std::thread::sleep(Duration::from_micros(200));
        live.catch_up(&mut replay);
    }
    Ok(())
}
