//! A tie between two entrants: the best of some legs.
//!
//! A leg is one match. Where the two have one role of several and cannot meet, it is a match each
//! against every member of the panel, on the same seed, and the higher total wins it.

use std::cmp::Ordering;

use agon_referee::FaultKind;

use super::state::{Played, Schedule, rotated};
use crate::ranking::compare;
use crate::scoring::bracket_scores;
use crate::{Card, Row, Side, TournamentSpec};

#[derive(Clone, Debug)]
pub(super) struct Tie {
    pub sides: [Side; 2],
    pub totals: [f64; 2],
    wins: [u32; 2],
    faults: [u32; 2],
    last_fault: [Option<FaultKind>; 2],
    begun: u32,
    finished: u32,
    matches: Vec<u32>,
    /// 1 if the second side takes the first seat in the first leg.
    swapped: usize,
    /// The winning side or a draw, with the rule that decided if the wins did not.
    verdict: Option<(Option<usize>, &'static str)>,
}

pub(super) fn matches_in_a_leg(spec: &TournamentSpec) -> usize {
    (2 * (spec.entrants.len() - spec.ranked().count())).max(1)
}

impl Tie {
    pub fn is_decided(&self) -> bool {
        self.verdict.is_some()
    }

    /// The winner and the loser.
    pub fn result(&self) -> [Side; 2] {
        match self.verdict {
            Some((Some(side), _)) => [self.sides[side], self.sides[1 - side]],
            _ => [Side::Unknown; 2],
        }
    }

    /// A win is 1 and a draw a half, but no draw is earned by failing in every leg.
    pub fn points(&self, side: usize) -> f64 {
        match self.verdict {
            Some((Some(winner), _)) if winner == side => 1.0,
            Some((None, _)) if self.faults[side] < self.finished => 0.5,
            _ => 0.0,
        }
    }

    pub fn card(&self, from: [Option<(usize, usize)>; 2]) -> Card {
        let row = |side: usize| Row {
            side: self.sides[side],
            points: self.wins[side].into(),
            goes_on: self.verdict.is_some_and(|(winner, _)| winner == Some(side)),
            fault: self.last_fault[side],
            from: from[side],
        };
        Card {
            rows: vec![row(0), row(1)],
            matches: self.matches.clone(),
            live: self.finished < self.begun,
            note: self.verdict.map_or("", |(_, rule)| rule).to_owned(),
        }
    }

    /// How many more legs will be played whatever their results.
    fn certain_legs(&self, best_of: u32) -> u32 {
        let (left, lead) = (best_of - self.finished, self.wins[0].abs_diff(self.wins[1]));
        if lead > left { 0 } else { ((left - lead) / 2 + 1).min(left) }
    }

    fn record(&mut self, spec: &TournamentSpec, leg: &[Played]) {
        let (mut scores, mut faulted, mut winner) = ([0.0; 2], [false; 2], None);
        for played in leg {
            let Played::Done(result) = played else { continue };
            self.matches.push(result.fixture.number);
            winner = result.winner();
            let counted = bracket_scores(spec, result.entrant_seats());
            for ((entrant, seat), score) in result.seats().zip(counted) {
                let side = self.sides.iter().position(|&it| it == Side::Entrant(entrant));
                let Some(side) = side else { continue };
                scores[side] += score;
                if let Some(fault) = &seat.fault {
                    (faulted[side], self.last_fault[side]) = (true, Some(fault.kind));
                }
            }
        }
        if leg.iter().any(|played| matches!(played, Played::Pending)) {
            return;
        }
        let winner = match leg {
            [_] => self.sides.iter().position(|side| side.entrant() == winner),
            _ => better(compare(scores[0], scores[1])),
        };
        self.finished += 1;
        for side in 0..2 {
            self.wins[side] += u32::from(winner == Some(side));
            self.faults[side] += u32::from(faulted[side]);
            self.totals[side] += scores[side];
        }
    }
}

fn better(first_to_second: Ordering) -> Option<usize> {
    first_to_second.is_ne().then_some(usize::from(first_to_second.is_lt()))
}

impl Schedule<'_> {
    /// Plays a round of ties side by side.
    pub(super) fn play_ties(&mut self, pairs: &[[Side; 2]], needs_winner: bool) -> Vec<Tie> {
        let (best_of, (run, seed)) = (self.spec.config.legs(), self.next_round());
        let mut ties: Vec<Tie> = pairs.iter().map(|&sides| self.begin_tie(sides)).collect();
        let spec = self.spec;
        let mut wave_begun = true;
        loop {
            for tie in &mut ties {
                tie.verdict = self.verdict(tie, needs_winner);
            }
            if !self.is_settled() || !std::mem::take(&mut wave_begun) {
                break;
            }
            for tie in ties.iter_mut().filter(|tie| !tie.is_decided()) {
                let [Side::Entrant(first), Side::Entrant(second)] = tie.sides else { continue };
                for _ in 0..tie.certain_legs(best_of) {
                    let leg = self.play_leg([first, second], tie, seed, run);
                    tie.begun += 1;
                    tie.record(spec, &leg);
                    wave_begun = true;
                }
            }
        }
        let open = ties.iter().filter(|tie| !tie.is_decided());
        let legs: usize = open.map(|tie| (best_of - tie.begun) as usize).sum();
        self.draw.later += legs * matches_in_a_leg(self.spec);
        ties
    }

    /// Whoever has had the first seat less often starts in it.
    fn begin_tie(&mut self, sides: [Side; 2]) -> Tie {
        let mut swapped = 0;
        if let [Side::Entrant(first), Side::Entrant(second)] = sides {
            let progress = &mut self.draw.progress;
            swapped = usize::from(progress[second].first_seats < progress[first].first_seats);
            progress[[first, second][swapped]].first_seats += 1;
            progress[[second, first][swapped]].first_seats -= 1;
        }
        let (totals, wins, faults, last_fault, begun, finished, matches, verdict) =
            Default::default();
        Tie { sides, totals, wins, faults, last_fault, begun, finished, matches, swapped, verdict }
    }

    fn play_leg(
        &mut self,
        pair: [usize; 2],
        tie: &Tie,
        seed: u64,
        run: Option<u32>,
    ) -> Vec<Played<'_>> {
        let leg = u64::from(tie.begun);
        if self.info.roles.len() == 1 {
            let seats = rotated(&pair, tie.swapped + leg as usize);
            return vec![self.play(seats, seed + leg / 2, run)];
        }
        let mut played = Vec::new();
        for opponent in self.panel.clone() {
            let both = pair.map(|it| self.play(self.by_role([it, opponent]), seed + leg, run));
            // If the opponent is disqualified between the two, neither match is compared.
            let is_void = both.iter().any(|it| matches!(it, Played::Void));
            played.extend(if is_void { [Played::Void; 2] } else { both });
        }
        played
    }

    fn verdict(&self, tie: &Tie, needs_winner: bool) -> Option<(Option<usize>, &'static str)> {
        let [first, second] = match tie.sides {
            [_, Side::Bye] => return Some((Some(0), "")),
            [Side::Bye, _] => return Some((Some(1), "")),
            [first, second] => [first.entrant()?, second.entrant()?],
        };
        let higher_seed = better(self.seed_of[second].cmp(&self.seed_of[first]));
        match [first, second].map(|entrant| self.is_out(entrant)) {
            [false, false] => {}
            [true, true] => {
                return Some((higher_seed.filter(|_| needs_winner), "both disqualified"));
            }
            [first_is_out, _] => return Some((Some(first_is_out.into()), "by disqualification")),
        }
        if tie.finished < tie.begun || tie.certain_legs(self.spec.config.legs()) > 0 {
            return None;
        }
        let rules = [
            (better(tie.wins[0].cmp(&tie.wins[1])), ""),
            (better(tie.faults[1].cmp(&tie.faults[0])), "on fewer faults"),
            (better(compare(tie.totals[0], tie.totals[1])), "on total score"),
            (higher_seed, "on seeding"),
        ];
        let mut rules = rules.into_iter().take(if needs_winner { usize::MAX } else { 1 });
        Some(rules.find(|(winner, _)| winner.is_some()).unwrap_or((None, "drawn")))
    }
}
