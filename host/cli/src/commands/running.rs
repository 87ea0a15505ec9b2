//! Playing a stored tournament in a terminal, and reporting how far it got.

use std::process::ExitCode;
use std::sync::Arc;

use agon_base::Cancel;
use agon_engine::Engine;
use agon_league::ResultsTable;
use agon_tournament::store::Store;
use agon_tournament::{Progress, Tournament};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::standings;
use crate::context::Global;

pub fn progress_bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} matches{msg}")?;
    Ok(ProgressBar::new(0).with_style(style))
}

/// Plays what is left of a stored tournament, with a progress bar.
pub fn play(
    engine: &Engine,
    id: i64,
    tournament: &Tournament,
    stop: &Cancel,
) -> Result<Arc<ResultsTable>> {
    let bar = progress_bar()?;
    let mut show = |Progress { table, time_left }| {
        let left = time_left.map(|left| format!(", {} left", indicatif::HumanDuration(left)));
        bar.set_length(table.planned as u64);
        bar.set_position(table.results.len() as u64);
        bar.set_message(left.unwrap_or_default());
    };
    let table =
        agon_tournament::run(engine, &mut Store::of(engine)?, id, tournament, stop, &mut show);
    bar.finish_and_clear();
    Ok(table?)
}

/// Prints the table, and fails if the run was stopped short.
pub fn report(global: &Global, id: i64, table: &ResultsTable) -> Result<ExitCode> {
    standings::print(global, id, table)?;
    ensure!(
        table.is_complete(),
        "interrupted after {} of {} matches, which are kept; `agon resume {id}` goes on",
        table.results.len(),
        table.planned
    );
    Ok(ExitCode::SUCCESS)
}
