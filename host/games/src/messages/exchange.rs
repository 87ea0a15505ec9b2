//! The calls to one seat in one turn.

use agon_base::{Error, Result};
use agon_games::Move;
use agon_referee::{Cursor, Patience, Replay, Rules, recall_after};

use super::roles::RoleMessages;
use super::tree::Message;

/// One call to a seat.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub turn: u32,
    pub observation: Message,
    pub answer: Answer,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Action(Message),
    /// The observation was a notice.
    NotAsked,
    Late,
    Failed,
    /// Its bytes are not one of the game's actions.
    Invalid,
}

impl Answer {
    /// The action, or else why there is none.
    pub fn action(&self) -> Result<&Message, &'static str> {
        match self {
            Self::Action(action) => Ok(action),
            Self::NotAsked => Err("This was a notice, which needs no answer."),
            Self::Late => Err("Its answer came too late, and was dropped."),
            Self::Failed => Err("It failed instead of answering."),
            Self::Invalid => Err("Its answer was not one of the game's actions."),
        }
    }
}

/// The calls of the last turn, after `start` and up to `turn`, in which a seat was called.
pub fn last_exchanges(
    rules: &Rules,
    replay: &Replay,
    start: Cursor,
    seat: usize,
    turn: u32,
    patience: &Patience,
) -> Result<Vec<Exchange>> {
    let unreadable =
        || Error::Invalid(format!("the messages of {} cannot be read", rules.info.name));
    let messages = RoleMessages::of_seat(rules, &replay.spec, seat).ok_or_else(unreadable)?;
    // A fault that ends the match does so in a turn that is never played.
    let is_at_end = replay.outcome.is_final() && turn >= replay.outcome.turns;
    let last_turn = if is_at_end { replay.outcome.turns + 1 } else { turn };

    let mut calls: Vec<(u32, _, _)> = Vec::new();
    recall_after(start, rules, replay, last_turn, patience, &mut |call| {
        if call.seat == seat {
            let action = match call.answer {
                Some(Move::Answer(bytes)) => Ok(bytes.to_vec()),
                Some(Move::Late) => Err(Answer::Late),
                Some(Move::Absent) => Err(Answer::Failed),
                None => Err(Answer::NotAsked),
            };
            calls.retain(|(earlier, ..)| *earlier >= call.turn.min(turn));
            calls.push((call.turn, call.observation.to_vec(), action));
        }
    })?;
    let exchanges = calls.into_iter().map(|(turn, observation, action)| {
        let observation = (messages.observation)(&observation).ok_or_else(unreadable)?;
        let answer = match action {
            Ok(bytes) => (messages.action)(&bytes).map_or(Answer::Invalid, Answer::Action),
            Err(no_action) => no_action,
        };
        Ok(Exchange { turn, observation, answer })
    });
    exchanges.collect()
}
