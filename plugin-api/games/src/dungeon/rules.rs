//! The dungeon's referee: one action a turn, through several games.

use std::ops::RangeInclusive;

use super::bout::Bout;
use super::card::{self, Tally};
use super::odds::{self, CHECK_SIDES, CHECK_TARGET};
use super::protocol::{Action, Deed, Id, Observation, Outcome, Player, Settings, Stats};
use crate::card::{RoundLog, SeatFigures};
use crate::{Events, Field, Game, GameInfo, Move, Random, Role, Survival, Table, wire};

#[derive(Clone, Debug)]
pub struct Dungeon {
    settings: Settings,
    dice: Random,
    /// The game under way, or the last one once the match is over.
    bout: Bout,
    /// The game that has just ended, until the next turn.
    ended: Option<Bout>,
    last: Option<PlayedTurn>,
    tallies: Vec<Tally>,
    log: RoundLog,
    finished_games: u32,
    failed: Vec<bool>,
    has_begun: bool,
}

/// A turn as a spectator sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedTurn {
    pub round: u32,
    pub seat: usize,
    /// `None` if an invalid action lost the turn.
    pub deed: Option<(Deed, Rolls)>,
    /// The seat that it put out.
    pub fallen: Option<usize>,
}

/// With their bonuses added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rolls {
    Check(i32),
    Battle { attack: i32, defence: i32 },
}

impl Dungeon {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The game that the last turn belongs to.
    pub fn shown(&self) -> &Bout {
        self.ended.as_ref().unwrap_or(&self.bout)
    }

    /// The game that the next turn belongs to.
    pub fn current(&self) -> &Bout {
        &self.bout
    }

    pub fn last_turn(&self) -> Option<&PlayedTurn> {
        self.last.as_ref()
    }

    pub fn has_failed(&self, seat: usize) -> bool {
        self.failed[seat]
    }

    /// The last turn in words, with the seats called what `name` says.
    pub fn describe(&self, name: impl Fn(usize) -> String) -> String {
        let Some(turn) = self.last else {
            let failed = self.failed.contains(&true);
            return if failed { "A seat has failed, and is out." } else { "The game begins." }
                .into();
        };
        let who = name(turn.seat);
        let Some((Deed { action, outcome, .. }, rolls)) = turn.deed else {
            return format!("{who} loses the turn.");
        };
        let (verb, target) = match action {
            Action::Rest => ("rests", None),
            Action::Train => ("trains", None),
            Action::Build => ("builds", None),
            Action::Attack(id) if usize::from(id) == turn.seat => ("attacks itself", None),
            Action::Attack(id) => ("attacks", Some(format!(" {}", name(id.into())))),
        };
        let rolls = match rolls {
            Rolls::Check(total) => format!("rolls {total}"),
            Rolls::Battle { attack, defence } => format!("rolls {attack} to {defence}"),
        };
        let result = match outcome {
            Outcome::Passed => "succeeds".to_owned(),
            Outcome::Failed => "fails".to_owned(),
            Outcome::Won(damage) => format!("deals {damage} damage"),
            Outcome::Lost(damage) => format!("takes {damage} damage"),
            Outcome::Draw => "draws".to_owned(),
        };
        let fall = turn.fallen.map(|seat| format!(" {} is out.", name(seat))).unwrap_or_default();
        format!("{who} {verb}{}, {rolls} and {result}.{fall}", target.unwrap_or_default())
    }

    fn valid_action(&self, answer: Move) -> Result<Action, String> {
        match answer.action() {
            Some(action) if odds::is_valid(&self.bout.players, action) => Ok(action),
            Some(Action::Attack(id)) if usize::from(id) < self.failed.len() => {
                Err(format!("attacked id {id}, who is out"))
            }
            Some(Action::Attack(id)) => Err(format!("attacked id {id}, who is not in the game")),
            _ => Err("answered with no action".to_owned()),
        }
    }

    /// Begins the next round or game as needed. A game with one sound seat is over as it begins.
    fn move_on(&mut self) {
        self.bout.move_on(&mut self.dice);
        while self.bout.is_over() && !self.is_over() {
            self.log.end_round(card::add_game(&mut self.tallies, &self.bout));
            self.finished_games += 1;
            self.ended.get_or_insert_with(|| self.bout.clone());
            if !self.is_over() {
                self.bout = Bout::new(self.finished_games + 1, &self.failed, &mut self.dice);
            }
        }
    }

    fn write_observation(bout: &Bout, seat: usize, out: &mut Vec<u8>) {
        let recent = bout.deeds_since_turn_of(seat).to_vec();
        wire::write(&Observation { game: bout.game, state: bout.seen_by(seat), recent }, out);
    }
}

fn roll(players: &[Stats], by: Id, action: Action, dice: &mut Random) -> (Outcome, Rolls) {
    if let Action::Attack(defender) = action {
        let [attack, defence] = odds::battle_dice(players, by, defender)
            .map(|die| dice.range(1..=die.sides) + die.bonus);
        (odds::battle_outcome(attack - defence, defender == by), Rolls::Battle { attack, defence })
    } else {
        let total = dice.range(1..=CHECK_SIDES) + players[usize::from(by)].intelligence;
        (if total >= CHECK_TARGET { Outcome::Passed } else { Outcome::Failed }, Rolls::Check(total))
    }
}

impl Game for Dungeon {
    fn info() -> GameInfo {
        GameInfo {
            name: "dungeon",
            title: "Dungeon",
            turn_name: "turn",
            rules_version: 1,
            protocol: 1,
            seats: 2..=8,
            roles: &[Player::NAME],
            settings: vec![Field::integer("games", 1, 1..=5000, "Games in a match")],
            decision_seconds: 1.0,
            match_seconds: 120.0,
            late_limit: 1,
            longest_action: 2,
            house_agents: |_| Vec::new(),
            data_agent: None,
        }
    }

    fn start(table: &Table, mut dice: Random) -> Result<Self, String> {
        let failed = vec![false; table.seats];
        Ok(Self {
            settings: Player::settings(table.settings),
            bout: Bout::new(1, &failed, &mut dice),
            dice,
            ended: None,
            last: None,
            tallies: vec![Tally::default(); table.seats],
            log: RoundLog::new("game"),
            finished_games: 0,
            failed,
            has_begun: false,
        })
    }

    fn answer(question: &str, given: &[u8]) -> crate::questions::Answer {
        super::questions::answer(question, given)
    }

    fn is_over(&self) -> bool {
        self.finished_games == self.settings.games
    }

    fn must_act(&self, seat: usize) -> bool {
        self.bout.next_to_act() == Some(seat)
    }

    fn observe(&self, seat: usize, out: &mut Vec<u8>) {
        Self::write_observation(&self.bout, seat, out);
    }

    fn notice(&self, seat: usize, out: &mut Vec<u8>) {
        if let Some(bout) = &self.ended {
            Self::write_observation(bout, seat, out);
        }
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.ended = None;
        self.has_begun = true;
        self.log.begin_turn();
        let Some(seat) = self.bout.next_to_act().filter(|&seat| moves[seat] != Move::Absent) else {
            // The seat that was asked has failed, and the next one has not been asked yet.
            self.last = None;
            return;
        };
        self.bout.waiting.pop();
        let deed = match self.valid_action(moves[seat]) {
            Ok(action) => {
                let by = seat as Id;
                let (outcome, rolls) = roll(&self.bout.players, by, action, &mut self.dice);
                let deed = Deed { by, action, outcome };
                self.bout.record(deed);
                card::add_deed(&mut self.tallies, deed);
                Some((deed, rolls))
            }
            Err(what) => {
                events.warn(seat, format!("{what}, and lost the turn"));
                None
            }
        };
        let fallen = self.bout.remove_fallen();
        if fallen.is_some() {
            events.mark(fallen, "out");
        }
        self.last = Some(PlayedTurn { round: self.bout.round, seat, deed, fallen });
        self.move_on();
        if self.ended.is_some() {
            events.mark(None, "end of a game");
        }
    }

    fn retire(&mut self, seat: usize) {
        self.failed[seat] = true;
        if !self.is_over() {
            self.bout.players[seat].health = 0;
            self.bout.remove_fallen();
            self.move_on();
        }
        if !self.has_begun {
            // The others' failing first must not hand the match to a seat that cannot play either.
            self.tallies[seat].forfeit();
        }
    }

    fn score(&self, seat: usize) -> f64 {
        let rivals = (self.failed.len() - 1) as f64;
        f64::from(self.tallies[seat].outranked()) / (rivals * f64::from(self.finished_games.max(1)))
    }

    fn figures(&self, seat: usize) -> SeatFigures {
        self.tallies[seat].figures(self.failed.len() - 1, self.finished_games)
    }

    fn round_log(&self) -> Option<&RoundLog> {
        Some(&self.log)
    }

    /// In the last game of the match.
    fn survival(&self, seat: usize) -> Option<Survival> {
        let stats = self.bout.players[seat].tie_break();
        Some(Survival { fell_in: self.bout.fell_in(seat), stats })
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        0.0..=1.0
    }

    fn random_action(&self, seat: usize, random: &mut Random, out: &mut Vec<u8>) {
        let actions = self.bout.seen_by(seat).actions();
        wire::write(&actions[random.below(actions.len())], out);
    }

    fn narrate(&self) -> String {
        let bout = self.shown();
        let round = self.last.map_or(bout.round, |turn| turn.round);
        let told = self.describe(|seat| format!("Seat {}", seat + 1));
        format!("Game {}, round {round}: {told}", bout.game)
    }
}

#[cfg(test)]
mod tests;
