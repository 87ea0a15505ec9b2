//! An index of a replay's debug output by seat, so that any turn's is found at once.

use std::time::{Duration, Instant};

use agon_referee::{Note, Replay};
use agon_workbench::trace::SeatTrace;

/// The seats share this many lines equally, since a replay from a stranger could hold far more.
const MOST_LINES: usize = 1 << 22;
/// The log scrolls back this far from the turn on show. Further, its pixels would outgrow an `f32`.
const MOST_LINES_ON_SHOW: usize = 50_000;
const MOST_LINE_BYTES: u32 = 2400;
/// Indexing takes about this much of a frame, and goes on in the next.
const INDEXING_TIME: Duration = Duration::from_millis(8);

pub struct Journal {
    seats: Vec<SeatIndex>,
    notes_indexed: usize,
}

#[derive(Default)]
struct SeatIndex {
    notes: Vec<usize>,
    lines: Vec<Line>,
    trace: SeatTrace,
}

/// Where one line of a log is.
#[derive(Clone)]
pub struct Line {
    pub turn: u32,
    note: u32,
    bytes: std::ops::Range<u32>,
}

impl Line {
    /// The start of it, if it is very long.
    pub fn text<'a>(&self, replay: &'a Replay) -> &'a str {
        let log = &replay.notes[self.note as usize].log;
        let end = self.bytes.end.min(self.bytes.start + MOST_LINE_BYTES);
        &log[self.bytes.start as usize..log.floor_char_boundary(end as usize)]
    }
}

impl Journal {
    pub fn new(seats: usize) -> Self {
        Self { seats: (0..seats).map(|_| SeatIndex::default()).collect(), notes_indexed: 0 }
    }

    /// Returns whether every note is indexed.
    pub fn catch_up(&mut self, replay: &Replay) -> bool {
        let (started, most_lines) = (Instant::now(), MOST_LINES / self.seats.len());
        for (index, note) in replay.notes.iter().enumerate().skip(self.notes_indexed) {
            let seat = &mut self.seats[usize::from(note.seat)];
            seat.notes.push(index);
            seat.trace.take_in(index, note);
            let mut start = 0;
            for line in note.log.split_inclusive('\n').take(most_lines - seat.lines.len()) {
                let end = start + line.len() as u32;
                seat.lines.push(Line { turn: note.turn, note: index as u32, bytes: start..end });
                start = end;
            }
            self.notes_indexed = index + 1;
            if started.elapsed() > INDEXING_TIME {
                break;
            }
        }
        self.notes_indexed == replay.notes.len()
    }

    pub fn trace(&self, seat: usize) -> &SeatTrace {
        &self.seats[seat].trace
    }

    /// A seat's notes from the last turn, up to `turn`, in which it was called.
    pub fn latest<'a>(&self, replay: &'a Replay, seat: usize, turn: u32) -> Vec<&'a Note> {
        let all = &self.seats[seat].notes;
        let so_far = &all[..all.partition_point(|&index| replay.notes[index].turn <= turn)];
        let same_turn = |&a: &usize, &b: &usize| replay.notes[a].turn == replay.notes[b].turn;
        let latest = so_far.chunk_by(same_turn).next_back().unwrap_or_default();
        latest.iter().map(|&index| &replay.notes[index]).collect()
    }

    /// The last lines of a seat's log up to `turn`.
    pub fn lines(&self, seat: usize, turn: u32) -> &[Line] {
        let all = &self.seats[seat].lines;
        let end = all.partition_point(|line| line.turn <= turn);
        &all[end.saturating_sub(MOST_LINES_ON_SHOW)..end]
    }
}
