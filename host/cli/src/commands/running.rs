//! Playing a stored tournament in a terminal, and reporting how far it got.

use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use agon_base::{Cancel, lock};
use agon_engine::Engine;
use agon_league::ResultsTable;
use agon_tournament::export::without_replay;
use agon_tournament::store::Store;
use agon_tournament::{Progress, Tournament};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::standings;
use crate::context::Global;
use crate::output;

/// How long a command may take to stop in good order.
const GRACE: Duration = Duration::from_millis(700);
const LOOK_EVERY: Duration = Duration::from_millis(25);

/// Ends the process soon after `stop` is set, even in the middle of a long reckoning. The store is
/// written in transactions and files are replaced whole, so nothing is left half done.
pub fn end_soon_after(stop: &Cancel, last_words: impl FnOnce() -> String + Send + 'static) {
    let stop = stop.clone();
    let watch = move || {
        while !stop.is_cancelled() {
            std::thread::sleep(LOOK_EVERY);
        }
        std::thread::sleep(GRACE);
        output::message(&format!("error: {}", last_words()));
        std::process::exit(1);
    };
    if let Err(why) = std::thread::Builder::new().name("interrupt".to_owned()).spawn(watch) {
        tracing::warn!("Ctrl-C may be slow to answer: {why}");
    }
}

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
    let counted = Arc::new(Mutex::new(String::new()));
    let so_far = counted.clone();
    end_soon_after(stop, move || {
        let so_far = lock(&so_far);
        format!("interrupted{so_far}; the stored matches are kept, and `agon resume {id}` goes on")
    });
    let mut show = |Progress { table, time_left }| {
        *lock(&counted) =
            format!(" after {} of {} matches or more", table.results.len(), table.planned);
        let left = time_left.map(|left| format!(", {} left", indicatif::HumanDuration(left)));
        bar.set_length(table.planned as u64);
        bar.set_position(table.results.len() as u64);
        bar.set_message(left.unwrap_or_default());
    };
    let mut store = Store::of(engine)?;
    let table = agon_tournament::run(engine, &mut store, id, tournament, stop, &mut show);
    bar.finish_and_clear();
    let table = table?;
    if !stop.is_cancelled()
        && let Some(warning) = without_replay(&store.without_replay(id)?)
    {
        output::message(&format!("warning: {warning}"));
    }
    Ok(table)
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
