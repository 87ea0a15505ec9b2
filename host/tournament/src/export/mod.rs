//! A tournament's results as files. Their names are fixed, so no entrant's name reaches a path.

mod columns;
mod data;
mod folder;
mod markup;
mod report;
mod svg;

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, Result, text};
use agon_engine::replay_file;
use agon_league::ResultsTable;
use agon_referee::Replay;

use crate::store::{Damage, Examined, FoundReplay, Store};
pub use columns::{Column, ColumnKind, standing_columns};
pub use data::standings_json;
use folder::ExportFolder;

/// What an export came to.
#[derive(Debug, Default)]
pub struct Exported {
    /// A folder stands for all that is in it.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// What was left out because it is damaged.
    pub damage: Option<Damage>,
}

/// Writes the standings, matches, marks, report and any bracket, in the place of an earlier export.
pub fn export(
    store: &Store,
    id: i64,
    to: &Path,
    with_replays: bool,
    cancel: &Cancel,
) -> Result<Exported> {
    let Examined { table, damage } = store.examine(id)?;
    let mut exported = Exported { damage, ..Exported::default() };
    if !table.is_complete() {
        exported.warnings.push(format!("tournament {id} is unfinished, so it has no marks yet"));
    }
    // Exporting the same tournament's tables again does not cost the folder its replays.
    let is_current = |number, replay: &Replay| {
        !with_replays && store.replay(id, number).is_ok_and(|stored| stored == *replay)
    };
    let mut folder = ExportFolder::take_over(store.catalog(), to, &is_current, cancel)?;
    folder.write("standings.csv", data::standings_csv(&table))?;
    folder.write("standings.json", Ok(format!("{:#}\n", standings_json(id, &table)).into()))?;
    folder.write("matches.csv", data::matches_csv(&table))?;
    folder.write("matches.json", data::matches_json(&table))?;
    folder.write("marks.csv", data::marks_csv(&table))?;
    if !table.stages.is_empty() {
        folder.write("bracket.svg", Ok(svg::titled_bracket(&table).into()))?;
    }
    folder.write("report.html", Ok(report::html(id, &table).into()))?;
    if with_replays {
        write_replays(store, id, &table, &mut folder, &mut exported, cancel)?;
    }
    exported.files = folder.finish()?;
    Ok(exported)
}

fn write_replays(
    store: &Store,
    id: i64,
    table: &ResultsTable,
    folder: &mut ExportFolder,
    exported: &mut Exported,
    cancel: &Cancel,
) -> Result<()> {
    let mut too_long = Vec::new();
    for number in table.results.iter().map(|result| result.fixture.number) {
        cancel.check()?;
        match store.look_for_replay(id, number)? {
            FoundReplay::Sound(replay) => {
                let file = replay_file::encode(&replay).map_err(Error::host)?;
                folder.write_replay(number, &file)?;
            }
            FoundReplay::TooLongToKeep => too_long.push(number),
            FoundReplay::Damaged => {
                let none_yet = Damage { tournament: id, matches: Vec::new() };
                exported.damage.get_or_insert(none_yet).matches.push(number);
            }
        }
    }
    exported.warnings.extend(without_replay(&too_long));
    Ok(())
}

/// What to say of the matches that were too long for a replay, if any were.
pub fn without_replay(numbers: &[u32]) -> Option<String> {
    let matches = text::numbered("match", numbers);
    (!numbers.is_empty()).then(|| format!("{matches} ran too long to keep a replay of"))
}
