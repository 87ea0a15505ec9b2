//! `agon export`, and `agon rematch`.

use std::path::PathBuf;

use agon_class::ExportRequest;
use agon_engine::replay_file;
use agon_tournament::export::{ExportOptions, FilmMaker};
use agon_tournament::store::Store;
use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::play::PlayedMatch;
use super::running;
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct ExportArgs {
    id: i64,
    /// The folder. An earlier export in it is replaced, and other files stay
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
    /// Also write every match's replay
    #[arg(long)]
    replays: bool,
    /// Write cards.csv and cards.json even for a tournament of over 5,000,000 turns
    #[arg(long)]
    cards: bool,
    /// Also write gradebook.csv: this file from the course site, with the marks filled in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks [default: the only empty one for marks, or a new one]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// Also write a private folder for each student, and feedback.zip for the course site
    #[arg(long)]
    feedback: bool,
    /// Use aliases in the report, standings, matches and replays, and add a leaderboard
    #[arg(long)]
    anonymous: bool,
    /// Leave the films out of the report and the feedback, which is quicker and smaller
    #[arg(long, env = "AGON_NO_FILMS", hide_env_values = true, value_parser = clap::builder::FalseyValueParser::new())]
    no_films: bool,
}

#[derive(clap::Args)]
pub struct RematchArgs {
    id: i64,
    /// Its number, as in matches.csv
    #[arg(value_name = "MATCH")]
    number: u32,
    /// Save it, with its logs
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

pub fn export(global: &Global, args: ExportArgs) -> Result<()> {
    const INTERRUPTED: &str = "interrupted, so the export is incomplete";

    let ExportArgs { id, to, replays, cards, gradebook, column, feedback, anonymous, no_films } =
        args;
    let options = ExportOptions { replays, cards, feedback, anonymous, no_films };
    let request = ExportRequest { to, options, gradebook, column };
    let stop = interrupt_flag()?;
    running::end_soon_after(&stop, || INTERRUPTED.to_owned());
    let engine = global.engine()?;
    let films = FilmMaker { make: &agon_gui::render::closing_moments, jobs: engine.jobs() };
    let exported = agon_class::export(&Store::of(&engine)?, id, &request, films, &stop);
    ensure!(!stop.is_cancelled(), INTERRUPTED);
    let exported = exported?;

    for warning in &exported.warnings {
        output::message(&format!("warning: {warning}"));
    }
    let files: Vec<_> = exported.files.iter().map(|file| file.display().to_string()).collect();
    if global.json {
        output::json(&json!({"id": id, "files": files, "warnings": exported.warnings}))?;
    } else {
        output::result(&files.join("\n"))?;
    }
    exported.damage.map_or(Ok(()), |damage| bail!("{damage}"))
}

pub fn rematch(global: &Global, args: &RematchArgs) -> Result<()> {
    let engine = global.engine()?;
    let again = agon_tournament::rematch(&engine, args.id, args.number, &interrupt_flag()?)?;
    let played = PlayedMatch::new(&again.replay)?;
    if global.json {
        let mut document = played.json(true);
        document["same"] = again.is_same().into();
        document["stored"] = json!(again.stored);
        output::json(&document)?;
    } else {
        output::result(&format!("{}\n{}", played.text(true)?, again.verdict()))?;
    }
    if let Some(path) = &args.replay {
        replay_file::save(path, &again.replay)?;
    }
    Ok(())
}
