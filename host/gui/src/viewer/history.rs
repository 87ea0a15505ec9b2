//! What the viewer gathers from every turn of a match: each seat's figure, where rounds begin, and
//! when each seat was called.

use std::ops::RangeInclusive;

use agon_games::Game;
use agon_referee::Rules;
use agon_workbench::trace::Series;

use crate::scenes::{self, Plotted};

/// Boundaries that are closer than this many pixels would only fill the timeline.
const NARROWEST_ROUND: f64 = 6.0;

pub struct History {
    scene: &'static scenes::Entry,
    turns: u32,
    /// For each seat.
    pub figures: Vec<Series>,
    /// All but the first.
    rounds: Vec<Round>,
    /// For each seat, the runs of turns in which it is asked or sent a notice.
    calls: Vec<Vec<RangeInclusive<u32>>>,
    notice: Vec<u8>,
}

pub struct Round {
    pub number: u32,
    pub turns_before: u32,
}

impl History {
    pub fn new(rules: &Rules, start: &dyn Game, seats: usize) -> Self {
        let mut history = Self {
            scene: scenes::of(rules),
            turns: 0,
            figures: vec![Series::default(); seats],
            rounds: Vec::new(),
            calls: vec![Vec::new(); seats],
            notice: Vec::new(),
        };
        history.record(start);
        history
    }

    /// Sees the state after each turn once, in order.
    pub fn absorb(&mut self, game: &dyn Game) {
        let number = (self.scene.round)(game);
        if number > self.rounds.last().map_or(1, |round| round.number) {
            self.rounds.push(Round { number, turns_before: self.turns });
        }
        self.turns += 1;
        for (seat, calls) in self.calls.iter_mut().enumerate() {
            self.notice.clear();
            game.notice(seat, &mut self.notice);
            if !self.notice.is_empty() {
                add_turn(calls, self.turns);
            }
        }
        self.record(game);
    }

    fn record(&mut self, game: &dyn Game) {
        for seat in 0..self.figures.len() {
            if let Some(figure) = self.figure_in(game, seat) {
                self.figures[seat].push(self.turns, figure as f32);
            }
            if !game.is_over() && game.must_act(seat) {
                add_turn(&mut self.calls[seat], self.turns + 1);
            }
        }
    }

    pub fn plotted(&self) -> Plotted {
        self.scene.plotted
    }

    pub fn figure_in(&self, game: &dyn Game, seat: usize) -> Option<f64> {
        (self.scene.figure)(game, seat)
    }

    /// The rounds after the first, or none if they are too short to tell apart.
    pub fn rounds_apart(&self, turns_per_pixel: f64) -> &[Round] {
        let usual_turns = f64::from(self.turns) / (self.rounds.len() + 1) as f64;
        if usual_turns < NARROWEST_ROUND * turns_per_pixel { &[] } else { &self.rounds }
    }

    /// The last turn, up to `turn`, in which a seat was called.
    pub fn last_call(&self, seat: usize, turn: u32) -> Option<u32> {
        let runs = &self.calls[seat];
        let begun = &runs[..runs.partition_point(|run| *run.start() <= turn)];
        Some(turn.min(*begun.last()?.end()))
    }
}

fn add_turn(runs: &mut Vec<RangeInclusive<u32>>, turn: u32) {
    match runs.last_mut() {
        Some(run) if turn <= run.end() + 1 => *run = *run.start()..=turn,
        _ => runs.push(turn..=turn),
    }
}
