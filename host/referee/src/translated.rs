//! A seat whose agent speaks an older protocol than the rules do.

use crate::{AgentSpec, Briefing, CpuTime, OlderProtocol, Report, Rules, Seat, Stop};

/// The seat as it is, or behind a translator if its agent needs one.
pub fn in_its_protocol<'a>(
    rules: &Rules,
    agent: &AgentSpec,
    seat: Box<dyn Seat + 'a>,
) -> Box<dyn Seat + 'a> {
    match rules.older_protocol(&agent.role, agent.protocol) {
        Some(protocol) => Box::new(TranslatedSeat { seat, protocol, asked: false }),
        None => seat,
    }
}

struct TranslatedSeat<'a> {
    seat: Box<dyn Seat + 'a>,
    protocol: OlderProtocol,
    asked: bool,
}

impl Seat for TranslatedSeat<'_> {
    fn start_loading(&mut self, briefing: &Briefing) {
        self.seat.start_loading(briefing);
    }

    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.seat.begin(briefing, report)
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        let mut older = Vec::new();
        (self.protocol.observation)(observation, &mut older);
        self.asked = asked;
        self.seat.post(&older, asked);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        self.seat.collect(report)?;
        if self.asked {
            let older = std::mem::take(&mut report.action);
            (self.protocol.action)(&older, &mut report.action);
        }
        Ok(())
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        self.seat.cpu_time()
    }
}
