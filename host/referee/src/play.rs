//! Plays a match over its seats, and records it.

use agon_base::text;
use agon_games::turns::{Players, Reply, Turns};
use agon_games::{Event, Events, Game, Move};

use crate::package::{Director, GameLink, TextWanted};
use crate::tape::Entry;
use crate::{Briefing, Fault, Halt, MatchSpec, Note, Replay, Report, Rules, Seat, Stop};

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
    let mut link = rules.link(None)?;
    play_through(link.as_deref_mut().map(|link| link as _), rules, spec, seats, recording, on_turn)
}

/// Like [`play`], with the caller's own link to a packaged game.
pub fn play_through(
    link: Option<&mut dyn GameLink>,
    rules: &Rules,
    spec: MatchSpec,
    seats: Vec<Box<dyn Seat + '_>>,
    recording: Recording,
    on_turn: &mut dyn FnMut(&Replay),
) -> Result<Replay, Halt> {
    assert_eq!(seats.len(), spec.seats.len(), "one seat for each in the spec");
    let unplayable = |why: crate::Invalid| Halt::Host(why.0);
    let settings = rules.info.told_to_agents(&spec.checked_settings(rules).map_err(unplayable)?);
    let game = spec.start(rules).map_err(unplayable)?;
    let mut turns = Turns::new(game, seats.len(), rules.info.longest_action);
    let mut referee = Referee {
        rules,
        places: seats.into_iter().map(Place::new).collect(),
        replay: Replay::new(spec),
        recording,
    };
    let text = if recording == Recording::Debug { TextWanted::Yes } else { TextWanted::No };
    let mut director = link.map(|link| Director::new(link, &settings, text));
    let mut direct = |turns: &mut Turns, Replay { spec, transcript, .. }: &mut Replay| {
        director
            .as_mut()
            .map_or(Ok(()), |director| director.advance(turns.game_mut(), spec, transcript))
    };
    let briefings = referee.start_loading(&settings);
    direct(&mut turns, &mut referee.replay)?;
    for (index, briefing) in briefings.into_iter().enumerate() {
        if referee.call(index, 0, |seat, report| seat.begin(briefing, report))? == Reply::Failed {
            turns.retire(index);
        }
    }
    while !turns.game().is_over() {
        on_turn(&referee.replay);
        turns.play_next(&mut referee)?;
        direct(&mut turns, &mut referee.replay)?;
    }
    for index in 0..referee.places.len() {
        referee.note_cpu_time(index);
    }
    let mut replay = referee.replay;
    replay.outcome.settle(rules, &replay.spec, &replay.tape, turns.game());
    on_turn(&replay);
    Ok(replay)
}

struct Referee<'a> {
    rules: &'a Rules,
    places: Vec<Place<'a>>,
    replay: Replay,
    recording: Recording,
}

struct Place<'a> {
    /// `None` once it has failed.
    seat: Option<Box<dyn Seat + 'a>>,
    report: Report,
    shown_bytes: usize,
}

impl<'a> Place<'a> {
    fn new(seat: Box<dyn Seat + 'a>) -> Self {
        Self { seat: Some(seat), report: Report::default(), shown_bytes: 0 }
    }
}

impl Players for Referee<'_> {
    type Halt = Halt;

    fn post(&mut self, index: usize, observation: &[u8], asked: bool) {
        if let Some(seat) = &mut self.places[index].seat {
            seat.post(observation, asked);
        }
    }

    fn collect(&mut self, index: usize, turn: u32, action: &mut Vec<u8>) -> Result<Reply, Halt> {
        let reply = self.call(index, turn, |seat, report| seat.collect(report))?;
        std::mem::swap(action, &mut self.places[index].report.action);
        Ok(reply)
    }

    fn note_failure(&mut self, index: usize, game: &dyn Game, asked: bool) {
        let Some(clock) = game.clock_as_seen(asked) else { return };
        let Some(mut fault) = self.replay.outcome.seats[index].fault.take() else { return };
        let before_cause = self.who_failed_when(index, fault.turn).len();
        fault.message.insert_str(before_cause, &format!(", having seen {clock}"));
        self.replay.outcome.seats[index].fault = Some(fault);
    }

    fn record(&mut self, turn: u32, moves: &[Move], events: &mut Events) {
        for &played in moves {
            self.replay.tape.push(Entry::Move(played));
        }
        self.replay.outcome.turns = turn;
        for event in events.drain() {
            if let Event::Warning { seat, message } = event {
                self.replay.outcome.seats[seat].warn(turn, text::one_line(&message, 400));
            }
        }
    }
}

impl Referee<'_> {
    /// Sets every seat loading, and gives what each is told.
    fn start_loading(&mut self, settings: &[(String, String)]) -> Vec<Briefing> {
        let mut briefings = Vec::new();
        for (index, place) in self.places.iter_mut().enumerate() {
            let briefing = Briefing {
                seed: self.replay.spec.seed.for_seat(index),
                settings: settings.to_vec(),
                recording: self.recording == Recording::Debug,
            };
            if let Some(seat) = &mut place.seat {
                seat.start_loading(&briefing);
            }
            briefings.push(briefing);
        }
        briefings
    }

    /// Waits on a seat and files its report. A seat that fails is dropped, and its fault recorded.
    fn call(
        &mut self,
        index: usize,
        turn: u32,
        wait: impl FnOnce(&mut dyn Seat, &mut Report) -> Result<(), Stop>,
    ) -> Result<Reply, Halt> {
        let place = &mut self.places[index];
        let seat = place.seat.as_mut().expect("a retired seat is never called");
        place.report.clear();
        let result = wait(&mut **seat, &mut place.report);
        let late = place.report.late;
        for message in place.report.warnings.drain(..) {
            self.replay.outcome.seats[index].warn(turn, text::one_line(&message, 400));
        }
        if self.recording == Recording::Debug {
            self.keep_note(index, turn);
        }
        match result {
            Ok(()) if late => Ok(Reply::Late),
            Ok(()) => Ok(Reply::InTime),
            Err(Stop::Halt(halt)) => Err(halt),
            Err(Stop::Fault(kind, cause)) => {
                let cause = text::one_line(&cause, 600);
                let message = format!("{}: {cause}", self.who_failed_when(index, turn));
                self.replay.outcome.seats[index].fault = Some(Fault { kind, turn, message });
                self.replay.tape.push(Entry::Retire(index));
                self.note_cpu_time(index);
                self.places[index].seat = None;
                Ok(Reply::Failed)
            }
        }
    }

    fn note_cpu_time(&mut self, index: usize) {
        if let Some(seat) = &mut self.places[index].seat {
            self.replay.cpu[index] = seat.cpu_time();
        }
    }

    fn who_failed_when(&self, index: usize, turn: u32) -> String {
        let who = format!("{} (seat {})", self.replay.spec.seats[index].label, index + 1);
        match turn {
            0 => format!("{who} could not load"),
            _ => format!("{who} failed in {} {turn}", self.rules.info.turn_name),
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
