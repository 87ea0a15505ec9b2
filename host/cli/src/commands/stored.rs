//! The commands for stored tournaments, and for presets.

use std::process::ExitCode;

use agon_base::text;
use agon_builtin::presets::Preset;
use agon_tournament::store::{Examined, State, Store};
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::export::{self, ExportArgs, RematchArgs};
use super::{matches, running, standings};
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the tournament presets, or print one as a TOML file to edit
    Presets { name: Option<String> },
    /// List the stored tournaments, or print one's table
    Results { id: Option<i64> },
    /// List a tournament's matches, filtered and sorted
    Matches(matches::Args),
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
        /// Its name in the table, its file, or its student's name or id
        agent: String,
        /// Let it back in
        #[arg(long)]
        undo: bool,
        /// Why; it is kept with the change
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Write a tournament's standings, matches, marks, report, gradebook and feedback
    Export(ExportArgs),
    /// Play a stored match again with its logs, from the stored plugins
    Rematch(RematchArgs),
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
        Command::Results { id: Some(id) } => results(global, &store()?, id)?,
        Command::Matches(args) => matches::run(global, &args)?,
        Command::Pause { id } => {
            unfinished(store()?, id)?.pause(id).map(|()| done(id, "paused"))??
        }
        Command::Cancel { id } => {
            unfinished(store()?, id)?.cancel(id).map(|()| done(id, "cancelled"))??;
        }
        Command::Delete { id } => store()?.delete(id).map(|()| done(id, "deleted"))??,
        Command::Disqualify { id, agent, undo, reason } => {
            let table = store()?.disqualify(id, &agent, undo, &reason.unwrap_or_default())?;
            standings::print(global, id, &table)?;
        }
        Command::Export(args) => export::export(global, args)?,
        Command::Rematch(args) => export::rematch(global, &args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the table of the matches that are sound, and fails if any is not.
fn results(global: &Global, store: &Store, id: i64) -> Result<()> {
    let Examined { table, damage } = store.examine(id)?;
    standings::print(global, id, &table)?;
    damage.map_or(Ok(()), |damage| bail!("{damage}"))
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
    let id = id.or([State::Paused, State::Running, State::Damaged, State::Finished]
        .into_iter()
        .find_map(latest));
    let id = id.context("there is no unfinished tournament to resume")?;
    let is_finished = listed.iter().any(|it| it.id == id && it.state == State::Finished);
    if let Some(damage) = store.find_damage(id)? {
        output::message(&format!("Playing again: {}.", damage.describe()));
    } else if is_finished
        && let table = store.table(id)?
        && table.is_complete()
    {
        output::message(&format!("Nothing is left to play: tournament {id} is finished."));
        return running::report(global, id, &table);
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
