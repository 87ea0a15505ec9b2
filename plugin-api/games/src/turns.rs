//! The order of a turn, which the referee and the SDK's trials share.

use crate::game::{Events, Game, Move};

/// Whoever plays a match, and keeps its record. Turns count from 1.
pub trait Players {
    /// Why a match may stop with no result.
    type Halt;

    /// Hands over an observation. Every seat gets its own before any reply is collected.
    fn post(&mut self, seat: usize, observation: &[u8], asked: bool);

    /// Waits for the reply to the last post, and leaves its action in `action`.
    fn collect(
        &mut self,
        seat: usize,
        turn: u32,
        action: &mut Vec<u8>,
    ) -> Result<Reply, Self::Halt>;

    /// Sees the game as it was when a reply [failed](Reply::Failed), before the seat retires.
    fn note_failure(&mut self, _seat: usize, _game: &dyn Game, _asked: bool) {}

    /// Sees the moves that the rules were given, and drains the events that came of them.
    fn record(&mut self, turn: u32, moves: &[Move], events: &mut Events);
}

/// How a seat met a post.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    InTime,
    Late,
    /// The seat is out for the rest of the match.
    Failed,
}

/// A match under way.
pub struct Turns {
    game: Box<dyn Game>,
    longest_action: usize,
    played: u32,
    seats: Vec<SeatState>,
    observation: Vec<u8>,
    events: Events,
}

#[derive(Clone, Default)]
struct SeatState {
    retired: bool,
    posted: bool,
    late: bool,
    action: Vec<u8>,
}

impl SeatState {
    #[inline]
    fn last_move(&self, longest_action: usize) -> Move<'_> {
        if !self.posted || self.retired {
            Move::Absent
        } else if self.late {
            Move::Late
        } else if self.action.len() > longest_action {
            Move::Answer(&[])
        } else {
            Move::Answer(&self.action)
        }
    }
}

impl Turns {
    pub fn new(game: Box<dyn Game>, seats: usize, longest_action: usize) -> Self {
        Self {
            game,
            longest_action,
            played: 0,
            seats: vec![SeatState::default(); seats],
            observation: Vec::new(),
            events: Events::default(),
        }
    }

    #[inline]
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    /// Puts out a seat that has failed. Nothing more is posted to it.
    pub fn retire(&mut self, seat: usize) {
        self.seats[seat].retired = true;
        self.game.retire(seat);
    }

    /// Asks the seats that must act, applies their moves, and delivers the notices.
    pub fn play_next<P: Players>(&mut self, players: &mut P) -> Result<(), P::Halt> {
        let turn = self.played + 1;
        self.exchange(players, turn, true)?;
        // A retirement can end the match.
        if self.game.is_over() {
            return Ok(());
        }

        let mut moves: Vec<Move> =
            self.seats.iter().map(|seat| seat.last_move(self.longest_action)).collect();
        self.game.step(&moves, &mut self.events);
        self.played = turn;
        let abridged = std::mem::take(&mut self.events.abridged);
        for (seat, answer) in &abridged {
            moves[*seat] = Move::Answer(answer);
        }
        players.record(turn, &moves, &mut self.events);
        self.exchange(players, turn, false)
    }

    /// Posts the turn's questions, or its notices, and then collects from each seat in order.
    fn exchange<P: Players>(
        &mut self,
        players: &mut P,
        turn: u32,
        asked: bool,
    ) -> Result<(), P::Halt> {
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.posted = false;
            if seat.retired {
                continue;
            }
            self.observation.clear();
            if !asked {
                self.game.notice(index, &mut self.observation);
                seat.posted = !self.observation.is_empty();
            } else if self.game.must_act(index) {
                self.game.observe(index, &mut self.observation);
                seat.posted = true;
            }
            if seat.posted {
                players.post(index, &self.observation, asked);
            }
        }
        for index in 0..self.seats.len() {
            let seat = &mut self.seats[index];
            if !seat.posted {
                continue;
            }
            let reply = players.collect(index, turn, &mut seat.action)?;
            seat.late = reply == Reply::Late;
            if reply == Reply::Failed {
                players.note_failure(index, &*self.game, asked);
                self.retire(index);
            }
        }
        Ok(())
    }
}
