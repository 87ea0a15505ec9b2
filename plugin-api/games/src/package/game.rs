//! A match of a packaged game, as the referee and the viewer follow it.
//!
//! The package knows nothing of faults. Random moves are made for a seat that has failed, and it is
//! given the worst score at the end.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{
    ANY_GAME, Description, MOST_SEATS, Moment, Mover, PROTOCOL, Position, Prompt, ROLE, State,
    StateId, interned,
};
use crate::card::{Figure, SeatFigures};
use crate::{Events, Game, GameInfo, Move, Random, Table, wire};

const LARGEST_SCORE: f64 = 1e12;
const MOST_PARTS: usize = 32;
const LONGEST_PART_NAME: usize = 40;

#[derive(Clone)]
pub struct PackagedGame {
    has_secrets: bool,
    is_solitaire: bool,
    seats: Vec<SeatState>,
    /// For the moves of seats that have failed.
    dice: Random,
    turns_played: u32,
    moment: Arc<Moment>,
    /// Whether `moment` is from before the last step, or there has been none.
    is_behind: bool,
    /// The last turn's moves at each table.
    chosen: Vec<Vec<u32>>,
}

#[derive(Clone, Default)]
struct SeatState {
    has_failed: bool,
    unseen_turns: Vec<Vec<u32>>,
}

impl PackagedGame {
    /// It must be [fed](Self::feed) before the first turn, and after each.
    pub fn new(description: &Description, seats: usize, dice: Random) -> Self {
        Self {
            has_secrets: description.has_secrets,
            is_solitaire: description.is_solitaire(),
            seats: vec![SeatState::default(); seats],
            dice,
            turns_played: 0,
            moment: Arc::default(),
            is_behind: true,
            chosen: Vec::new(),
        }
    }

    pub fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    pub fn is_solitaire(&self) -> bool {
        self.is_solitaire
    }

    pub fn turns_played(&self) -> u32 {
        self.turns_played
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn chosen(&self) -> &[Vec<u32>] {
        &self.chosen
    }

    pub fn has_failed(&self, seat: usize) -> bool {
        self.seats[seat].has_failed
    }

    /// How many tables there are, and how many seats each has.
    pub fn layout(&self) -> (usize, usize) {
        if self.is_solitaire { (self.seats.len(), 1) } else { (1, self.seats.len()) }
    }

    /// A seat's table, and its place there.
    pub fn place_of(&self, seat: usize) -> (usize, usize) {
        if self.is_solitaire { (seat, 0) } else { (0, seat) }
    }

    /// Takes in what came of the last turn. The error says how that breaks the interface.
    pub fn feed(&mut self, moment: Moment) -> Result<(), String> {
        let (tables, seats) = self.layout();
        if moment.tables.len() != tables {
            return Err(format!("it has {} tables, not {tables}", moment.tables.len()));
        }
        moment.tables.iter().try_for_each(|position| position.check(seats))?;
        (self.moment, self.is_behind) = (Arc::new(moment), false);
        Ok(())
    }

    fn position_of(&self, seat: usize) -> Option<(&Position, usize)> {
        let (table, place) = self.place_of(seat);
        Some((self.moment.tables.get(table)?, place))
    }

    /// The seat's legal moves, and its place among the movers.
    fn mover(&self, seat: usize) -> Option<(&Mover, usize)> {
        let (position, place) = self.position_of(seat).filter(|_| !self.is_behind)?;
        let index = position.movers.iter().position(|mover| mover.seat as usize == place)?;
        Some((&position.movers[index], index))
    }

    fn score_by_the_rules(&self, seat: usize) -> f64 {
        self.position_of(seat).map_or(0.0, |(position, place)| position.scores[place])
    }

    /// Every seat's score, with the best ones going to the seats that have not failed.
    fn scores_after_forfeits(&self) -> Vec<f64> {
        let seats = 0..self.seats.len();
        let by_rules: Vec<f64> = seats.clone().map(|seat| self.score_by_the_rules(seat)).collect();
        let mut best_first: Vec<usize> = seats.collect();
        best_first.sort_by(|&one, &other| by_rules[other].total_cmp(&by_rules[one]));
        let worst = best_first.last().map_or(0.0, |&seat| by_rules[seat]);
        let mut scores = vec![worst; by_rules.len()];
        let sound = best_first.iter().filter(|&&seat| !self.seats[seat].has_failed);
        for (&seat, &displaced) in sound.zip(&best_first) {
            // At a solitaire nobody has taken anything from anybody.
            scores[seat] = by_rules[if self.is_solitaire { seat } else { displaced }];
        }
        scores
    }
}

impl Position {
    /// The error is for the game's author.
    pub fn check(&self, seats: usize) -> Result<(), String> {
        if self.scores.len() != seats || !(self.parts.is_empty() || self.parts.len() == seats) {
            return Err(format!("it gave {} scores for {seats} seats", self.scores.len()));
        }
        let parts = self.parts.iter().flatten().map(|(_, value)| value);
        let is_allowed = |score: &&f64| score.abs() <= LARGEST_SCORE;
        if let Some(score) = self.scores.iter().chain(parts).find(|score| !is_allowed(score)) {
            return Err(format!("`score` gave {score}; it must be a number within ±1e12"));
        }
        if self.parts.iter().any(|parts| parts.len() > MOST_PARTS) {
            return Err(format!("a score has more than {MOST_PARTS} parts"));
        }
        if !self.movers.is_sorted_by(|one, next| one.seat < next.seat) {
            return Err("`to_move` names a seat twice".to_owned());
        }
        for Mover { seat, count, .. } in &self.movers {
            if *seat as usize >= seats {
                let last = seats - 1;
                return Err(format!("`to_move` names seat {seat}, and the seats are 0 to {last}"));
            }
            if *count == 0 {
                return Err(format!(
                    "`to_move` names seat {seat}, and `moves` gives it none. Give it a move such as \
                     \"pass\", or end the game by naming no seat"
                ));
            }
        }
        Ok(())
    }
}

fn part_key(name: &str) -> &'static str {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    interned(&name.to_lowercase().chars().take(LONGEST_PART_NAME).map(plain).collect::<String>())
}

impl Game for PackagedGame {
    /// What all packaged games have in common.
    fn info() -> GameInfo {
        GameInfo {
            name: ANY_GAME,
            title: "Any game",
            turn_name: "turn",
            rules_version: 1,
            protocol: PROTOCOL,
            seats: 1..=MOST_SEATS,
            roles: &[ROLE],
            settings: Vec::new(),
            decision_seconds: 1.0,
            match_seconds: 300.0,
            late_limit: 1,
            longest_action: 5,
            house_agents: |_| Vec::new(),
            data_agent: None,
        }
    }

    fn start(_: &Table, _: Random) -> Result<Self, String> {
        Err("this game's rules are in a file of its own, which only Agon can run".to_owned())
    }

    fn is_over(&self) -> bool {
        !self.is_behind && self.moment.tables.iter().all(|position| position.movers.is_empty())
    }

    fn must_act(&self, seat: usize) -> bool {
        !self.seats[seat].has_failed && self.mover(seat).is_some()
    }

    fn observe(&self, seat: usize, out: &mut Vec<u8>) {
        let Some(((position, place), (own, index))) = self.position_of(seat).zip(self.mover(seat))
        else {
            return;
        };
        let turn = self.turns_played + 1;
        let state = State {
            id: StateId { asked_in: turn, number: 0 },
            seat: place as u32,
            seats: position.scores.len() as u32,
            turn,
            movers: if self.has_secrets { vec![own.clone()] } else { position.movers.clone() },
            view: position.views.get(index).cloned().unwrap_or_default(),
            scores: if self.has_secrets { Vec::new() } else { position.scores.clone() },
            can_look_ahead: !self.has_secrets,
        };
        wire::write(&Prompt { since: self.seats[seat].unseen_turns.clone(), state }, out);
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.chosen = vec![Vec::new(); self.layout().0];
        for (seat, answer) in moves.iter().enumerate() {
            let Some(count) = self.mover(seat).map(|(mover, _)| mover.count) else { continue };
            let legal = answer.action::<u32>().filter(|&index| index < count);
            if legal.is_none() && *answer != Move::Absent {
                events.warn(seat, "gave no legal move, so a random one was made for it");
            }
            let table = self.place_of(seat).0;
            let index = legal.unwrap_or_else(|| self.dice.below(count as usize) as u32);
            self.chosen[table].push(index);
            self.seats[seat].unseen_turns.clear();
        }
        for seat in 0..self.seats.len() {
            let played = &self.chosen[self.place_of(seat).0];
            if !self.has_secrets && !self.seats[seat].has_failed && !played.is_empty() {
                self.seats[seat].unseen_turns.push(played.clone());
            }
        }
        self.turns_played += 1;
        self.is_behind = true;
    }

    fn retire(&mut self, seat: usize) {
        self.seats[seat].has_failed = true;
    }

    fn score(&self, seat: usize) -> f64 {
        if self.is_over() && self.seats.iter().any(|seat| seat.has_failed) {
            self.scores_after_forfeits()[seat]
        } else {
            self.score_by_the_rules(seat)
        }
    }

    fn figures(&self, seat: usize) -> SeatFigures {
        let parts_of = |seat: usize| {
            let own = self.position_of(seat).and_then(|(at, place)| at.parts.get(place));
            own.into_iter().flatten().map(|(name, value)| (part_key(name), *value))
        };
        let (mut parts, mut seen) = (Vec::new(), BTreeSet::from(["forfeit", "other"]));
        for (key, _) in (0..self.seats.len()).flat_map(parts_of) {
            if seen.insert(key) {
                let sum = parts_of(seat).filter(|part| part.0 == key).map(|part| part.1).sum();
                parts.push(Figure::amount(key, sum, "A part of the score, as the game names it"));
            }
        }
        let by_rules = self.score_by_the_rules(seat);
        if parts.is_empty() {
            parts.push(Figure::amount("score", by_rules, "This game does not split its score"));
        } else {
            let rest = by_rules - parts.iter().filter_map(|part| part.value).sum::<f64>();
            let rest = if rest.abs() < 1e-9 { 0.0 } else { rest };
            parts.push(Figure::amount("other", rest, "What the named parts leave out").rare());
        }
        let help = "A seat that fails gets the worst score, and the others move up";
        parts.push(Figure::amount("forfeit", self.score(seat) - by_rules, help).rare());
        SeatFigures { parts, rates: Vec::new() }
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        f64::NEG_INFINITY..=f64::INFINITY
    }

    fn random_action(&self, seat: usize, random: &mut Random, out: &mut Vec<u8>) {
        let count = self.mover(seat).map_or(0, |(mover, _)| mover.count);
        wire::write(&(random.below(count as usize) as u32), out);
    }

    fn narrate(&self) -> String {
        let played = self.moment.played.iter();
        let played = played.map(|(seat, words)| format!("seat {}: {words}", u64::from(*seat) + 1));
        match self.turns_played {
            0 => "The game is about to begin".to_owned(),
            turn => format!("Turn {turn}. {}", played.collect::<Vec<_>>().join("; ")),
        }
    }
}
