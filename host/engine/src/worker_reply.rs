//! Between a worker's terms and the referee's.

use agon_abi::record::{self, Start};
use agon_referee::{AgentSpec, Briefing, FaultKind, Halt, Report, Stop};
use agon_sandbox::{Failure, FailureKind, Reply};

pub(crate) fn start_message(briefing: Briefing, agent: &AgentSpec) -> Vec<u8> {
    let Briefing { seed, settings, recording } = briefing;
    let params = agent.params.0.clone().into_iter().collect();
    record::encode(&Start { seed, recording, params, settings })
}

pub(crate) fn reply_into(report: &mut Report) -> Reply<'_> {
    let Report { action, shown, log, warnings, .. } = report;
    Reply { action, shown, log, warnings }
}

/// A fault if the agent caused the failure, and otherwise a halt.
pub(crate) fn stop(failure: Failure) -> Stop {
    let kind = match failure.kind {
        FailureKind::Refused => FaultKind::Load,
        FailureKind::Panic => FaultKind::Panic,
        FailureKind::Crash => FaultKind::Crash,
        FailureKind::Timeout(_) => FaultKind::Timeout,
        FailureKind::Memory => FaultKind::Memory,
        FailureKind::Forbidden => FaultKind::Forbidden,
        FailureKind::Illegal => FaultKind::Illegal,
        FailureKind::Cancelled => return Stop::Halt(Halt::Cancelled),
        FailureKind::Machine => return Stop::Halt(Halt::Host(failure.cause)),
    };
    Stop::Fault(kind, failure.cause)
}
