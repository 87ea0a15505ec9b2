//! The commands for stored tournaments, and for presets.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::text;
use agon_builtin::presets::Preset;
use agon_league::{Recipient, ResultsTable, Revision};
use agon_tournament::export::{export, export_replays};
use agon_tournament::store::{State, Store};
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{running, standings};
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the tournament presets, or print one as a TOML file to edit
    Presets { name: Option<String> },
    /// List the stored tournaments, or print one's table
    Results { id: Option<i64> },
    /// Go on with a tournament [default: the latest unfinished one]
    Resume { id: Option<i64> },
    /// Stop a tournament that another copy of Agon is running, to be resumed later
    Pause { id: i64 },
    /// Give a tournament up, and keep its finished matches
    Cancel { id: i64 },
    /// Remove a tournament and its replays
    Delete { id: i64 },
    /// Strike an entrant from a tournament's table, with no match played again
    Disqualify {
        id: i64,
        /// Its name in the table, or its file
        agent: String,
        /// Let it back in
        #[arg(long)]
        undo: bool,
    },
    /// Write a tournament's standings, matches, marks, bracket and report
    Export {
        id: i64,
        #[arg(long, value_name = "DIR")]
        to: PathBuf,
        /// Also write every match's replay
        #[arg(long)]
        replays: bool,
    },
}

pub fn run(global: &Global, command: Command) -> Result<ExitCode> {
    let store = || anyhow::Ok(Store::of(&global.engine()?)?);
    let done = |id: i64, what: &str| match global.json {
        true => output::json(&json!({"id": id, "state": what})),
        false => output::result(&format!("Tournament {id} is {what}.")),
    };
    match command {
        Command::Resume { id } => return resume(global, id),
        Command::Presets { name } => presets(global, name.as_deref())?,
        Command::Results { id: None } => list(global, &store()?)?,
        Command::Results { id: Some(id) } => standings::print(global, id, &store()?.table(id)?)?,
        Command::Pause { id } => {
            unfinished(store()?, id)?.pause(id).map(|()| done(id, "paused"))??
        }
        Command::Cancel { id } => {
            unfinished(store()?, id)?.cancel(id).map(|()| done(id, "cancelled"))??;
        }
        Command::Delete { id } => store()?.delete(id).map(|()| done(id, "deleted"))??,
        Command::Disqualify { id, agent, undo } => {
            let mut store = store()?;
            let mut table = store.table(id)?;
            let entrants = find_entrants(&table, &agent)?;
            let revision = if undo { Revision::Reinstate } else { Revision::Disqualify };
            table.revised(&revision(entrants.clone()), "", 0).map_err(anyhow::Error::msg)?;
            for entrant in entrants {
                table = store.strike(id, entrant, !undo)?;
            }
            standings::print(global, id, &table)?;
        }
        Command::Export { id, to, replays } => write_files(global, &store()?, id, &to, replays)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn unfinished(store: Store, id: i64) -> Result<Store> {
    if store.list()?.iter().any(|it| it.id == id && it.state == State::Finished) {
        bail!("tournament {id} is already finished");
    }
    Ok(store)
}

fn resume(global: &Global, id: Option<i64>) -> Result<ExitCode> {
    let engine = global.engine()?;
    let store = Store::of(&engine)?;
    let listed = store.list()?;
    let latest = |state| listed.iter().find(|it| it.state == state).map(|it| it.id);
    let id = id.or(latest(State::Paused)).or(latest(State::Running)).or(latest(State::Finished));
    let id = id.context("there is no unfinished tournament to resume")?;
    if listed.iter().any(|it| it.id == id && it.state == State::Finished) {
        output::message(&format!("Nothing is left to play: tournament {id} is finished."));
        return running::report(global, id, &store.table(id)?);
    }
    let stored = store.tournament(&engine, id)?;
    let table = running::play(&engine, id, &stored, &interrupt_flag()?)?;
    running::report(global, id, &table)
}

fn presets(global: &Global, name: Option<&str>) -> Result<()> {
    let as_json = |it: &Preset| json!({"name": it.name, "about": it.about(), "toml": it.toml});
    match (name.map(Preset::find).transpose()?, global.json) {
        (Some(preset), true) => output::json(&as_json(&preset)),
        (Some(preset), false) => output::result(preset.toml),
        (None, true) => {
            output::json(&json!({"presets": Preset::ALL.iter().map(as_json).collect::<Value>()}))
        }
        (None, false) => {
            let rows = Preset::ALL.iter().map(|it| vec![it.name.to_owned(), it.about().to_owned()]);
            output::result(&output::table(&["Preset", "What it plays"], rows))
        }
    }
}

fn list(global: &Global, store: &Store) -> Result<()> {
    let listed = store.list()?;
    if global.json {
        return output::json(&json!({"tournaments": listed}));
    }
    if listed.is_empty() {
        return output::result("No tournaments yet. `agon tournament dilemma` runs one.");
    }
    let rows = listed.into_iter().map(|it| {
        let matches = format!("{} of {}", it.summary.played, it.summary.planned);
        let leaders = text::one_line(&it.summary.leaders.join(", "), 60);
        vec![
            it.id.to_string(),
            it.summary.name,
            it.summary.game,
            it.state.to_string(),
            matches,
            leaders,
        ]
    });
    output::result(&output::table(&[">Id", "Name", "Game", "State", ">Matches", "First"], rows))
}

fn find_entrants(table: &ResultsTable, typed: &str) -> Result<Vec<usize>> {
    let entrant = |recipient| match recipient {
        Recipient::Entrant(entrant) => Ok(entrant),
        _ => bail!("{typed} has no entrant"),
    };
    table.find(typed).map_err(anyhow::Error::msg)?.into_iter().map(entrant).collect()
}

fn write_files(global: &Global, store: &Store, id: i64, to: &Path, replays: bool) -> Result<()> {
    let table = store.table(id)?;
    if !table.is_complete() {
        output::message(&format!("warning: tournament {id} is unfinished, so it has no marks yet"));
    }
    let mut files = export(id, &table, to)?;
    files.extend(replays.then(|| export_replays(store, id, &table, to)).transpose()?);
    let files: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
    match global.json {
        true => output::json(&json!({"id": id, "files": files})),
        false => output::result(&files.join("\n")),
    }
}
