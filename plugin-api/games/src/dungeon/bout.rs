//! One game of a match: the players, the order of play and the ranking.

use super::odds;
use super::protocol::{Deed, Id, ROUNDS, State, Stats};
use crate::Random;

#[derive(Clone, Debug)]
pub struct Bout {
    pub(super) game: u32,
    pub(super) round: u32,
    pub(super) players: Vec<Stats>,
    /// The round in which each player fell. 0 is before the game.
    pub(super) fell: Vec<Option<u32>>,
    /// Those yet to act in this round, the next one last.
    pub(super) waiting: Vec<Id>,
    /// The turns of the last two rounds or so.
    deeds: Vec<Deed>,
    /// Everyone's health at the start of each round, a round after another.
    past_health: Vec<u8>,
}

impl Bout {
    /// Seats that have failed are out from the start.
    pub(super) fn new(game: u32, failed: &[bool], dice: &mut Random) -> Self {
        let fallen = Stats { health: 0, ..Stats::START };
        let mut bout = Self {
            game,
            round: 0,
            players: failed.iter().map(|&out| if out { fallen } else { Stats::START }).collect(),
            fell: failed.iter().map(|&out| out.then_some(0)).collect(),
            waiting: Vec::new(),
            deeds: Vec::new(),
            past_health: Vec::new(),
        };
        bout.begin_round(dice);
        bout
    }

    /// The game of the match, from 1.
    pub fn game(&self) -> u32 {
        self.game
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn players(&self) -> &[Stats] {
        &self.players
    }

    /// The round in which a player fell.
    pub fn fell_in(&self, seat: usize) -> Option<u32> {
        self.fell[seat]
    }

    /// A player's health at the start of each round so far.
    pub fn past_health(&self, seat: usize) -> impl Iterator<Item = u8> {
        self.past_health.iter().copied().skip(seat).step_by(self.players.len())
    }

    pub fn is_over(&self) -> bool {
        self.waiting.is_empty() || self.players.iter().filter(|it| it.is_alive()).count() < 2
    }

    pub fn next_to_act(&self) -> Option<usize> {
        self.waiting.last().filter(|_| !self.is_over()).map(|&id| id.into())
    }

    /// A player's place from 1, were the game to end now. Equals share a place.
    pub fn place(&self, seat: usize) -> usize {
        1 + (0..self.players.len()).filter(|&it| self.standing(it) > self.standing(seat)).count()
    }

    /// How many players this one outranks.
    pub(super) fn outranked(&self, seat: usize) -> usize {
        (0..self.players.len()).filter(|&it| self.standing(it) < self.standing(seat)).count()
    }

    /// How long a player lasted, its health, and its tie-break. Higher is better.
    pub(super) fn standing(&self, seat: usize) -> (u32, i32, i32) {
        let stats = self.players[seat];
        (self.fell[seat].unwrap_or(u32::MAX), stats.health, stats.tie_break())
    }

    pub fn seen_by(&self, seat: usize) -> State {
        State { round: self.round, me: seat as Id, players: self.players.clone() }
    }

    pub(super) fn deeds_since_turn_of(&self, seat: usize) -> &[Deed] {
        let own = self.deeds.iter().rposition(|deed| usize::from(deed.by) == seat);
        &self.deeds[own.unwrap_or(0)..]
    }

    pub(super) fn record(&mut self, deed: Deed) {
        odds::apply(&mut self.players, deed.by, deed.action, deed.outcome);
        if self.deeds.len() == 2 * self.players.len() {
            self.deeds.remove(0);
        }
        self.deeds.push(deed);
    }

    /// Takes out whoever has just lost the last of their health, and returns that seat.
    pub(super) fn remove_fallen(&mut self) -> Option<usize> {
        let seat = (0..self.players.len())
            .find(|&seat| !self.players[seat].is_alive() && self.fell[seat].is_none())?;
        self.fell[seat] = Some(self.round);
        self.waiting.retain(|&id| usize::from(id) != seat);
        Some(seat)
    }

    /// Begins the next round, if this one is done and the game goes on.
    pub(super) fn move_on(&mut self, dice: &mut Random) {
        let living = self.players.iter().filter(|it| it.is_alive()).count();
        if self.waiting.is_empty() && self.round < ROUNDS && living > 1 {
            self.begin_round(dice);
        }
    }

    fn begin_round(&mut self, dice: &mut Random) {
        self.round += 1;
        self.past_health.extend(self.players.iter().map(|stats| stats.health as u8));
        let all = 0..self.players.len() as Id;
        self.waiting = all.filter(|&id| self.players[usize::from(id)].is_alive()).collect();
        dice.shuffle(&mut self.waiting);
    }
}
