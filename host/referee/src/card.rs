//! The result card: what the game says of a finished match, and the CPU time that each seat took.
//!
//! It is worked out from the actions, so a replay of any age has one, and none is stored.

use std::collections::BTreeMap;
use std::time::Duration;

use agon_games::Game;
use agon_games::card::{Figure, Placing, RoundLog, RoundResult, SeatFigures};
use serde::Serialize;

use crate::playback::play_to_verified_end;
use crate::{CpuTime, Limits, Patience, Replay, Rules, Side};

#[derive(Clone, Debug)]
pub struct ResultCard {
    pub seats: Vec<SeatCard>,
    /// What the game calls one: "round", "game".
    pub round_name: &'static str,
    /// The first [`RoundLog::MOST_KEPT`] of those that ended.
    pub rounds: Vec<RoundResult>,
    pub round_count: u32,
    pub limits: Limits,
    /// In a match with teams, the card that has a column for each side.
    of_sides: Option<Box<Self>>,
}

#[derive(Clone, Debug)]
pub struct SeatCard {
    pub figures: SeatFigures,
    pub cpu: Option<CpuTime>,
}

/// One seat's card as JSON. The keys are a public interface.
#[derive(Debug, Default, Serialize)]
pub struct SeatFacts {
    pub parts: BTreeMap<&'static str, f64>,
    pub rates: BTreeMap<&'static str, Option<f64>>,
    rounds: Vec<RoundFacts>,
    pub cpu_seconds: Option<f64>,
    pub slowest_decision_seconds: Option<f64>,
}

#[derive(Debug, Serialize)]
struct RoundFacts {
    score: f64,
    place: Option<u32>,
    result: &'static str,
    last_turn: u32,
}

/// The limits on CPU time as JSON. `None` is no limit.
#[derive(Debug, Serialize)]
pub struct LimitFacts {
    match_seconds: Option<f64>,
    decision_seconds: Option<f64>,
}

impl ResultCard {
    /// Plays the actions through the rules. It fails unless they give the recorded result.
    pub fn of(rules: &Rules, replay: &Replay, patience: &Patience) -> agon_base::Result<Self> {
        let end = play_to_verified_end(rules, replay, patience)?;
        let (game, log) = (end.game(), end.game().round_log());
        let seats = (0..replay.spec.seats.len()).map(|seat| SeatCard {
            figures: game.figures(seat),
            cpu: replay.cpu.get(seat).copied().flatten(),
        });
        let mut card = Self {
            seats: seats.collect(),
            round_name: log.map_or("round", RoundLog::name),
            rounds: log.map(RoundLog::results).unwrap_or_default(),
            round_count: log.map_or(0, RoundLog::count),
            limits: Limits::of(&replay.spec.checked_settings(rules)?),
            of_sides: None,
        };
        if !replay.spec.teams.is_empty() {
            card.of_sides = Some(Box::new(card.gathered(&replay.spec.sides(), game)));
        }
        Ok(card)
    }

    /// With one column for each team or lone seat.
    pub fn by_side(&self) -> &Self {
        self.of_sides.as_deref().unwrap_or(self)
    }

    fn gathered(&self, sides: &[Side], game: &dyn Game) -> Self {
        let column = |side: &Side| {
            let members = &self.seats[side.seats.clone()];
            if !side.is_team {
                return members[0].clone();
            }
            // Limits are for each seat, so it is the member nearest to them that matters.
            let most = |time: fn(CpuTime) -> Duration| {
                members.iter().filter_map(|member| member.cpu.map(time)).max()
            };
            let cpu = most(CpuTime::total).zip(most(CpuTime::slowest_decision));
            let cpu = cpu.map(|(total, slowest)| CpuTime::new(total, slowest));
            SeatCard { figures: game.team_figures(side.seats.clone()), cpu }
        };
        let round_by_side = |round: &RoundResult| {
            let placing = |side: &Side| {
                let members = &round.seats[side.seats.clone()];
                let score = members.iter().map(|member| member.score).sum();
                // In a team that wins, some members may have fallen.
                let winner = members.iter().find(|member| member.result == Placing::WON);
                Placing { score, ..*winner.unwrap_or(&members[0]) }
            };
            RoundResult { seats: sides.iter().map(placing).collect(), ..*round }
        };
        Self {
            seats: sides.iter().map(column).collect(),
            rounds: self.rounds.iter().map(round_by_side).collect(),
            of_sides: None,
            ..*self
        }
    }

    pub fn facts_of(&self, seat: usize) -> SeatFacts {
        let SeatCard { figures, cpu } = &self.seats[seat];
        let part = |figure: &Figure| (figure.key, figure.value.unwrap_or_default());
        let rounds = self.rounds.iter().filter_map(|round| {
            let placing = round.seats.get(seat)?;
            let (score, place, result) = (placing.score, placing.place, placing.result);
            Some(RoundFacts { score, place, result, last_turn: round.last_turn })
        });
        SeatFacts {
            parts: figures.parts.iter().map(part).collect(),
            rates: figures.rates.iter().map(|figure| (figure.key, figure.value)).collect(),
            rounds: rounds.collect(),
            cpu_seconds: cpu.map(|cpu| cpu.total().as_secs_f64()),
            slowest_decision_seconds: cpu.map(|cpu| cpu.slowest_decision().as_secs_f64()),
        }
    }

    pub fn limit_facts(&self) -> LimitFacts {
        let seconds = |limit: Option<Duration>| limit.map(|limit| limit.as_secs_f64());
        LimitFacts {
            match_seconds: seconds(self.limits.budget),
            decision_seconds: seconds(self.limits.decision),
        }
    }
}
