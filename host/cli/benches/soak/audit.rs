//! Checks what the store holds against what was played, and counts it.

use std::collections::BTreeMap;
use std::fmt;

use agon_engine::Engine;
use agon_league::{MatchResult, ResultsTable};
use agon_referee::{Replay, SeatOutcome};
use agon_tournament::Tournament;
use agon_tournament::store::{State, Store};
use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use crate::conduct::{Conduct, Expected};
use crate::plugins::Plugins;

#[derive(Default)]
pub struct Tally {
    tournaments: usize,
    matches_by_game: BTreeMap<String, usize>,
    /// Only the seats that did what their conduct says.
    seats_by_conduct: BTreeMap<&'static str, usize>,
    /// Those of the tournaments that have a process for each seat.
    pub native_matches: usize,
    pub played_again: usize,
    pub signalled: usize,
}

impl Tally {
    pub fn matches(&self) -> usize {
        self.matches_by_game.values().sum()
    }

    pub fn add(&mut self, other: Self) {
        self.tournaments += other.tournaments;
        for (game, matches) in other.matches_by_game {
            *self.matches_by_game.entry(game).or_default() += matches;
        }
        for (conduct, seats) in other.seats_by_conduct {
            *self.seats_by_conduct.entry(conduct).or_default() += seats;
        }
    }

    pub fn check_each_was_seen(&self, misdeeds: &[Conduct]) -> Result<()> {
        for Conduct { name, .. } in misdeeds {
            ensure!(self.seats_by_conduct.contains_key(name), "no match had a {name}");
        }
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn list<K: fmt::Display>(counts: &BTreeMap<K, usize>) -> String {
            counts
                .iter()
                .map(|(key, count)| format!("{key} {count}"))
                .collect::<Vec<_>>()
                .join(", ")
        }
        writeln!(
            f,
            "Matches, in {} tournaments: {}",
            self.tournaments,
            list(&self.matches_by_game)
        )?;
        writeln!(f, "Of those, with a process for each seat: {}", self.native_matches)?;
        writeln!(f, "Seats: {}", list(&self.seats_by_conduct))?;
        writeln!(f, "Workers signalled from outside: {}", self.signalled)?;
        write!(
            f,
            "Matches played again, undisturbed, from the stored plugins: {}",
            self.played_again
        )
    }
}

/// The rows themselves, since a table leaves out what does not belong to its schedule.
fn database(engine: &Engine) -> Result<Connection> {
    Ok(Connection::open(engine.home().join("agon.db"))?)
}

/// Checks one finished tournament.
pub fn check(
    engine: &Engine,
    plugins: &Plugins,
    id: i64,
    tournament: &Tournament,
    played: &ResultsTable,
) -> Result<Tally> {
    let store = Store::of(engine)?;
    let table = store.table(id)?;
    check_numbers(engine, id, tournament, played)?;
    ensure!(table.is_complete(), "the store has it as unfinished");
    ensure!(table.spec == tournament.spec, "the stored spec is not the one that it began with");
    ensure!(
        (&table.results, &table.standings) == (&played.results, &played.standings),
        "the stored table is not the one that was played"
    );

    let mut tally = Tally { tournaments: 1, ..Tally::default() };
    tally.matches_by_game.insert(table.spec.game.clone(), table.results.len());
    for result in &table.results {
        let replay = store.replay(id, result.fixture.number)?;
        check_match(plugins, tournament, result, &replay, &mut tally)
            .with_context(|| format!("match {}: {:?}", result.fixture.number, result.outcome))?;
    }
    Ok(tally)
}

fn check_numbers(
    engine: &Engine,
    id: i64,
    tournament: &Tournament,
    played: &ResultsTable,
) -> Result<()> {
    let database = database(engine)?;
    let mut select =
        database.prepare("SELECT number FROM matches WHERE tournament = ? ORDER BY number")?;
    let stored: Vec<u32> = select.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let numbers = played.results.iter().map(|result| result.fixture.number);
    ensure!(numbers.eq(stored.iter().copied()), "the stored matches are not those played");

    // A disqualification leaves gaps, and a tie that is decided early needs fewer than planned.
    let (config, planned) = (&tournament.spec.config, tournament.planned_matches());
    if config.disqualify_after == 0 {
        let expected = if config.format.is_league() { planned } else { stored.len().min(planned) };
        ensure!(stored.into_iter().eq(1..=expected as u32), "a planned match is missing");
    }
    Ok(())
}

fn check_match(
    plugins: &Plugins,
    tournament: &Tournament,
    result: &MatchResult,
    replay: &Replay,
    tally: &mut Tally,
) -> Result<()> {
    agon_referee::verify(&tournament.rules, replay).context("its replay does not verify")?;
    let gist = |it: &SeatOutcome| (it.score, it.rank, it.fault.clone());
    ensure!(
        replay.outcome.digest == result.outcome.digest
            && replay.outcome.seats.iter().map(gist).eq(result.outcome.seats.iter().map(gist))
            && replay.spec.seed == tournament.spec.seed.child(result.fixture.seed),
        "its replay is of another match"
    );
    let mut conducts = Vec::new();
    for (&entrant, seat) in result.fixture.entrants.iter().zip(&replay.spec.seats) {
        let began_with = &tournament.spec.entrants[entrant].seat;
        ensure!(seat == began_with, "{} is not the version that it began with", seat.label);
        let conduct = seat.agent.as_ref().and_then(|agent| plugins.conduct_of(&agent.plugin));
        conducts.push(conduct.with_context(|| format!("{} was never written", seat.label))?);
    }

    let rogues = conducts.iter().filter(|it| it.expected != Expected::Nothing).count();
    for (conduct, seat) in conducts.into_iter().zip(&replay.outcome.seats) {
        let fault = seat.fault.as_ref().map(|fault| fault.kind);
        let is_as_expected = match conduct.expected {
            Expected::Nothing => fault.is_none(),
            Expected::Fault(kind) => fault == Some(kind),
            Expected::Warning(words) => {
                fault.is_none() && seat.warnings.iter().any(|it| it.message.contains(words))
            }
        };
        // One rogue's fault can end the match before the other has its turn.
        let had_no_chance = rogues > 1
            && fault.is_none()
            && replay.outcome.seats.iter().any(|other| other.fault.is_some());
        ensure!(is_as_expected || had_no_chance, "`{}` ended as {seat:?}", conduct.name);
        if is_as_expected {
            *tally.seats_by_conduct.entry(conduct.name).or_default() += 1;
        }
    }
    Ok(())
}

/// Nothing that was checked earlier has been lost or added to since.
pub fn check_whole_store(engine: &Engine, tally: &Tally) -> Result<()> {
    let database = database(engine)?;
    let rows: u32 = database.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?;
    ensure!(rows as usize == tally.matches(), "the store has {rows} matches in all");
    let listed = Store::of(engine)?.list()?;
    let finished = listed.iter().filter(|it| it.state == State::Finished).count();
    ensure!(
        [listed.len(), finished] == [tally.tournaments; 2],
        "{finished} are listed as finished"
    );
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0))?;
    ensure!(verdict == "ok", "the store is damaged: {verdict}");
    Ok(())
}
