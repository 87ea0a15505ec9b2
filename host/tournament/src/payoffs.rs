//! The payoffs that evolution takes from a stored round robin.

use agon_base::{Cancel, Error, Result};
use agon_engine::Engine;
use agon_league::evolve::{Payoffs, applies_to};
use agon_league::{Fixture, ResultsTable, Status, counted_scores};
use agon_referee::Recording;

use crate::store::Store;

/// From the stored tournament `id`. If it had no self-play, those matches are played now.
pub fn payoffs(engine: &Engine, id: i64, table: &ResultsTable, cancel: &Cancel) -> Result<Payoffs> {
    let standings = table.standings.iter().filter(|row| row.status != Status::Disqualified);
    let kinds: Vec<usize> = standings.map(|standing| standing.entrant).collect();
    if !applies_to(table) || !table.is_complete() || kinds.is_empty() {
        return Err(Error::Invalid(format!(
            "evolution needs a finished round robin of a two-seat game with like roles, \
             and tournament {id} is not one"
        )));
    }
    let tournament = Store::of(engine)?.tournament(engine, id)?;
    let payoff = |kind: usize, other: usize| -> Result<f64> {
        if let Some(mean) = table.mean_against(kind, other) {
            return Ok(mean);
        }
        let (runs, mut sum) = (table.spec.config.repeat.min(10), 0.0);
        for seed in 0..runs.into() {
            let fixture = Fixture { entrants: vec![kind, other], seed, ..Fixture::default() };
            let played =
                tournament.match_for(&fixture)?.play(engine, Recording::Actions, cancel)?;
            let scores = counted_scores(&table.spec, &played.outcome.seats[..2]);
            sum += (scores[0] + scores[1]) / 2.0;
        }
        Ok(sum / f64::from(runs))
    };
    let row = |&kind: &usize| kinds.iter().map(|&other| payoff(kind, other)).collect();
    Ok(Payoffs {
        names: kinds.iter().map(|&kind| table.label(kind).to_owned()).collect(),
        matrix: kinds.iter().map(row).collect::<Result<_>>()?,
    })
}
