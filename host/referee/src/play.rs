//! The referee's loop.

use agon_games::{Event, Events, Game, Move};

use crate::tape::Entry;
use crate::{Briefing, Fault, Halt, MatchSpec, Note, Replay, Report, Rules, Seat, Stop, text};

/// Watch values and drawings past either bound are dropped, with a warning. The log has a limit of
/// its own, and the rest of [`Note::MOST`] to itself.
const MOST_SHOWN_BYTES: usize = 96 << 20;
const MOST_NOTES_WITH_SHOWN: usize = 1_000_000;

/// How much of a match is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recording {
    Actions,
    /// Also logs, watch values, drawings and think times.
    Debug,
}

/// Plays a match to its end. `on_turn` sees the growing replay before the first turn and after
/// each. `seats` must match the spec's.
pub fn play(
    rules: &Rules,
    spec: MatchSpec,
    seats: Vec<Box<dyn Seat + '_>>,
    recording: Recording,
    on_turn: &mut dyn FnMut(&Replay),
) -> Result<Replay, Halt> {
    assert_eq!(seats.len(), spec.seats.len(), "one seat for each in the spec");
    let unplayable = |why: crate::Invalid| Halt::Host(why.0);
    let settings = rules.info.told_to_agents(&spec.checked_settings(rules).map_err(unplayable)?);
    let mut referee = Referee {
        rules,
        game: spec.start(rules).map_err(unplayable)?,
        places: seats.into_iter().map(Place::new).collect(),
        replay: Replay::new(spec),
        recording,
        observation: Vec::new(),
        events: Events::default(),
    };
    referee.begin(&settings)?;
    while !referee.game.is_over() {
        on_turn(&referee.replay);
        referee.play_turn()?;
    }
    let Referee { game, mut replay, .. } = referee;
    replay.outcome.settle(rules, &replay.spec, &replay.tape, &*game);
    on_turn(&replay);
    Ok(replay)
}

struct Referee<'a> {
    rules: &'a Rules,
    game: Box<dyn Game>,
    places: Vec<Place<'a>>,
    replay: Replay,
    recording: Recording,
    observation: Vec<u8>,
    events: Events,
}

struct Place<'a> {
    /// `None` once it has failed.
    seat: Option<Box<dyn Seat + 'a>>,
    posted: bool,
    report: Report,
    shown_bytes: usize,
}

impl<'a> Place<'a> {
    fn new(seat: Box<dyn Seat + 'a>) -> Self {
        Self { seat: Some(seat), posted: false, report: Report::default(), shown_bytes: 0 }
    }

    fn last_move(&self, longest_action: usize) -> Move<'_> {
        match &self.report {
            _ if !self.posted || self.seat.is_none() => Move::Absent,
            report if report.late => Move::Late,
            report if report.action.len() > longest_action => Move::Answer(&[]),
            report => Move::Answer(&report.action),
        }
    }
}

impl Referee<'_> {
    fn begin(&mut self, settings: &[(String, String)]) -> Result<(), Halt> {
        for index in 0..self.places.len() {
            let briefing = Briefing {
                seed: self.replay.spec.seed.for_seat(index),
                settings: settings.to_vec(),
                recording: self.recording == Recording::Debug,
            };
            self.call(index, 0, |seat, report| seat.begin(briefing, report))?;
        }
        Ok(())
    }

    fn play_turn(&mut self) -> Result<(), Halt> {
        let turn = self.replay.outcome.turns + 1;
        self.exchange(turn, true)?;
        if self.game.is_over() {
            return Ok(());
        }

        let longest = self.rules.info.longest_action;
        let moves: Vec<Move> = self.places.iter().map(|place| place.last_move(longest)).collect();
        for &played in &moves {
            self.replay.tape.push(Entry::Move(played));
        }
        self.game.step(&moves, &mut self.events);
        self.replay.outcome.turns = turn;
        for event in self.events.drain() {
            if let Event::Warning { seat, message } = event {
                self.replay.outcome.seats[seat].warn(turn, text::one_line(&message, 400));
            }
        }
        self.exchange(turn, false)
    }

    /// Posts the turn's questions, or its notices, and then collects from each seat in order.
    fn exchange(&mut self, turn: u32, asked: bool) -> Result<(), Halt> {
        for (index, place) in self.places.iter_mut().enumerate() {
            place.posted = false;
            let Some(seat) = &mut place.seat else { continue };
            self.observation.clear();
            if !asked {
                self.game.notice(index, &mut self.observation);
                place.posted = !self.observation.is_empty();
            } else if self.game.must_act(index) {
                self.game.observe(index, &mut self.observation);
                place.posted = true;
            }
            if place.posted {
                seat.post(&self.observation, asked);
            }
        }
        for index in 0..self.places.len() {
            if self.places[index].posted {
                self.call(index, turn, |seat, report| seat.collect(report))?;
            }
        }
        Ok(())
    }

    /// Waits on a seat, files its report, and retires it if it fails.
    fn call(
        &mut self,
        index: usize,
        turn: u32,
        wait: impl FnOnce(&mut dyn Seat, &mut Report) -> Result<(), Stop>,
    ) -> Result<(), Halt> {
        let place = &mut self.places[index];
        let Some(seat) = &mut place.seat else { return Ok(()) };
        place.report.clear();
        let result = wait(&mut **seat, &mut place.report);
        for message in place.report.warnings.drain(..) {
            self.replay.outcome.seats[index].warn(turn, text::one_line(&message, 400));
        }
        if self.recording == Recording::Debug {
            self.keep_note(index, turn);
        }
        match result {
            Ok(()) => Ok(()),
            Err(Stop::Halt(halt)) => Err(halt),
            Err(Stop::Fault(kind, cause)) => {
                let message = self.fault_message(index, turn, &cause);
                self.replay.outcome.seats[index].fault = Some(Fault { kind, turn, message });
                self.replay.tape.push(Entry::Retire(index));
                self.places[index].seat = None;
                self.game.retire(index);
                Ok(())
            }
        }
    }

    fn fault_message(&self, index: usize, turn: u32, cause: &str) -> String {
        let who = format!("{} (seat {})", self.replay.spec.seats[index].label, index + 1);
        let cause = text::one_line(cause, 600);
        match turn {
            0 => format!("{who} could not load: {cause}"),
            _ => format!("{who} failed in {} {turn}: {cause}", self.rules.info.turn_name),
        }
    }

    fn keep_note(&mut self, index: usize, turn: u32) {
        let allowance = MOST_SHOWN_BYTES / self.places.len();
        let Place { report, shown_bytes, .. } = &mut self.places[index];
        *shown_bytes += report.shown.len();
        let crowded = self.replay.notes.len() >= MOST_NOTES_WITH_SHOWN;
        if (crowded || *shown_bytes > allowance) && !report.shown.is_empty() {
            report.shown.clear();
            let message = "showed more watch values and drawings than a replay keeps".to_owned();
            self.replay.outcome.seats[index].warn(turn, message);
        }
        if crowded && report.log.is_empty() {
            return;
        }
        if self.replay.notes.len() == Note::MOST {
            let message = "logged in more calls than a replay keeps".to_owned();
            return self.replay.outcome.seats[index].warn(turn, message);
        }
        self.replay.notes.push(Note {
            turn,
            seat: index as u8,
            think_micros: report.think.as_micros().try_into().unwrap_or(u32::MAX),
            log: String::from_utf8_lossy(&report.log).into(),
            shown: report.shown.as_slice().into(),
        });
    }
}
