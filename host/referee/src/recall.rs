//! Works out from a replay what each seat was shown, and where two replays part.

use agon_games::{Events, Game, Move};

use crate::tape::Entry;
use crate::{Cursor, Invalid, Patience, Replay, Rules};

/// One observation that the referee handed to a seat.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub turn: u32,
    pub seat: usize,
    pub observation: &'a [u8],
    /// `None` for a notice. [`Move::Absent`] if the seat failed instead of answering.
    pub answer: Option<Move<'a>>,
}

/// Shows `visit` every call of the turns up to `last_turn`, in order. A seat that failed in play
/// did so in its last call.
pub fn recall(
    rules: &Rules,
    replay: &Replay,
    last_turn: u32,
    patience: &Patience,
    visit: &mut dyn FnMut(Call),
) -> agon_base::Result<()> {
    recall_after(Cursor::start(rules, replay)?, rules, replay, last_turn, patience, visit)
}

/// Like [`recall`], for the turns that `start` has not played.
pub fn recall_after(
    start: Cursor,
    rules: &Rules,
    replay: &Replay,
    last_turn: u32,
    patience: &Patience,
    visit: &mut dyn FnMut(Call),
) -> agon_base::Result<()> {
    let seats = replay.spec.seats.len();
    let Cursor { game, turn: played, offset, retired, .. } = start;
    let mut walk = Walk { replay, game, offset, retired };
    let mut shown = vec![Vec::new(); seats];
    replay.transcript.feed(&mut *walk.game)?;
    for turn in played + 1..=last_turn {
        patience.check(turn, last_turn.min(replay.outcome.turns))?;
        walk.retire_faults_before(turn);
        if walk.game.is_over() {
            break;
        }
        let asked: Vec<usize> = walk.playing().filter(|&seat| walk.game.must_act(seat)).collect();
        for &seat in &asked {
            shown[seat].clear();
            walk.game.observe(seat, &mut shown[seat]);
        }
        walk.retire_faults_before(turn.saturating_add(1));
        let over = walk.game.is_over();
        let moves = if over { Some(vec![Move::Absent; seats]) } else { walk.moves(rules) };
        let moves = moves.ok_or_else(|| Invalid(format!("its actions stop at turn {turn}")))?;
        for seat in asked {
            visit(Call { turn, seat, observation: &shown[seat], answer: Some(moves[seat]) });
        }
        if over {
            break;
        }

        walk.game.step(&moves, &mut Events::default());
        replay.transcript.feed(&mut *walk.game)?;
        for seat in walk.playing() {
            shown[seat].clear();
            walk.game.notice(seat, &mut shown[seat]);
            if !shown[seat].is_empty() {
                visit(Call { turn, seat, observation: &shown[seat], answer: None });
            }
        }
    }
    Ok(())
}

struct Walk<'a> {
    replay: &'a Replay,
    game: Box<dyn Game>,
    offset: usize,
    retired: Vec<bool>,
}

impl<'a> Walk<'a> {
    fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.retired.len()).filter(|&seat| !self.retired[seat])
    }

    /// Only the fault's turn tells one in a notice from one in the next turn's question.
    fn retire_faults_before(&mut self, turn: u32) {
        let mut next = self.offset;
        while let Some(Entry::Retire(seat)) = self.replay.tape.read(&mut next)
            && self.retired.get(seat) == Some(&false)
            && let Some(outcome) = self.replay.outcome.seats.get(seat)
            && outcome.fault.as_ref().is_some_and(|fault| fault.turn < turn)
        {
            (self.retired[seat], self.offset) = (true, next);
            self.game.retire(seat);
        }
    }

    fn moves(&mut self, rules: &Rules) -> Option<Vec<Move<'a>>> {
        let tape = &self.replay.tape;
        let read = |_| match tape.read_within(rules.info.longest_action, &mut self.offset)? {
            Entry::Move(played) => Some(played),
            Entry::Retire(_) => None,
        };
        (0..self.retired.len()).map(read).collect()
    }
}

/// The first point at which two matches went differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub turn: u32,
    /// The seat that chose differently, or did not fail alike in the two.
    pub seat: usize,
}

/// For two matches with the same settings, seed and number of seats.
pub fn first_difference(one: &Replay, other: &Replay) -> Option<Difference> {
    let (seats, mut offsets, mut moves) = (one.spec.seats.len(), [0, 0], 0);
    let fails_alike = |seat: usize| {
        let kind_in = |replay: &Replay| Some(replay.outcome.seats.get(seat)?.fault.as_ref()?.kind);
        kind_in(one) == kind_in(other)
    };
    loop {
        let turn = (moves / seats) as u32 + 1;
        match (one.tape.read(&mut offsets[0]), other.tape.read(&mut offsets[1])) {
            (None, None) => return None,
            (Some(Entry::Move(a)), Some(Entry::Move(b))) if a == b => moves += 1,
            (Some(Entry::Retire(a)), Some(Entry::Retire(b))) if a == b && fails_alike(a) => {}
            (Some(Entry::Retire(seat)), _) | (_, Some(Entry::Retire(seat))) => {
                return Some(Difference { turn, seat });
            }
            _ => return Some(Difference { turn, seat: moves % seats }),
        }
    }
}

impl Difference {
    /// What the seat chose in one of the two matches, if its game puts actions into words.
    pub fn choice_in(self, rules: &Rules, replay: &Replay) -> Option<String> {
        if let Some(moment) = replay.transcript.moment(self.turn) {
            let mut played = moment.played.into_iter();
            let (_, words) = played.find(|(seat, _)| *seat as usize == self.seat)?;
            return Some(agon_base::text::one_line(&words, 600));
        }
        let mut offset = 0;
        let mut moves =
            std::iter::from_fn(|| replay.tape.read_within(rules.info.longest_action, &mut offset))
                .filter_map(|it| match it {
                    Entry::Move(played) => Some(played),
                    Entry::Retire(_) => None,
                });
        let played = moves.nth((self.turn as usize - 1) * replay.spec.seats.len() + self.seat)?;
        let words = replay.spec.start(rules).ok()?.describe_action(self.seat, played)?;
        Some(agon_base::text::one_line(&words, 600))
    }
}
