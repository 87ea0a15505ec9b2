//! Plays whole tournaments with made-up results, which finish in a random order.

mod brackets;
mod fairness;
mod frozen;
mod keys;
mod marking;
mod pairings;
mod results;

use std::sync::Arc;

use agon_games::{Random, Seed, Values};
use agon_referee::{AgentSpec, Fault, FaultKind, Outcome, Rules, SeatOutcome, SeatSpec};
use proptest::test_runner::{Config as Cases, RngSeed};

use crate::*;

/// A seat's score, or its fault.
type Luck<'a> = &'a dyn Fn(&Fixture, usize) -> Result<f64, FaultKind>;

/// The games whose shapes matter here: duels, melees, unlike roles and a first loser.
fn rules_of(game: &str) -> Arc<Rules> {
    Arc::new(match game {
        "dilemma" => Rules::of::<agon_games::dilemma::Dilemma>(),
        "tanks" => Rules::of::<agon_games::tanks::Tanks>(),
        "pyramid" => Rules::of::<agon_games::pyramid::Pyramid>(),
        "dungeon" => Rules::of::<agon_games::dungeon::Dungeon>(),
        _ => panic!("no test plays {game}"),
    })
}

fn preset(name: &str) -> Config {
    let file = format!("{}/../games/presets/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    Config::from_toml(&std::fs::read_to_string(file).unwrap()).unwrap()
}

fn cases(cases: u32) -> Cases {
    Cases { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Cases::default() }
}

fn config(format: Format) -> Config {
    let seeding = (!format.is_league()).then_some(Seeding::Listed);
    Config { format, seeding, ..Config::new("dilemma") }
}

/// A tournament file, with `; ` between its lines.
fn file(lines: &str) -> Config {
    Config::from_toml(&lines.replace("; ", "\n")).unwrap()
}

fn spec_of(config: Config, count: usize) -> Result<Arc<TournamentSpec>, String> {
    spec_of_version(TournamentSpec::VERSION, config, count)
}

fn spec_of_version(
    version: u32,
    config: Config,
    count: usize,
) -> Result<Arc<TournamentSpec>, String> {
    let info = &rules_of(&config.game).info;
    let entry = |index: usize| {
        // With unlike roles, the last two take the second.
        let role = info.role_of(usize::from(index + 2 >= count));
        let is_panel = match config.format {
            Format::Gauntlet => version > 1 && index + 2 >= count.max(3),
            Format::RoundRobin => false,
            _ => role != info.role_of(0),
        };
        let agent = Some(AgentSpec {
            plugin: String::new(),
            runtime: None,
            name: format!("e{index}"),
            role: role.to_owned(),
            protocol: 1,
            params: Values::default(),
        });
        let part = if is_panel { Part::Panel } else { Part::Contender };
        FieldEntry {
            seat: SeatSpec { label: format!("e{index:03}"), agent },
            file: format!("{index}.so"),
            part,
            fingerprint: None,
        }
    };
    let spec = TournamentSpec {
        version,
        name: String::new(),
        game: config.game.clone(),
        rules_version: 1,
        package: None,
        seed: Seed(1),
        settings: Values::defaults(&rules_of(&config.game).fields),
        entrants: (0..count).map(entry).collect(),
        config,
        house_seats: Vec::new(),
        rejected: Vec::new(),
        students: Vec::new(),
        lowest_score: 0.0,
        amendments: Vec::new(),
    };
    validate::check(info, &spec).map(|()| Arc::new(spec))
}

fn result_of(fixture: Fixture, luck: Luck) -> MatchResult {
    let all: Vec<_> = fixture.entrants.iter().map(|&entrant| luck(&fixture, entrant)).collect();
    let seat = |own: &Result<f64, FaultKind>| SeatOutcome {
        score: own.unwrap_or(0.0),
        rank: own.map_or(all.len(), |own| 1 + all.iter().flatten().filter(|&&it| it > own).count())
            as u32,
        fault: own.err().map(|kind| Fault { kind, turn: 1, message: String::new() }),
        warnings: Vec::new(),
    };
    let outcome =
        Outcome { turns: 1, digest: format!("{fixture:?}"), seats: all.iter().map(seat).collect() };
    MatchResult { fixture, outcome, survival: Vec::new() }
}

/// With no `order`, all that is pending finishes at once. With one, a random part of it does.
fn finish(
    spec: &Arc<TournamentSpec>,
    mut order: Option<Random>,
    play: &dyn Fn(Fixture) -> MatchResult,
) -> ResultsTable {
    let info = &rules_of(&spec.game).info;
    let mut draw = schedule::draw(info, spec, &[]);
    let promised = draw.planned();
    while !draw.pending.is_empty() {
        if let Some(order) = &mut order {
            order.shuffle(&mut draw.pending);
            draw.pending.truncate(1 + order.below(draw.pending.len()));
        }
        draw.played.extend(draw.pending.into_iter().map(|fixture| Arc::new(play(fixture))));
        draw.played.sort_by_key(|result| result.fixture.number);
        draw = schedule::draw(info, spec, &draw.played);
    }
    let table = ResultsTable::new(rules_of(&spec.game), spec.clone(), draw.played, Vec::new());
    assert!(table.is_complete(), "{} of {}", table.results.len(), table.planned);
    assert!(table.planned <= promised || spec.config.first_loser > 0, "{promised} were promised");
    assert_eq!(table.standings.len(), spec.ranked().count());
    table
}

fn played(config: Config, count: usize, luck: Luck) -> ResultsTable {
    finish(&spec_of(config, count).unwrap(), None, &|fixture| result_of(fixture, luck))
}

/// The lower index always wins.
fn by_strength(_: &Fixture, entrant: usize) -> Result<f64, FaultKind> {
    Ok(1000.0 - entrant as f64)
}

/// Wins, draws and losses at random, but the same for the same match.
fn by_chance(salt: u64) -> impl Fn(&Fixture, usize) -> Result<f64, FaultKind> {
    move |fixture, entrant| {
        let mixed = (salt ^ (u64::from(fixture.number) << 12) ^ entrant as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Ok((((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) % 3) as f64)
    }
}

fn ranks(table: &ResultsTable) -> Vec<(usize, usize)> {
    table.standings.iter().map(|standing| (standing.entrant, standing.rank)).collect()
}

/// Every tie of every stage, byes included.
fn ties(table: &ResultsTable) -> impl Iterator<Item = &Card> {
    table.stages.iter().flat_map(|stage| &stage.cards)
}
