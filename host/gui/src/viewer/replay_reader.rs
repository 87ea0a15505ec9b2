//! Random access to the turns of a replay, which may still be growing.

use std::time::{Duration, Instant};

use agon_games::{Event, Events, Game};
use agon_referee::{Cursor, Invalid, Replay, Rules};

/// Reading ahead takes at most this much of a frame.
const READ_AHEAD_TIME: Duration = Duration::from_millis(8);
/// Seeking takes at most this much. Where every turn is slow, it goes on in the next frame.
const SEEK_TIME: Duration = Duration::from_millis(50);
/// Past this many keyframes, every second one is dropped, so memory stays bounded.
const MOST_KEYFRAMES: usize = 256;
const MOST_MARKS: usize = 20_000;

/// A moment that the game marked.
pub struct Mark {
    pub turn: u32,
    pub seat: Option<usize>,
    pub label: &'static str,
}

pub struct ReplayReader {
    pub replay: Replay,
    pub marks: Vec<Mark>,
    /// Why the replay cannot be read past the frontier.
    pub damage: Option<Invalid>,
    /// The furthest turn that has been read.
    frontier: Cursor,
    caught_up: bool,
    /// Entry `n` is turn `n * stride`.
    keyframes: Vec<Cursor>,
    stride: u32,
    before: Cursor,
    now: Cursor,
    /// For looking back from the turn on show.
    aside: Cursor,
}

impl ReplayReader {
    pub fn new(rules: &Rules, replay: Replay) -> Result<Self, Invalid> {
        let start = Cursor::start(rules, &replay)?;
        Ok(Self {
            replay,
            marks: Vec::new(),
            damage: None,
            frontier: start.clone(),
            caught_up: false,
            keyframes: vec![start.clone()],
            stride: 16,
            before: start.clone(),
            aside: start.clone(),
            now: start,
        })
    }

    /// The last turn that can be shown yet.
    pub fn len(&self) -> u32 {
        self.frontier.turn()
    }

    /// Whether every turn that the replay has so far can be shown.
    pub fn is_caught_up(&self) -> bool {
        self.caught_up
    }

    /// Reads on for a moment, and shows `on_turn` each new state once, in order.
    pub fn read_ahead(&mut self, mut on_turn: impl FnMut(&dyn Game)) {
        let (started, mut events) = (Instant::now(), Events::default());
        self.caught_up = self.damage.is_some();
        while !self.caught_up && started.elapsed() < READ_AHEAD_TIME {
            match self.frontier.advance(&self.replay, &mut events) {
                Ok(true) => {
                    on_turn(self.frontier.game());
                    self.index_turn(&mut events);
                }
                end => (self.caught_up, self.damage) = (true, end.err()),
            }
        }
    }

    fn index_turn(&mut self, events: &mut Events) {
        let turn = self.frontier.turn();
        for event in events.drain() {
            if let Event::Mark { seat, label } = event
                && self.marks.len() < MOST_MARKS
            {
                self.marks.push(Mark { turn, seat, label });
            }
        }
        if turn.is_multiple_of(self.stride) {
            self.keyframes.push(self.frontier.clone());
        }
        if self.keyframes.len() > MOST_KEYFRAMES {
            self.stride *= 2;
            self.keyframes.retain(|keyframe| keyframe.turn().is_multiple_of(self.stride));
        }
    }

    /// The turn on show.
    pub fn turn(&self) -> u32 {
        self.now.turn()
    }

    /// Moves to `turn`, or as near as a frame's time allows. Returns whether it got there.
    pub fn seek(&mut self, turn: u32) -> bool {
        self.seek_until(turn, Instant::now() + SEEK_TIME)
    }

    fn seek_until(&mut self, turn: u32, deadline: Instant) -> bool {
        let turn = turn.min(self.len());
        if turn != self.now.turn() {
            let previous = turn.saturating_sub(1);
            let keyframe = &self.keyframes[(previous / self.stride) as usize];
            let nearer = (keyframe.turn()..=previous).contains(&self.now.turn());
            self.before = if nearer { self.now.clone() } else { keyframe.clone() };
            while self.before.turn() < previous
                && Instant::now() < deadline
                && play_one(&mut self.before, &self.replay)
            {}
            self.now = self.before.clone();
            if turn > 0 {
                play_one(&mut self.now, &self.replay);
            }
        }
        if self.now.turn() == self.len() && self.caught_up && self.damage.is_none() {
            // There is no turn left, so this applies only the faults that came after the last.
            play_one(&mut self.now, &self.replay);
        }
        self.now.turn() == turn
    }

    /// The match after `turn`, which must have been read. `None` asks for another frame's time.
    pub fn cursor_at(&mut self, turn: u32) -> Option<Cursor> {
        if self.before.turn() == turn {
            return Some(self.before.clone());
        }
        let keyframe = &self.keyframes[(turn / self.stride) as usize];
        if !(keyframe.turn()..=turn).contains(&self.aside.turn()) {
            self.aside = keyframe.clone();
        }
        let deadline = Instant::now() + READ_AHEAD_TIME;
        while self.aside.turn() < turn
            && play_one(&mut self.aside, &self.replay)
            && Instant::now() < deadline
        {}
        (self.aside.turn() == turn).then(|| self.aside.clone())
    }

    /// The states before and after the turn on show.
    pub fn states(&self) -> [&dyn Game; 2] {
        [self.before.game(), self.now.game()]
    }
}

fn play_one(cursor: &mut Cursor, replay: &Replay) -> bool {
    cursor.advance(replay, &mut Events::default()) == Ok(true)
}

#[cfg(test)]
mod tests {
    use agon_games::{Seed, Values};
    use agon_referee::{MatchSpec, SeatSpec, Tape};

    use super::*;

    const ROUNDS: u32 = 20_000;

    /// One long game in which neither seat answers, read to its end.
    fn long_reel() -> ReplayReader {
        let mut settings = Values::default();
        for (key, value) in [("games", 1), ("rounds", ROUNDS), ("spread", 0)] {
            settings.set(key, value);
        }
        let seats = vec![SeatSpec { label: String::new(), agent: None }; 2];
        let game = "dilemma".to_owned();
        let spec = MatchSpec {
            game,
            rules_version: 1,
            seed: Seed(1),
            settings,
            seats,
            teams: Vec::new(),
            package: None,
        };
        let tape = Tape::from_bytes(vec![0; 2 * ROUNDS as usize]);
        let replay = Replay { tape, ..Replay::new(spec) };
        let mut reader =
            ReplayReader::new(&agon_builtin::catalog().latest("dilemma").unwrap(), replay).unwrap();
        while !reader.is_caught_up() {
            reader.read_ahead(|_| {});
        }
        reader
    }

    #[test]
    fn a_long_replay_keeps_few_keyframes() {
        let reader = long_reel();
        assert_eq!(reader.len(), ROUNDS);
        assert!(reader.keyframes.len() <= MOST_KEYFRAMES);
    }

    #[test]
    fn a_seek_that_runs_out_of_time_arrives_in_a_later_frame() {
        let mut reader = long_reel();
        for turn in [12_345, 77, 0, ROUNDS] {
            let frames = (1..).find(|_| reader.seek_until(turn, Instant::now())).unwrap();
            assert_eq!((reader.turn(), frames > 1), (turn, turn > 0));
            assert!(turn == 0 || reader.states()[1].narrate().contains(&format!("round {turn}:")));
        }
    }
}
