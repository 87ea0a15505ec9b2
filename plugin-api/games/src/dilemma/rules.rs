//! The dilemma's rules: several games of hidden length between one pair.

use std::ops::RangeInclusive;

use super::card::Tally;
use super::protocol::{Observation, Play, Player, Round, Settings};
use crate::card::{Placing, RoundLog, SeatFigures};
use crate::{Events, Field, Game, GameInfo, Kind, Move, Random, Role, Table, wire};

const MOST_ROUNDS_IN_A_MATCH: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Dilemma {
    settings: Settings,
    dice: Random,
    /// The game and round that are played next, from 1.
    game: u32,
    round: u32,
    /// The hidden length of this game.
    length: u32,
    last: Option<PlayedRound>,
    totals: [f64; 2],
    rounds_played: u32,
    failed: [bool; 2],
    /// What each seat has gained in this game.
    game_totals: [f64; 2],
    tallies: [Tally; 2],
    log: RoundLog,
}

/// A round as a spectator sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayedRound {
    pub game: u32,
    pub round: u32,
    /// After noise.
    pub plays: [Play; 2],
    pub flipped: [bool; 2],
    pub gains: [f64; 2],
    pub ends_game: bool,
}

impl Dilemma {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn last_round(&self) -> Option<&PlayedRound> {
        self.last.as_ref()
    }

    pub fn totals(&self) -> [f64; 2] {
        self.totals
    }

    pub fn has_failed(&self, seat: usize) -> bool {
        self.failed[seat]
    }

    fn draw_length(&mut self) {
        let Settings { rounds, spread, .. } = self.settings;
        self.length = rounds - spread + self.dice.below(2 * spread as usize + 1) as u32;
    }

    fn chosen_play(&self, seat: usize, answer: Move, events: &mut Events) -> Play {
        answer.action().unwrap_or_else(|| {
            if !self.failed[seat] {
                events.warn(seat, "answered with neither play, which counts as give");
            }
            Play::Give
        })
    }
}

impl PlayedRound {
    fn seen_by(&self, seat: usize) -> Round {
        Round { mine: self.plays[seat], theirs: self.plays[1 - seat] }
    }
}

impl Game for Dilemma {
    fn info() -> GameInfo {
        let payoffs = Kind::Numbers(4, -1000.0..=1000.0);
        GameInfo {
            name: "dilemma",
            title: "Prisoner's dilemma",
            turn_name: "round",
            rules_version: 1,
            protocol: 1,
            seats: 2..=2,
            roles: &[Player::NAME],
            settings: vec![
                Field::integer("games", 5, 1..=100_000, "Games in a match"),
                Field::integer("rounds", 15, 1..=1_000_000, "Average rounds in a game"),
                Field::integer(
                    "spread",
                    3,
                    0..=999_999,
                    "A game is up to this much longer or shorter",
                ),
                Field::number("noise", 0.0, 0.0..=1.0, "Chance that a play is flipped"),
                Field::number(
                    "end-chance",
                    0.0,
                    0.0..=1.0,
                    "Chance after each round that the game ends early",
                ),
                Field::new(
                    "payoffs",
                    "2,0,3,1",
                    payoffs,
                    "R,S,T,P: for both giving, giving alone, taking alone, both taking",
                ),
            ],
            decision_seconds: 5.0,
            match_seconds: 30.0,
            late_limit: 1,
            longest_action: 1,
            house_agents: |_| Vec::new(),
            data_agent: None,
        }
    }

    fn start(table: &Table, dice: Random) -> Result<Self, String> {
        let settings = Player::settings(table.settings);
        let Settings { games, rounds, spread, .. } = settings;
        if spread >= rounds {
            return Err(format!("`spread` ({spread}) must be less than `rounds` ({rounds})"));
        }
        let longest = u64::from(games) * u64::from(rounds + spread);
        if longest > MOST_ROUNDS_IN_A_MATCH {
            return Err(format!(
                "`games`, `rounds` and `spread` allow {longest} rounds in a match, \
                 and the limit is {MOST_ROUNDS_IN_A_MATCH}"
            ));
        }
        let mut state = Self {
            settings,
            dice,
            game: 1,
            round: 1,
            length: 0,
            last: None,
            totals: [0.0; 2],
            rounds_played: 0,
            failed: [false; 2],
            game_totals: [0.0; 2],
            tallies: [Tally::default(); 2],
            log: RoundLog::new("game"),
        };
        state.draw_length();
        Ok(state)
    }

    fn is_over(&self) -> bool {
        self.game > self.settings.games
    }

    fn must_act(&self, seat: usize) -> bool {
        !self.failed[seat]
    }

    fn observe(&self, seat: usize, out: &mut Vec<u8>) {
        let last = self.last.filter(|last| !last.ends_game).map(|last| last.seen_by(seat));
        wire::write(&Observation { game: self.game, round: self.round, last }, out);
    }

    fn notice(&self, seat: usize, out: &mut Vec<u8>) {
        if let Some(played) = self.last.filter(|last| last.ends_game) {
            let last = Some(played.seen_by(seat));
            wire::write(&Observation { game: played.game, round: played.round + 1, last }, out);
        }
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.log.begin_turn();
        // The dice are drawn whatever the seats do, so one seed gives every pair the same luck.
        let flipped =
            [0, 1].map(|seat| self.dice.chance(self.settings.noise) && !self.failed[seat]);
        let ends_game = self.dice.chance(self.settings.end_chance) || self.round == self.length;
        let plays = [0, 1].map(|seat| {
            let chosen = self.chosen_play(seat, moves[seat], events);
            if flipped[seat] { chosen.opposite() } else { chosen }
        });
        let gains = [0, 1].map(|seat| self.settings.payoffs.pay(plays[seat], plays[1 - seat]));

        self.totals = [0, 1].map(|seat| self.totals[seat] + gains[seat]);
        self.game_totals = [0, 1].map(|seat| self.game_totals[seat] + gains[seat]);
        let before = self.last.as_ref().filter(|last| !last.ends_game).map(|last| last.plays);
        for (seat, tally) in self.tallies.iter_mut().enumerate() {
            let theirs_before = before.map(|plays| plays[1 - seat]);
            tally.add([plays[seat], plays[1 - seat]], theirs_before, flipped[seat]);
        }
        self.rounds_played += 1;
        let (game, round) = (self.game, self.round);
        self.last = Some(PlayedRound { game, round, plays, flipped, gains, ends_game });
        if ends_game {
            events.mark(None, "end of a game");
            let means = std::mem::take(&mut self.game_totals).map(|total| total / f64::from(round));
            self.log.end_round(Placing::of_duel(means));
            (self.game, self.round) = (game + 1, 1);
            self.draw_length();
        } else {
            self.round += 1;
        }
    }

    fn retire(&mut self, seat: usize) {
        self.failed[seat] = true;
    }

    fn score(&self, seat: usize) -> f64 {
        if self.failed[seat] {
            // This is 0 unless a payoff is negative, where 0 would reward the failure.
            return *self.score_bounds().start();
        }
        self.totals[seat] / f64::from(self.rounds_played.max(1))
    }

    fn figures(&self, seat: usize) -> SeatFigures {
        let score_after_fault = self.failed[seat].then(|| self.score(seat));
        self.tallies[seat].figures(self.settings.payoffs, score_after_fault)
    }

    fn round_log(&self) -> Option<&RoundLog> {
        Some(&self.log)
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        let pay = self.settings.payoffs;
        let all = [pay.reward, pay.sucker, pay.temptation, pay.punishment];
        all.into_iter().fold(0.0, f64::min)..=all.into_iter().fold(0.0, f64::max)
    }

    fn random_action(&self, _seat: usize, random: &mut Random, out: &mut Vec<u8>) {
        wire::write(&if random.chance(0.5) { Play::Give } else { Play::Take }, out);
    }

    fn narrate(&self) -> String {
        let Some(last) = self.last else { return "The match begins.".to_owned() };
        let [first, second] = [0, 1].map(|seat| {
            let verb = if last.plays[seat] == Play::Give { "gives" } else { "takes" };
            let cause = if last.flipped[seat] { " by noise" } else { "" };
            format!("seat {} {verb}{cause} and has {}", seat + 1, self.totals[seat])
        });
        format!("Game {}, round {}: {first}; {second}.", last.game, last.round)
    }
}

#[cfg(test)]
mod tests;
