//! `agon marks`, and how a change afterwards is finished and reported.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use agon_base::{Cancel, Error, text_file};
use agon_engine::Engine;
use agon_league::{Mark, Recipient, ResultsTable, Revision};
use agon_tournament::store::Store;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::{running, standings};
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    id: i64,
    /// Mark it by the scheme in this tournament file
    #[arg(long, value_name = "FILE", group = "change")]
    scheme: Option<PathBuf>,
    /// Set one mark by hand; `NAME=` takes that back
    #[arg(long, value_name = "NAME=MARKS", group = "change", value_parser = name_and_marks)]
    give: Option<(String, Option<u32>)>,
    /// Play more runs of a league [default: as many again]
    #[arg(long, value_name = "RUNS", group = "change")]
    play_more: Option<Option<u32>>,
    /// Why; it is kept with the change
    #[arg(long, value_name = "TEXT", requires = "change")]
    reason: Option<String>,
}

fn name_and_marks(text: &str) -> Result<(String, Option<u32>), String> {
    // A name may hold a `=` of its own, among an agent's parameters.
    let (name, marks) = text.rsplit_once('=').ok_or("expected NAME=MARKS")?;
    let marks = Some(marks.trim()).filter(|marks| !marks.is_empty()).map(str::parse).transpose();
    Ok((name.to_owned(), marks.map_err(|_| "marks are a whole number, from 0")?))
}

pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    let (engine, id) = (global.engine()?, args.id);
    let mut store = Store::of(&engine)?;
    let table = store.table(id)?;
    let revision = if let Some(path) = &args.scheme {
        Revision::Scheme(text_file::read(path)?)
    } else if let Some((name, marks)) = &args.give {
        match &table.find(name).map_err(anyhow::Error::msg)?[..] {
            [only] => Revision::Mark(only.clone(), *marks),
            _ => bail!("{name} has several entrants; name one as the table does"),
        }
    } else if let Some(runs) = args.play_more {
        Revision::MoreRuns(runs.unwrap_or(table.runs_to_add()))
    } else {
        ensure!(table.is_complete(), "tournament {id} is unfinished, so it has no marks yet");
        list(global, id, &table)?;
        return Ok(ExitCode::SUCCESS);
    };
    let revised = store.revise(id, &table, &revision, &args.reason.unwrap_or_default());
    let revised = match (revised, &args.scheme) {
        (Err(Error::Invalid(why)), Some(path)) if table.is_complete() => {
            Err(Error::file(path, why))
        }
        (revised, _) => revised,
    };
    let revised = revised.with_context(|| format!("tournament {id} was not changed"))?;
    finish(global, &engine, id, revised, &interrupt_flag()?)
}

/// Plays the matches that a change needs, and prints the table with the marks that it moved.
pub fn finish(
    global: &Global,
    engine: &Engine,
    id: i64,
    amended: ResultsTable,
    stop: &Cancel,
) -> Result<ExitCode> {
    let mut table = Arc::new(amended);
    if !table.is_complete() {
        let tournament = Store::of(engine)?.tournament(engine, id)?;
        table = running::play(engine, id, &tournament, stop)?;
    }
    running::report(global, id, &table)
}

fn list(global: &Global, id: i64, table: &ResultsTable) -> Result<()> {
    let recipients = table.recipients();
    let (scheme, history) = (table.scheme_in_words(), table.history());
    if global.json {
        let row = |recipient: &Recipient| {
            let Mark { marks, prize, why } = table.mark_of(recipient);
            let marks = table.has_marks().then_some(marks);
            json!({"name": table.name_of(recipient), "marks": marks, "prize": prize, "why": why})
        };
        return output::json(&json!({
            "id": id,
            "scheme": scheme,
            "marks": recipients.iter().map(row).collect::<Value>(),
            "warnings": table.warnings(),
            "changes": history,
        }));
    }
    let row = |recipient: &Recipient| {
        let Mark { marks, prize, why } = table.mark_of(recipient);
        let marks = if table.has_marks() { marks.to_string() } else { String::new() };
        let prize = if prize { "prize" } else { "" };
        vec![table.name_of(recipient).to_owned(), marks, prize.to_owned(), why]
    };
    let scheme = if scheme.is_empty() {
        format!("It has no marking scheme. `agon marks {id} --scheme FILE` gives it one.")
    } else {
        scheme.join("\n")
    };
    let marks = output::table(&["Name", ">Marks", "", "Why"], recipients.iter().map(row));
    let changes: String = history.iter().map(standings::change_text).collect();
    output::result(&format!(
        "{scheme}\n\n{marks}\n{}{changes}",
        standings::warnings_text(id, table)
    ))
}
