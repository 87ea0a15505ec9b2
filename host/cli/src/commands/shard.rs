//! `agon tournament --bundle` and `--shard`, and `agon merge`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::text;
use agon_engine::Engine;
use agon_tournament::Tournament;
use agon_tournament::shard::{self, Merged, Shard};
use agon_tournament::store::Store;
use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::{running, standings};
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Across machines")]
pub struct ShardArgs {
    /// Write the tournament and its plugins to this file, and play nothing. With --shard and no
    /// game, read them from it
    #[arg(long, value_name = "FILE")]
    pub bundle: Option<PathBuf>,
    /// Play only part I of N, into a file for `agon merge`
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// The shard's file [default: BUNDLE.I-of-N.shard]
    #[arg(long, value_name = "FILE", requires = "shard")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct MergeArgs {
    #[arg(required = true, value_name = "SHARD")]
    files: Vec<PathBuf>,
}

pub fn write_bundle(
    global: &Global,
    engine: &Engine,
    tournament: &Tournament,
    path: &Path,
) -> Result<ExitCode> {
    shard::write_bundle(engine, tournament, path)?;
    let (file, matches, seed) =
        (path.display().to_string(), tournament.planned_matches(), tournament.spec.seed);
    match global.json {
        true => output::json(&json!({"file": file, "planned": matches, "seed": seed}))?,
        false => output::result(&format!(
            "Wrote {file}: {}, seed {seed}",
            text::count(matches as u64, "match")
        ))?,
    }
    Ok(ExitCode::SUCCESS)
}

pub fn play(
    global: &Global,
    engine: &Engine,
    tournament: &Tournament,
    args: &ShardArgs,
    part: Shard,
) -> Result<ExitCode> {
    let stem = args.bundle.clone().unwrap_or_else(|| tournament.spec.game.clone().into());
    let path = args
        .out
        .clone()
        .unwrap_or_else(|| stem.with_extension(format!("{}-of-{}.shard", part.index, part.count)));
    let bar = running::progress_bar()?;
    let mut show = |played, planned| {
        bar.set_length(planned as u64);
        bar.set_position(played as u64);
    };
    let stop = interrupt_flag()?;
    running::end_soon_after(&stop, || "interrupted; the same command goes on from here".to_owned());
    let counts = shard::play(engine, tournament, part, &path, &stop, &mut show);
    bar.finish_and_clear();

    let (file, (played, planned)) = (path.display().to_string(), counts?);
    match global.json {
        true => output::json(
            &json!({"file": file, "shard": part.to_string(), "matches": played, "planned": planned}),
        )?,
        false => output::result(&format!("Shard {part}: {played} of {planned} matches in {file}"))?,
    }
    ensure!(played == planned, "interrupted; the same command goes on from here");
    Ok(ExitCode::SUCCESS)
}

pub fn merge(global: &Global, args: &MergeArgs) -> Result<ExitCode> {
    let engine = global.engine()?;
    const INTERRUPTED: &str = "interrupted; the same command merges the rest";

    let stop = interrupt_flag()?;
    running::end_soon_after(&stop, || INTERRUPTED.to_owned());
    let merged = shard::merge(&engine, &args.files, &stop);
    ensure!(!stop.is_cancelled(), INTERRUPTED);
    let Merged { id, table, missing } = merged?;
    if !missing.is_empty() {
        standings::print(global, id, &table)?;
        let names: Vec<_> = missing.iter().map(Shard::to_string).collect();
        bail!(
            "missing or unfinished shards: {}\nMerge them later, or play them here with `agon resume {id}`.",
            names.join(", ")
        );
    }
    if table.is_complete() {
        return running::report(global, id, &table);
    }
    // A disqualification changed who sits in some melees, and no shard could have known.
    let stored = Store::of(&engine)?.tournament(&engine, id)?;
    running::report(global, id, &*running::play(&engine, id, &stored, &stop)?)
}
