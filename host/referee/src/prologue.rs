//! The recorded start of a branched match. Each agent is fed its observations while the record
//! answers for it, so the referee plays a branch as it does any match.

use agon_games::{Move, wire};
use serde::{Deserialize, Serialize};

use crate::{
    Briefing, CpuTime, Fault, FaultKind, Patience, Replay, Report, Rules, Seat, Stop, recall,
};

#[derive(Debug)]
pub struct Prologue {
    /// The last turn that is played from the record.
    pub turn: u32,
    turn_name: &'static str,
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    /// Each [`Line`], encoded, which takes little more room than the replay's own actions.
    lines: Vec<u8>,
    /// A recorded fault, which comes again in the last line, or on loading if there is none.
    fault: Option<Fault>,
    is_agent: bool,
}

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    turn: u32,
    action: &'a [u8],
    late: bool,
}

impl Prologue {
    /// The first `turn` turns of `replay`. `is_agent` says of each seat whether it will be fed.
    pub fn new(
        rules: &Rules,
        replay: &Replay,
        turn: u32,
        is_agent: impl Fn(usize) -> bool,
        patience: &Patience,
    ) -> agon_base::Result<Self> {
        let parts = replay.outcome.seats.iter().enumerate().map(|(seat, outcome)| Part {
            lines: Vec::new(),
            fault: outcome.fault.clone().filter(|fault| turn > 0 && fault.turn <= turn),
            is_agent: is_agent(seat),
        });
        let mut parts: Vec<Part> = parts.collect();
        recall(rules, replay, turn, patience, &mut |call| {
            let action = match call.answer {
                Some(Move::Answer(bytes)) => bytes,
                _ => &[],
            };
            let late = call.answer == Some(Move::Late);
            wire::write(&Line { turn: call.turn, action, late }, &mut parts[call.seat].lines);
        })?;
        Ok(Self { turn, turn_name: rules.info.turn_name, parts })
    }

    /// The fault that took a seat out before the branch.
    pub fn fault_of(&self, seat: usize) -> Option<&Fault> {
        self.parts[seat].fault.as_ref()
    }

    /// Makes each seat follow the record until the branch.
    pub fn lead<'a>(&'a self, seats: Vec<Box<dyn Seat + 'a>>) -> Vec<Box<dyn Seat + 'a>> {
        let led = seats.into_iter().zip(&self.parts).map(|(seat, part)| {
            let (lines, turn_name) = (&part.lines[..], self.turn_name);
            Box::new(LedSeat { seat, part, lines, turn_name, held: None }) as Box<dyn Seat>
        });
        led.collect()
    }
}

struct LedSeat<'a> {
    seat: Box<dyn Seat + 'a>,
    part: &'a Part,
    /// Those that are yet to come.
    lines: &'a [u8],
    turn_name: &'static str,
    /// A new fault waits for the branch, since it must not change what came before.
    held: Option<(FaultKind, String)>,
}

impl LedSeat<'_> {
    fn is_listening(&self) -> bool {
        self.held.is_none()
            && self.part.fault.is_none()
            && (self.part.is_agent || self.lines.is_empty())
    }

    fn hold(&mut self, result: Result<(), Stop>, when: &str) -> Result<(), Stop> {
        match result {
            Err(Stop::Fault(kind, cause)) => self.held = Some((kind, format!("{when}: {cause}"))),
            other => other?,
        }
        Ok(())
    }

    fn repeat_fault_when_due(&self) -> Result<(), Stop> {
        let Some(fault) = self.part.fault.as_ref().filter(|_| self.lines.is_empty()) else {
            return Ok(());
        };
        // The referee names the seat and the turn again.
        let cause = fault.message.split_once(": ").map_or(&*fault.message, |(_, cause)| cause);
        Err(Stop::Fault(fault.kind, cause.to_owned()))
    }
}

impl Seat for LedSeat<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        if self.part.fault.is_some() {
            return self.repeat_fault_when_due();
        }
        let result = self.seat.begin(briefing, report);
        self.hold(result, "while loading")
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        if self.is_listening() {
            self.seat.post(observation, asked);
        }
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        let result = if self.is_listening() { self.seat.collect(report) } else { Ok(()) };
        let Ok((line, later)) = postcard::take_from_bytes::<Line>(self.lines) else {
            return self.held.take().map_or(result, |(kind, cause)| Err(Stop::Fault(kind, cause)));
        };
        self.lines = later;
        if result.is_err() {
            self.hold(result, &format!("while being fed {} {}", self.turn_name, line.turn))?;
        }
        (report.action, report.late) = (line.action.to_vec(), line.late);
        self.repeat_fault_when_due()
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        self.seat.cpu_time()
    }
}
