//! Finds which protections are in force, by having workers break each rule.

use std::time::Duration;

use agon_base::Cancel;

use crate::protocol::Misdeed;
use crate::{
    Allowance, Confinement, FailureKind, Image, Jail, Overrun, Policy, Program, Protection, Reply,
    Request,
};

const MEMORY_BYTES: usize = 16 << 20;
pub(crate) const TRIAL_POLICY: Policy =
    Policy { memory_bytes: MEMORY_BYTES as u64, reply_bytes: 1024, log_bytes: 1024, core: None };
const BRIEF: Option<Duration> = Some(Duration::from_millis(20));

/// A worker tries Landlock as it starts, since the filter later keeps it from doing so.
pub(crate) fn try_protections(jail: &dyn Jail, has_landlock: bool) -> Vec<Protection> {
    let ends_in = |kind, misdeed, allowance| outcome(jail, misdeed, &allowance) == Some(kind);
    let unlimited = Allowance::default();
    // Only a confined jail claims to count sleep, and both to refuse memory and to measure it.
    let is_confined = jail.confinement() == Confinement::Confined;

    let processes = ends_in(FailureKind::Crash, Misdeed::Abort, unlimited);
    let (brief_call, brief_budget) =
        (Allowance { call: BRIEF, budget: None }, Allowance { call: None, budget: BRIEF });
    let time = ends_in(FailureKind::Timeout(Overrun::Cpu), Misdeed::Spin, brief_call)
        && (!is_confined
            || ends_in(FailureKind::Timeout(Overrun::Budget), Misdeed::Sleep, brief_budget));
    let refuses = ends_in(FailureKind::Memory, Misdeed::Reserve(16 * MEMORY_BYTES), unlimited);
    let watches = || ends_in(FailureKind::Memory, Misdeed::Fill(4 * MEMORY_BYTES), unlimited);
    let memory = if is_confined { refuses && watches() } else { refuses || watches() };
    let seccomp = ends_in(FailureKind::Forbidden, Misdeed::OpenSockets, unlimited);
    let protections = [
        ("processes", processes, "an agent's crash or hang ends only its own process"),
        ("time-limits", time, "CPU time is limited for each decision and for a match"),
        ("memory-limit", memory, "each agent's memory is limited"),
        ("seccomp", seccomp, "no files, network, new processes or signals to others"),
        ("landlock", has_landlock, "a second wall, which denies every path"),
    ];
    protections.map(|(name, in_force, meaning)| Protection { name, in_force, meaning }).into()
}

/// How a new worker fails, if it starts and then does.
fn outcome(jail: &dyn Jail, misdeed: Misdeed, allowance: &Allowance) -> Option<FailureKind> {
    // A jail logs why a worker did not start.
    let mut worker = jail.start(Program::Library(&Image::new(&[]).ok()?), &TRIAL_POLICY).ok()?;
    worker.post(Request::Misbehave(misdeed));
    let reply = Reply {
        action: &mut Vec::new(),
        shown: &mut Vec::new(),
        log: &mut Vec::new(),
        warnings: &mut Vec::new(),
    };
    let failure = worker.wait(allowance, &Cancel::never(), reply).err();
    tracing::debug!(?misdeed, ?failure, "tried a protection");
    failure.map(|failure| failure.kind)
}
