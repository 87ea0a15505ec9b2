//! Plays a packaged game forward for one seat, in a worker of its own.
//!
//! An agent names a state by a number, and never frees one. The worker has only a few slots, so a
//! state that has lost its slot is made again from its parent.

use std::time::Duration;

use agon_games::package::{Order, Position, State, StateId, question};
use agon_games::{Random, wire};
use serde::Serialize;

use super::link::ask;
use super::{GameCode, GameLink};
use crate::{Halt, MatchSpec};

/// The real state has slot 0 to itself.
const SPARE_SLOTS: usize = 255;
const MOST_STATES: usize = 1_000_000;
const LONGEST_PLAY_OUT: u32 = 1000;
/// For a seat whose time is fuel. It is about what a small game in Python takes.
const PRICE_OF_A_QUESTION: Duration = Duration::from_micros(25);
const PRICE_OF_A_TURN: Duration = Duration::from_micros(5);

pub struct LookAhead<'a> {
    code: &'a dyn GameCode,
    spec: &'a MatchSpec,
    core: Option<usize>,
    settings: Vec<(String, String)>,
    /// It starts at the first question, since most agents ask none.
    link: Option<Box<dyn GameLink + 'a>>,
    /// The real moves that the worker has yet to play, and how many turns it has.
    unplayed: Vec<Vec<u32>>,
    turns_played: u32,
    /// The seat's own luck, which says nothing of the match's.
    dice: Random,
    real: State,
    nodes: Vec<Node>,
    /// Which state each spare slot holds. 0 is none.
    slots: Vec<usize>,
}

struct Node {
    parent: usize,
    moves: Vec<u32>,
    key: [u8; 32],
    turn: u32,
    /// How many legal moves each mover has.
    counts: Vec<u32>,
}

/// An answer, apart from the time that is left.
pub struct Told {
    encoded: Vec<u8>,
    pub price: Duration,
}

impl Told {
    fn new(answer: &impl Serialize, turns: u32) -> Self {
        let price = PRICE_OF_A_QUESTION + PRICE_OF_A_TURN * turns;
        Self { encoded: wire::encode(&Ok::<_, ()>(answer)), price }
    }

    pub fn into_reply(mut self, seconds_left: Option<f64>) -> Vec<u8> {
        wire::write(&seconds_left, &mut self.encoded);
        self.encoded
    }
}

impl<'a> LookAhead<'a> {
    pub fn new(
        code: &'a dyn GameCode,
        spec: &'a MatchSpec,
        core: Option<usize>,
        settings: Vec<(String, String)>,
        seed: [u8; 32],
    ) -> Self {
        Self {
            code,
            spec,
            core,
            settings,
            link: None,
            unplayed: Vec::new(),
            turns_played: 0,
            dice: Random::from_key(seed).split(),
            real: State::default(),
            nodes: Vec::new(),
            slots: Vec::new(),
        }
    }

    /// Forgets the states of the last turn. `since` has the moves that have led to this one.
    pub fn begin_turn(&mut self, since: Vec<Vec<u32>>, real: State) {
        self.unplayed.extend(since);
        self.real = real;
        self.nodes.clear();
    }

    /// Brings the worker to the real state. The seat does not pay for that.
    pub fn catch_up(&mut self) -> Result<(), Halt> {
        if !self.nodes.is_empty() || !self.real.can_look_ahead {
            return Ok(());
        }
        let (seed, turn) = (self.spec.seed, self.real.turn);
        if self.link.is_none() {
            let (seats, settings) = (self.real.seats, self.settings.clone());
            self.link = Some(self.code.link(self.core));
            self.position(&Order::Start { slot: 0, key: seed.for_turn(0), seats, settings })?;
        }
        let mut reached = None;
        for moves in std::mem::take(&mut self.unplayed) {
            self.turns_played += 1;
            let (key, viewer) = (seed.for_turn(self.turns_played), Some(self.real.seat));
            reached = Some(self.position(&Order::Play { from: 0, to: 0, key, moves, viewer })?);
        }
        if reached.is_some_and(|position| position.movers != self.real.movers) {
            return Err(self.does_not_repeat());
        }
        let counts = self.real.movers.iter().map(|mover| mover.count).collect();
        self.nodes.push(Node { parent: 0, moves: Vec::new(), key: [0; 32], turn, counts });
        self.slots = vec![0; SPARE_SLOTS];
        Ok(())
    }

    /// A running total of what the worker has used.
    pub fn cpu_time(&mut self) -> Duration {
        self.link.as_mut().map(|link| link.cpu_time()).unwrap_or_default()
    }

    /// The inner error is a sentence for the agent's author. It must have [caught up](Self::catch_up).
    pub fn answer(&mut self, name: &str, given: &[u8]) -> Result<Result<Told, String>, Halt> {
        if !self.real.can_look_ahead {
            return Ok(Err("this game has secrets, so its rules cannot be played forward".into()));
        }
        let (id, moves) = match (name, postcard::take_from_bytes::<StateId>(given)) {
            (question::PLAY_OUT, Ok((id, []))) => (id, None),
            (question::AFTER, Ok((id, rest))) if let Some(moves) = wire::decode(rest) => {
                (id, Some(moves))
            }
            _ => return Ok(Err("the rules cannot read the question".to_owned())),
        };
        let number = id.number as usize;
        if id.asked_in != self.real.turn || number >= self.nodes.len() {
            return Ok(Err("a state can be played forward only in the turn that made it".into()));
        }
        match moves {
            Some(moves) => self.after(number, moves),
            None => self.play_out(number).map(Ok),
        }
    }

    fn after(&mut self, parent: usize, moves: Vec<u32>) -> Result<Result<Told, String>, Halt> {
        if let Err(why) = self.check_moves(parent, &moves) {
            return Ok(Err(why));
        }
        let (number, turn, key) = (self.nodes.len(), self.nodes[parent].turn + 1, self.next_key());
        let remade = self.restore(parent)?;
        self.nodes.push(Node { parent, moves, key, turn, counts: Vec::new() });
        let Position { movers, mut views, scores, .. } = self.make(number)?;
        self.nodes[number].counts = movers.iter().map(|mover| mover.count).collect();
        let id = StateId { number: number as u32, ..self.real.id };
        let state =
            State { id, turn, movers, view: views.pop().unwrap_or_default(), scores, ..self.real };
        Ok(Ok(Told::new(&state, 1 + remade)))
    }

    fn check_moves(&self, parent: usize, moves: &[u32]) -> Result<(), String> {
        let counts = &self.nodes[parent].counts;
        let illegal = moves.iter().zip(counts).find(|(index, count)| index >= count);
        if counts.is_empty() {
            Err("the game is over in this state".to_owned())
        } else if moves.len() != counts.len() {
            Err(format!("{} seats must move in this state, not {}", counts.len(), moves.len()))
        } else if let Some((index, count)) = illegal {
            Err(format!("there is no move {index}; this state's are 0 to {}", count - 1))
        } else if self.nodes.len() == MOST_STATES {
            Err("an agent can look at a million states in a turn, and no more".to_owned())
        } else {
            Ok(())
        }
    }

    fn play_out(&mut self, number: usize) -> Result<Told, Halt> {
        let remade = self.restore(number)?;
        let (from, key) = (slot_of(number), self.next_key());
        let order = Order::PlayOut { from, key, most_turns: LONGEST_PLAY_OUT };
        let (scores, turns): (Vec<f64>, u32) = self.ask(&order)?;
        let ended = Position { scores, ..Position::default() };
        ended.check(self.real.seats as usize).map_err(|why| self.failure(why))?;
        Ok(Told::new(&ended.scores, turns.min(LONGEST_PLAY_OUT) + remade))
    }

    /// Puts a state back in its slot, and gives how many turns that took.
    fn restore(&mut self, mut number: usize) -> Result<u32, Halt> {
        let mut lost = Vec::new();
        while number != 0 && self.slots[slot_of(number) as usize - 1] != number {
            lost.push(number);
            number = self.nodes[number].parent;
        }
        for &number in lost.iter().rev() {
            let movers = self.make(number)?.movers;
            if !movers.iter().map(|mover| mover.count).eq(self.nodes[number].counts.iter().copied())
            {
                return Err(self.does_not_repeat());
            }
        }
        Ok(lost.len() as u32)
    }

    /// Its parent must be in its slot.
    fn make(&mut self, number: usize) -> Result<Position, Halt> {
        let Node { parent, moves, key, .. } = &self.nodes[number];
        let (from, to, viewer) = (slot_of(*parent), slot_of(number), Some(self.real.seat));
        let order = Order::Play { from, to, key: *key, moves: moves.clone(), viewer };
        self.slots[to as usize - 1] = number;
        self.position(&order)
    }

    fn position(&mut self, order: &Order) -> Result<Position, Halt> {
        let position: Position = self.ask(order)?;
        position.check(self.real.seats as usize).map_err(|why| self.failure(why))?;
        Ok(position)
    }

    fn ask<T: serde::de::DeserializeOwned>(&mut self, order: &Order) -> Result<T, Halt> {
        let link = self.link.as_mut().expect("it has caught up");
        ask(&mut **link, order).map_err(|halt| match halt {
            Halt::Game(cause) => self.failure(cause),
            other => other,
        })
    }

    fn next_key(&mut self) -> [u8; 32] {
        let words: [[u8; 8]; 4] = std::array::from_fn(|_| self.dice.bits().to_le_bytes());
        std::array::from_fn(|at| words[at / 8][at % 8])
    }

    fn does_not_repeat(&self) -> Halt {
        self.failure("its play does not repeat: the same moves led to another state".to_owned())
    }

    fn failure(&self, cause: String) -> Halt {
        let cause = format!("An agent was playing the rules forward.\n{cause}");
        self.spec.locate(Halt::Game(cause), self.real.turn)
    }
}

fn slot_of(number: usize) -> u32 {
    if number == 0 { 0 } else { (1 + number % SPARE_SLOTS) as u32 }
}
