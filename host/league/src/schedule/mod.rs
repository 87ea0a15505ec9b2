//! Who meets whom, in which seats and on which seed.
//!
//! A format is written as if it played its matches, a wave at a time. [`Schedule::play`] answers
//! from the finished ones, and notes the others as pending. After a wave with a match missing,
//! nothing more is numbered, so a fixture's number never depends on the order of finishing.

mod first_loser;
mod groups;
mod knockout;
mod league;
mod melees;
mod pairing;
mod series;
mod state;
mod swiss;

use std::sync::Arc;

use agon_games::GameInfo;

use crate::{Format, MatchResult, Seeding, Side, TournamentSpec};
pub(crate) use state::EntrantProgress;
use state::Schedule;
pub use state::ScheduleSoFar;

/// `results` is in order of number.
pub fn draw(info: &GameInfo, spec: &TournamentSpec, results: &[Arc<MatchResult>]) -> ScheduleSoFar {
    let draw = ScheduleSoFar {
        progress: vec![EntrantProgress::default(); spec.entrants.len()],
        ..ScheduleSoFar::default()
    };
    // No match is played on this child of the seed.
    let mut random = spec.seed.child(u64::MAX).for_rules();
    let unnamed = spec.config.agents.is_empty();
    let is_random = spec.config.seeding.map_or(unnamed, |seeding| seeding == Seeding::Random);
    let mut seeds: Vec<usize> = spec.ranked().collect();
    if is_random || spec.config.format.is_league() {
        seeds = spec.in_fixed_order();
        seeds.retain(|&entrant| spec.is_ranked(entrant));
    }
    // A league's draws must not depend on the size of its field.
    if is_random && (spec.is_version_1() || !spec.config.format.is_league()) {
        random.shuffle(&mut seeds);
    }
    let mut seed_of = vec![usize::MAX; spec.entrants.len()];
    for (seed, &entrant) in seeds.iter().enumerate() {
        seed_of[entrant] = seed;
    }
    let mut panel = spec.in_fixed_order();
    panel.retain(|&entrant| !spec.is_ranked(entrant));
    let field: Vec<Side> = seeds.iter().copied().map(Side::Entrant).collect();
    let mut schedule = Schedule {
        info,
        spec,
        results,
        random,
        seeds,
        seed_of,
        panel,
        numbered: 0,
        round: 0,
        draw,
    };
    match spec.config.format {
        Format::RoundRobin if spec.is_dealt() => schedule.deal_melees(),
        Format::RoundRobin => schedule.round_robin(),
        Format::Gauntlet => schedule.gauntlet(),
        Format::Swiss => schedule.swiss(),
        Format::SingleElimination => schedule.single_elimination(&field),
        Format::DoubleElimination => schedule.double_elimination(&field),
        Format::Groups => schedule.groups(field),
    }
    if spec.config.first_loser > 0 && schedule.is_settled() {
        schedule.find_first_loser();
    }
    schedule.draw
}

/// A rough count that needs no schedule, so that a vast one is refused at once.
pub(crate) fn most_matches(info: &GameInfo, spec: &TournamentSpec) -> u64 {
    let (config, ranked) = (&spec.config, spec.ranked().count() as u64);
    let ties = match config.format {
        Format::RoundRobin | Format::Gauntlet => return league::most_matches(info, spec),
        Format::Swiss => ranked / 2 * u64::from(swiss::rounds(spec)),
        Format::SingleElimination => ranked,
        Format::DoubleElimination => 2 * ranked,
        Format::Groups => ranked * ranked.min(config.largest_group() as u64),
    };
    ties * u64::from(config.legs()) * series::matches_in_a_leg(spec) as u64
}
