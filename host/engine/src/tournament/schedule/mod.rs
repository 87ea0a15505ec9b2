//! Who meets whom, in which seats and on which seed.
//!
//! A format is written as if it played its matches, a wave at a time. [`Schedule::play`] answers
//! from the finished ones, and notes the others as pending. After a wave with a match missing,
//! nothing more is numbered, so a fixture's number never depends on the order of finishing.

mod first_loser;
mod groups;
mod knockout;
mod league;
mod series;
mod swiss;

use std::sync::Arc;

use agon_games::{GameInfo, Random};
use agon_referee::FaultKind;
use serde::{Deserialize, Serialize};

use super::{Format, MatchResult, Seeding, TournamentSpec};

/// A match to be played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// Its place in the schedule, from 1.
    pub number: u32,
    /// Indices of entrants, in seat order.
    pub entrants: Vec<usize>,
    /// Which child of the tournament's seed it is played on.
    pub seed: u64,
    /// Which repeat of a league, or which round of another format, from 0. A play-off has none,
    /// and counts for nothing else.
    pub run: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Entrant(usize),
    Bye,
    /// It depends on a match that is not finished.
    Unknown,
}

/// A column of a bracket.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub title: String,
    /// The losers' bracket lies below the rest.
    pub lower: bool,
    pub cards: Vec<Card>,
}

/// A tie or a group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub rows: Vec<Row>,
    /// Its finished matches.
    pub matches: Vec<u32>,
    /// Some of its matches are due now.
    pub live: bool,
    /// A group's name, or the rule that decided a tie in which the wins did not.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub side: Side,
    /// Wins in a tie, or points in a group.
    pub points: f64,
    pub goes_on: bool,
    pub fault: Option<FaultKind>,
    /// The stage and card that it won to get here.
    pub from: Option<(usize, usize)>,
}

/// How far a tournament has come.
#[derive(Clone, Debug, Default)]
pub(super) struct Draw {
    /// The results that belong to the schedule. One that was played ahead, with an entrant that an
    /// earlier match has since disqualified, does not.
    pub played: Vec<Arc<MatchResult>>,
    pub pending: Vec<Fixture>,
    /// The most matches that can follow the pending ones.
    pub later: usize,
    pub stages: Vec<Stage>,
    pub fates: Vec<Fate>,
    pub first_loser: Option<usize>,
}

/// What the format says of one entrant.
#[derive(Clone, Debug, Default)]
pub(super) struct Fate {
    pub disqualified: Option<String>,
    /// The stage at which its tournament ended, and its place there.
    pub exit: Option<(usize, usize)>,
    /// In a Swiss, its points and the sum of its opponents'.
    pub points: f64,
    pub opponents: f64,
    strikes: u32,
    /// How many more ties it has begun in the first seat than in the second.
    first_seats: i32,
}

impl Draw {
    pub fn planned(&self) -> usize {
        self.played.len() + self.pending.len() + self.later
    }
}

/// `results` is in order of number.
pub(super) fn draw(info: &GameInfo, spec: &TournamentSpec, results: &[Arc<MatchResult>]) -> Draw {
    let draw = Draw { fates: vec![Fate::default(); spec.entrants.len()], ..Draw::default() };
    // No match is played on this child of the seed.
    let mut random = spec.seed.child(u64::MAX).for_rules();
    let mut seeds: Vec<usize> = spec.ranked().collect();
    let unnamed = spec.config.agents.is_empty();
    if spec.config.seeding.map_or(unnamed, |seeding| seeding == Seeding::Random) {
        random.shuffle(&mut seeds);
    }
    let field: Vec<Side> = seeds.iter().copied().map(Side::Entrant).collect();
    let mut schedule = Schedule { info, spec, results, random, seeds, numbered: 0, round: 0, draw };
    match spec.config.format {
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
pub(super) fn most_matches(info: &GameInfo, spec: &TournamentSpec) -> u64 {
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

struct Schedule<'a> {
    info: &'a GameInfo,
    spec: &'a TournamentSpec,
    /// Those that no fixture has reached yet.
    results: &'a [Arc<MatchResult>],
    random: Random,
    /// The ranked entrants, top seed first.
    seeds: Vec<usize>,
    numbered: u32,
    round: u32,
    draw: Draw,
}

#[derive(Clone, Copy)]
enum Played<'a> {
    Done(&'a MatchResult),
    Pending,
    /// Too few of its entrants are left.
    Void,
}

impl<'a> Schedule<'a> {
    /// Whether every match so far is finished.
    fn is_settled(&self) -> bool {
        self.draw.pending.is_empty()
    }

    fn is_out(&self, entrant: usize) -> bool {
        self.draw.fates[entrant].disqualified.is_some()
    }

    fn seed_of(&self, entrant: usize) -> usize {
        self.seeds.iter().position(|&it| it == entrant).unwrap_or(usize::MAX)
    }

    /// Numbers a match, and gives its result if it has one. The disqualified lose their seats.
    fn play(&mut self, mut entrants: Vec<usize>, seed: u64, run: Option<u32>) -> Played<'a> {
        self.numbered += 1;
        let number = self.numbered;
        entrants.retain(|&entrant| !self.is_out(entrant));
        if entrants.len() < 2 || !entrants.iter().any(|&entrant| self.spec.is_ranked(entrant)) {
            return Played::Void;
        }
        let fixture = Fixture { number, entrants, seed, run };
        let passed = self.results.iter().take_while(|it| it.fixture.number < number).count();
        self.results = &self.results[passed..];
        let Some(result) = self.results.first().filter(|it| it.fixture == fixture) else {
            self.draw.pending.push(fixture);
            return Played::Pending;
        };
        // Faults count in the schedule's order, so none counts until all before it are known.
        if self.is_settled() {
            self.count_faults(result);
        }
        self.draw.played.push(result.clone());
        Played::Done(result)
    }

    fn count_faults(&mut self, result: &MatchResult) {
        let (limit, number) = (self.spec.config.disqualify_after, result.fixture.number);
        let faults = result.seats().filter_map(|(who, seat)| Some((who, seat.fault.as_ref()?)));
        let mut struck = None;
        for (entrant, fault) in faults.filter(|_| limit > 0) {
            let fate = &mut self.draw.fates[entrant];
            match fault.kind {
                FaultKind::Forbidden => {
                    fate.disqualified = Some(format!("a forbidden call in match {number}"));
                }
                // A match against itself is one strike.
                FaultKind::Timeout | FaultKind::Memory | FaultKind::Load
                    if struck.replace(entrant) != Some(entrant) =>
                {
                    fate.strikes += 1;
                    if fate.strikes == limit {
                        let kind = fault.kind;
                        let why = format!("strike {limit}, a {kind} fault in match {number}");
                        fate.disqualified = Some(why);
                    }
                }
                _ => {}
            }
        }
    }

    /// Puts two entrants of unlike roles in their seats.
    fn by_role(&self, mut pair: [usize; 2]) -> Vec<usize> {
        if self.spec.role_of(pair[0]) != self.info.role_of(0) {
            pair.reverse();
        }
        pair.to_vec()
    }

    /// Starts a round of a bracket. All its matches draw on the same seeds, from the one returned.
    fn next_round(&mut self) -> (Option<u32>, u64) {
        self.round += 1;
        (Some(self.round - 1), u64::from(self.round) << 32)
    }

    fn add_stage(&mut self, title: String, lower: bool, cards: Vec<Card>) -> usize {
        self.draw.stages.push(Stage { title, lower, cards });
        self.draw.stages.len() - 1
    }

    fn leave(&mut self, side: Side, stage: usize, place: usize) {
        if let Side::Entrant(entrant) = side {
            self.draw.fates[entrant].exit = Some((stage, place));
        }
    }
}

impl Side {
    pub fn entrant(self) -> Option<usize> {
        match self {
            Self::Entrant(entrant) => Some(entrant),
            Self::Bye | Self::Unknown => None,
        }
    }
}

fn rotated(entrants: &[usize], by: usize) -> Vec<usize> {
    let mut seats = entrants.to_vec();
    seats.rotate_right(by % entrants.len());
    seats
}
