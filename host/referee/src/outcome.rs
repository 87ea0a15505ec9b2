//! How a match ended for each seat.

use agon_games::Game;
use serde::{Deserialize, Serialize};

use crate::{MatchSpec, Rules, Side, Tape};

const MOST_DISTINCT_WARNINGS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub turns: u32,
    /// Empty while the match is under way, when scores and ranks are not yet set either.
    pub digest: String,
    pub seats: Vec<SeatOutcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatOutcome {
    pub score: f64,
    /// From 1. Equal scores share a rank, and a seat with a fault is always last. A member of a
    /// team has its team's rank.
    pub rank: u32,
    pub warnings: Vec<Warning>,
    pub fault: Option<Fault>,
}

/// Something wrong that a seat survived.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// When it first happened.
    pub turn: u32,
    pub message: String,
    pub count: u32,
}

impl Warning {
    /// "round 3: answered with neither play (2 times)".
    pub fn describe(&self, turn_name: &str) -> String {
        let when = if self.turn == 0 {
            "loading".to_owned()
        } else {
            format!("{turn_name} {}", self.turn)
        };
        let times = if self.count > 1 { format!(" ({} times)", self.count) } else { String::new() };
        format!("{when}: {}{times}", self.message)
    }
}

/// What ended a seat's play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// From 1, or 0 while loading.
    pub turn: u32,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Load,
    Panic,
    Crash,
    Timeout,
    Memory,
    Forbidden,
    Illegal,
}

impl std::fmt::Display for FaultKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl SeatOutcome {
    pub(crate) fn warn(&mut self, turn: u32, message: String) {
        if let Some(earlier) = self.warnings.iter_mut().find(|it| it.message == message) {
            earlier.count += 1;
        } else if self.warnings.len() < MOST_DISTINCT_WARNINGS {
            self.warnings.push(Warning { turn, message, count: 1 });
        }
    }
}

impl Outcome {
    pub fn is_final(&self) -> bool {
        !self.digest.is_empty()
    }

    /// With one entry for each side. A team has its members' scores added up, all their warnings,
    /// and the first of their faults. A forbidden call goes before others, since it may disqualify.
    pub fn by_side(self, spec: &MatchSpec) -> Self {
        if spec.teams.is_empty() {
            return self;
        }
        let seats = spec.sides().into_iter().map(|side| self.of_side(spec, &side)).collect();
        Self { seats, ..self }
    }

    pub fn of_side(&self, spec: &MatchSpec, side: &Side) -> SeatOutcome {
        let members = &self.seats[side.seats.clone()];
        let faults = members.iter().filter_map(|member| member.fault.as_ref());
        let mut all = SeatOutcome {
            score: members.iter().map(|member| member.score).sum(),
            rank: members[0].rank,
            warnings: Vec::new(),
            fault: faults
                .min_by_key(|fault| (fault.kind != FaultKind::Forbidden, fault.turn))
                .cloned(),
        };
        for (seat, member) in side.seats.clone().zip(members) {
            for mut warning in member.warnings.iter().cloned() {
                if side.is_team {
                    warning.message += &format!(" ({}, seat {})", spec.seats[seat].label, seat + 1);
                }
                all.warnings.push(warning);
            }
        }
        all.warnings.sort_by_key(|warning| warning.turn);
        all
    }

    /// Sets scores, ranks and the digest from a finished game.
    pub(crate) fn settle(&mut self, rules: &Rules, spec: &MatchSpec, tape: &Tape, game: &dyn Game) {
        let scores: Vec<f64> = (0..self.seats.len()).map(|seat| game.score(seat)).collect();
        // A side with a fault has no total.
        let total_of = |side: &Side| -> Option<f64> {
            let is_sound = self.seats[side.seats.clone()].iter().all(|seat| seat.fault.is_none());
            is_sound.then(|| scores[side.seats.clone()].iter().sum())
        };
        let totals: Vec<Option<f64>> = spec.sides().iter().map(total_of).collect();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.score = scores[index];
            seat.rank = match totals[spec.side_of(index)] {
                None => totals.len(),
                Some(total) => 1 + totals.iter().flatten().filter(|&&other| other > total).count(),
            } as u32;
        }
        let rewritten = game.answers_in_digest().map(|rewrite| tape.with_answers(rewrite));
        self.digest = digest(rules, spec, rewritten.as_ref().unwrap_or(tape), &scores);
    }
}

/// Hashes what was played. Names, plugin hashes and limits stay out, since they vary with where it
/// was played.
fn digest(rules: &Rules, spec: &MatchSpec, tape: &Tape, scores: &[f64]) -> String {
    let counts = |&(key, value): &(&str, &str)| {
        rules.info.settings.iter().any(|field| field.key == key && field.is_in_digest(value))
    };
    let settings: Vec<_> = spec.settings.iter().filter(counts).collect();
    let header = (&spec.game, spec.rules_version, spec.seed, settings, scores);
    let mut hasher = blake3::Hasher::new();
    hasher.update(&agon_games::wire::encode(&header)).update(tape.as_bytes());
    for team in &spec.teams {
        hasher.update(&agon_games::wire::encode(&(team.first_seat, team.size)));
    }
    hasher.finalize().to_hex().to_string()
}
