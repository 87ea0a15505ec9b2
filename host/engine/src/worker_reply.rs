//! Between a worker's terms and the referee's.

use agon_abi::record::{self, Start};
use agon_referee::{AgentSpec, Briefing, FaultKind, Report};
use agon_sandbox::{FailureKind, Reply};

pub(crate) fn start_message(briefing: Briefing, agent: &AgentSpec) -> Vec<u8> {
    let Briefing { seed, settings, recording } = briefing;
    let params = agent.params.0.clone().into_iter().collect();
    record::encode(&Start { seed, recording, params, settings })
}

pub(crate) fn reply_into(report: &mut Report) -> Reply<'_> {
    let Report { action, shown, log, warnings, .. } = report;
    Reply { action, shown, log, warnings }
}

/// `None` is a failure that is not the agent's.
pub(crate) fn fault_kind(kind: FailureKind) -> Option<FaultKind> {
    Some(match kind {
        FailureKind::Refused => FaultKind::Load,
        FailureKind::Panic => FaultKind::Panic,
        FailureKind::Crash => FaultKind::Crash,
        FailureKind::Timeout => FaultKind::Timeout,
        FailureKind::Memory => FaultKind::Memory,
        FailureKind::Forbidden => FaultKind::Forbidden,
        FailureKind::Illegal => FaultKind::Illegal,
        FailureKind::Cancelled => return None,
    })
}
