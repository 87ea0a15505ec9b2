//! A tournament's results as files. Their names are fixed, so no entrant's name reaches a path.

mod columns;
mod data;
mod markup;
mod report;
mod svg;

use std::path::{Path, PathBuf};

use agon_base::{Error, Result, text_file};
use agon_engine::replay_file;
use agon_league::ResultsTable;

use crate::store::Store;
pub use columns::{Column, ColumnKind, standing_columns};
pub use data::standings_json;

/// Writes the standings, matches, marks, report and any bracket, and returns their paths.
pub fn export(id: i64, table: &ResultsTable, folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::file(folder, "it is a file, not a folder"));
    }
    let mut written = Vec::new();
    let mut write = |name: &str, contents: std::io::Result<Vec<u8>>| {
        let path = folder.join(name);
        text_file::write(&path, &contents.map_err(|why| Error::file(&path, why))?)?;
        written.push(path);
        Ok::<_, Error>(())
    };
    write("standings.csv", data::standings_csv(table))?;
    write("standings.json", Ok(format!("{:#}\n", standings_json(id, table)).into()))?;
    write("matches.csv", data::matches_csv(table))?;
    write("matches.json", data::matches_json(table))?;
    write("marks.csv", data::marks_csv(table))?;
    if !table.stages.is_empty() {
        write("bracket.svg", Ok(svg::titled_bracket(table).into()))?;
    }
    write("report.html", Ok(report::html(id, table).into()))?;
    Ok(written)
}

/// Writes each match that has a replay as `replays/NUMBER.agon`, and returns that folder.
pub fn export_replays(
    store: &Store,
    id: i64,
    table: &ResultsTable,
    folder: &Path,
) -> Result<PathBuf> {
    let folder = folder.join("replays");
    for number in table.results.iter().map(|result| result.fixture.number) {
        let path = folder.join(format!("{number}.{}", replay_file::EXTENSION));
        if let Some(replay) = store.replay_if_kept(id, number)? {
            replay_file::save(&path, &replay)?;
        }
    }
    Ok(folder)
}
