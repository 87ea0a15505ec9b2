//! A seat that calls its library directly, in the worker that referees. Any failure halts the match.

use agon_abi::record::kind;
use agon_referee::{AgentSpec, Briefing, Halt, Report, Seat, Stop};
use agon_sandbox::Guest;

use crate::worker_reply::start_message;

pub(crate) struct GuestSeat<'a> {
    guest: &'a mut Guest,
    agent: &'a AgentSpec,
    index: u32,
    answer: Answer,
}

impl<'a> GuestSeat<'a> {
    pub fn new(guest: &'a mut Guest, agent: &'a AgentSpec, index: u32, most_bytes: usize) -> Self {
        let answer = Answer { action: Vec::new(), most_bytes, failed: false };
        Self { guest, agent, index, answer }
    }
}

struct Answer {
    action: Vec<u8>,
    most_bytes: usize,
    failed: bool,
}

impl Answer {
    fn add(&mut self, kind: u32, data: &[u8]) {
        match kind {
            kind::ACTION if data.len() <= self.most_bytes => data.clone_into(&mut self.action),
            kind::ACTION | kind::PANIC | kind::REFUSAL => self.failed = true,
            _ => {}
        }
    }
}

impl Seat for GuestSeat<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.answer.failed = self.guest.load(briefing.seed).is_err();
        let start = start_message(briefing, self.agent);
        self.guest.create(self.index, &start, &mut |kind, data| self.answer.add(kind, data));
        self.answer.failed |= !self.guest.has_agent();
        self.collect(report)
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        self.answer.action.clear();
        self.guest.decide(asked, observation, &mut |kind, data| self.answer.add(kind, data));
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        std::mem::swap(&mut report.action, &mut self.answer.action);
        if self.answer.failed {
            Err(Stop::Halt(Halt::Host("a seat failed".to_owned())))
        } else {
            Ok(())
        }
    }
}
