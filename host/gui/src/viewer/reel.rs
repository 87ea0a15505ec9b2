//! Random access to the turns of a replay, which may still be growing.

use std::time::{Duration, Instant};

use agon_games::{Event, Events, Game};
use agon_referee::{Cursor, Invalid, Replay, Rules};

/// Reading ahead takes at most this much of a frame.
const READ_AHEAD_TIME: Duration = Duration::from_millis(8);
/// Past this many keyframes, every second one is dropped, so memory stays bounded.
const MOST_KEYFRAMES: usize = 1024;
const MOST_MARKS: usize = 20_000;

/// A moment that the game marked.
pub struct Mark {
    pub turn: u32,
    pub seat: Option<usize>,
    pub label: &'static str,
}

pub struct Reel {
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
}

impl Reel {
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

    pub fn seek(&mut self, turn: u32) {
        let turn = turn.min(self.len());
        if turn != self.now.turn() {
            let previous = turn.saturating_sub(1);
            let keyframe = &self.keyframes[(previous / self.stride) as usize];
            let nearer = (keyframe.turn()..=previous).contains(&self.now.turn());
            self.before = if nearer { self.now.clone() } else { keyframe.clone() };
            play_to(&mut self.before, &self.replay, previous);
            self.now = self.before.clone();
            play_to(&mut self.now, &self.replay, turn);
        }
        if turn == self.len() && self.caught_up && self.damage.is_none() {
            // There is no turn left, so this applies only the faults that came after the last.
            self.now.advance(&self.replay, &mut Events::default()).ok();
        }
    }

    /// The states before and after the turn that was sought.
    pub fn states(&self) -> [&dyn Game; 2] {
        [self.before.game(), self.now.game()]
    }
}

fn play_to(cursor: &mut Cursor, replay: &Replay, turn: u32) {
    while cursor.turn() < turn && cursor.advance(replay, &mut Events::default()) == Ok(true) {}
}
