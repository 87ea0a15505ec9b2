//! Works out what a seat saw and answered at the turn on show, from the rules and the actions.

use agon_base::Result;
use agon_builtin::messages::{Exchange, last_exchanges};
use agon_referee::{Patience, Rules};

use super::history::History;
use super::replay_reader::ReplayReader;

#[derive(Default)]
pub struct Recollection {
    known: Option<(Question, Result<Vec<Exchange>>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Question {
    seat: usize,
    /// The last in which the seat was called, or 0.
    turn: u32,
    /// The end of a match may bring one more call.
    is_final: bool,
}

impl Recollection {
    pub fn exchanges(&self) -> Option<&Result<Vec<Exchange>>> {
        self.known.as_ref().map(|(_, exchanges)| exchanges)
    }

    /// Returns false if it needs another frame.
    pub fn keep_up(
        &mut self,
        rules: &Rules,
        reader: &mut ReplayReader,
        history: &History,
        seat: usize,
    ) -> bool {
        let (outcome, on_show) = (&reader.replay.outcome, reader.turn());
        let turn = match outcome.seats[seat].fault.as_ref().map(|fault| fault.turn) {
            // Its fault ended the match, in a turn that the timeline does not have.
            Some(failed_in) if failed_in > on_show && on_show == outcome.turns => on_show,
            failed_in => {
                history.last_call(seat, on_show.min(failed_in.unwrap_or(u32::MAX))).unwrap_or(0)
            }
        };
        let question = Question { seat, turn, is_final: outcome.is_final() };
        self.known.take_if(|(answered, _)| *answered != question);
        if self.known.is_none() {
            let Some(start) = reader.cursor_at(turn.saturating_sub(1)) else { return false };
            let exchanges =
                last_exchanges(rules, &reader.replay, start, seat, turn, &Patience::endless());
            self.known = Some((question, exchanges));
        }
        true
    }
}
