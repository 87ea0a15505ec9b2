//! A schedule while it is worked out, which every format adds to.

use std::sync::Arc;

use agon_games::{GameInfo, Random};
use agon_referee::FaultKind;

use crate::{Attempts, Card, Fixture, MatchResult, Side, Stage, TournamentSpec, attempts};

/// How far a tournament has come.
#[derive(Clone, Debug, Default)]
pub struct ScheduleSoFar {
    /// The results that belong to the schedule. One that was played ahead, with an entrant that an
    /// earlier match has since disqualified, does not.
    pub played: Vec<Arc<MatchResult>>,
    pub pending: Vec<Fixture>,
    /// The most matches that can follow the pending ones.
    pub later: usize,
    pub stages: Vec<Stage>,
    pub(crate) progress: Vec<EntrantProgress>,
    /// The first loser, and then those to whom its marks pass if it is disqualified afterwards.
    pub first_losers: Vec<usize>,
}

/// What the format says of one entrant.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntrantProgress {
    pub disqualified: Option<String>,
    /// The stage at which its tournament ended, and its place there.
    pub exit: Option<(usize, usize)>,
    /// In a Swiss, its points and the sum of its opponents'.
    pub points: f64,
    pub opponents: f64,
    strikes: u32,
    /// How many more ties it has begun in the first seat than in the second.
    pub(super) first_seats: i32,
}

impl ScheduleSoFar {
    pub fn planned(&self) -> usize {
        self.played.len() + self.pending.len() + self.later
    }
}

pub(super) struct Schedule<'a> {
    pub info: &'a GameInfo,
    pub spec: &'a TournamentSpec,
    /// Those that no fixture has reached yet.
    pub results: &'a [Arc<MatchResult>],
    pub random: Random,
    /// The ranked entrants, top seed first.
    pub seeds: Vec<usize>,
    /// Each entrant's place among them.
    pub seed_of: Vec<usize>,
    pub panel: Vec<usize>,
    pub numbered: u32,
    pub round: u32,
    pub draw: ScheduleSoFar,
}

#[derive(Clone, Copy)]
pub(super) enum Played<'a> {
    Done(&'a MatchResult),
    Pending,
    /// Too few of its entrants are left.
    Void,
}

impl<'a> Schedule<'a> {
    /// Whether every match so far is finished.
    pub fn is_settled(&self) -> bool {
        self.draw.pending.is_empty()
    }

    pub fn is_out(&self, entrant: usize) -> bool {
        self.draw.progress[entrant].disqualified.is_some()
    }

    /// Numbers a match, and gives its result if it has one. The disqualified lose their seats.
    pub fn play(&mut self, mut entrants: Vec<usize>, seed: u64, run: Option<u32>) -> Played<'a> {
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
        // A league plays on, so that the table can leave the entrant out and take it back.
        let config = &self.spec.config;
        if config.attempts == Attempts::Disqualify && !config.format.is_league() {
            for (entrant, seat) in result.seats() {
                if let Some(why) = attempts::offence(seat, number) {
                    self.draw.progress[entrant].disqualified = Some(why);
                }
            }
        }
        let mut struck = None;
        for (entrant, fault) in faults.filter(|_| limit > 0) {
            let own_progress = &mut self.draw.progress[entrant];
            match fault.kind {
                FaultKind::Forbidden => {
                    own_progress.disqualified = Some(format!("a forbidden call in match {number}"));
                }
                // A match against itself is one strike.
                FaultKind::Timeout | FaultKind::Memory | FaultKind::Load
                    if struck.replace(entrant) != Some(entrant) =>
                {
                    own_progress.strikes += 1;
                    if own_progress.strikes == limit {
                        let kind = fault.kind;
                        let why = format!("strike {limit}, a {kind} fault in match {number}");
                        own_progress.disqualified = Some(why);
                    }
                }
                _ => {}
            }
        }
    }

    /// Puts two entrants of unlike roles in their seats.
    pub fn by_role(&self, mut pair: [usize; 2]) -> Vec<usize> {
        if self.spec.role_of(pair[0]) != self.info.role_of(0) {
            pair.reverse();
        }
        pair.to_vec()
    }

    /// Starts a round of a bracket. All its matches draw on the same seeds, from the one returned.
    pub fn next_round(&mut self) -> (Option<u32>, u64) {
        self.round += 1;
        (Some(self.round - 1), u64::from(self.round) << 32)
    }

    pub fn add_stage(&mut self, title: String, lower: bool, cards: Vec<Card>) -> usize {
        self.draw.stages.push(Stage { title, lower, cards });
        self.draw.stages.len() - 1
    }

    pub fn leave(&mut self, side: Side, stage: usize, place: usize) {
        if let Side::Entrant(entrant) = side {
            self.draw.progress[entrant].exit = Some((stage, place));
        }
    }
}

pub(super) fn rotated(entrants: &[usize], by: usize) -> Vec<usize> {
    let mut seats = entrants.to_vec();
    seats.rotate_right(by % entrants.len());
    seats
}
