//! Plays a replay's actions through the rules again, with no agents.

use agon_games::{Events, Game};

use crate::tape::Entry;
use crate::{Invalid, Patience, Replay, Rules};

/// A position in a replay. A clone is a point to come back to.
pub struct Cursor {
    pub(crate) game: Box<dyn Game>,
    pub(crate) turn: u32,
    pub(crate) offset: usize,
    longest_action: usize,
    pub(crate) retired: Vec<bool>,
}

impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self { game: self.game.clone_game(), retired: self.retired.clone(), ..*self }
    }
}

impl Cursor {
    pub fn start(rules: &Rules, replay: &Replay) -> Result<Self, Invalid> {
        let mut cursor = Self::before_transcript(rules, replay)?;
        replay.transcript.feed(&mut *cursor.game)?;
        Ok(cursor)
    }

    /// A packaged game has yet to be fed its opening.
    pub(crate) fn before_transcript(rules: &Rules, replay: &Replay) -> Result<Self, Invalid> {
        let game = replay.spec.start(rules)?;
        let retired = vec![false; replay.spec.seats.len()];
        Ok(Self { game, turn: 0, offset: 0, longest_action: rules.info.longest_action, retired })
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Plays the next turn. At the end it applies any last retirements and returns false.
    pub fn advance(&mut self, replay: &Replay, events: &mut Events) -> Result<bool, Invalid> {
        // A live match may not have begun when the cursor did.
        replay.transcript.feed(&mut *self.game)?;
        let has_played = self.step(replay, events)?;
        replay.transcript.feed(&mut *self.game)?;
        Ok(has_played)
    }

    /// Like [`advance`](Self::advance), and leaves a packaged game to be fed.
    pub(crate) fn step(&mut self, replay: &Replay, events: &mut Events) -> Result<bool, Invalid> {
        let mut moves = Vec::with_capacity(self.retired.len());
        while moves.len() < self.retired.len() {
            if moves.is_empty() && self.offset == replay.tape.as_bytes().len() {
                return Ok(false);
            }
            match replay.tape.read_within(self.longest_action, &mut self.offset) {
                Some(Entry::Move(played)) if !self.game.is_over() => moves.push(played),
                Some(Entry::Retire(seat))
                    if moves.is_empty() && self.retired.get(seat) == Some(&false) =>
                {
                    self.retired[seat] = true;
                    self.game.retire(seat);
                }
                _ => return Err(self.damaged()),
            }
        }
        if replay.outcome.is_final() && self.turn == replay.outcome.turns {
            return Err(Invalid(format!("its actions go on after its last turn, {}", self.turn)));
        }
        self.game.step(&moves, events);
        self.turn += 1;
        Ok(true)
    }

    fn damaged(&self) -> Invalid {
        Invalid(format!("its actions are damaged at turn {}", self.turn + 1))
    }
}

/// Checks that the actions lead to the recorded outcome.
pub fn verify(rules: &Rules, replay: &Replay) -> Result<(), Invalid> {
    let mut cursor = Cursor::start(rules, replay)?;
    while cursor.advance(replay, &mut Events::default())? {}
    check_end(rules, replay, &cursor)
}

/// Like [`verify`], for a stranger's replay.
pub fn verify_within(rules: &Rules, replay: &Replay, patience: &Patience) -> agon_base::Result<()> {
    play_to_verified_end(rules, replay, patience).map(drop)
}

pub(crate) fn play_to_verified_end(
    rules: &Rules,
    replay: &Replay,
    patience: &Patience,
) -> agon_base::Result<Cursor> {
    let mut cursor = Cursor::start(rules, replay)?;
    while cursor.advance(replay, &mut Events::default())? {
        patience.check(cursor.turn, replay.outcome.turns)?;
    }
    check_end(rules, replay, &cursor)?;
    Ok(cursor)
}

fn check_end(rules: &Rules, replay: &Replay, cursor: &Cursor) -> Result<(), Invalid> {
    if !cursor.game.is_over() {
        return Err(Invalid(format!("its actions stop at turn {}, before the end", cursor.turn)));
    }
    let mut outcome = replay.outcome.clone();
    outcome.turns = cursor.turn;
    outcome.settle(rules, &replay.spec, &replay.tape, cursor.game());
    if outcome.digest != replay.outcome.digest {
        let (found, recorded) = (&outcome.digest, &replay.outcome.digest);
        return Err(Invalid(format!("its actions give the digest {found}, not {recorded}")));
    }
    let faulted = outcome.seats.iter().map(|seat| seat.fault.is_some());
    if outcome != replay.outcome || !faulted.eq(cursor.retired.iter().copied()) {
        return Err(Invalid("its recorded result is not what its actions give".to_owned()));
    }
    Ok(())
}
