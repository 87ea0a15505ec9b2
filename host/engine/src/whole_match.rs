//! `--isolation match`: the referee and every seat in one confined process.
//!
//! It is the same referee under the same rules. Here nobody can tell whose fault a failure is, so
//! anything out of the ordinary gives no result, and the caller plays the match again by seat.

use std::sync::Arc;

use agon_abi::record;
use agon_base::{Error, Result};
use agon_referee::{
    Limits, MatchSpec, Outcome, Recording, Replay, Report, Rules, Tape, in_its_protocol,
};
use agon_sandbox::{Allowance, Confinement, FailureKind, Guest, Policy, Program, Request};

use crate::guest_seat::GuestSeat;
use crate::seat::SeatContext;
use crate::worker_reply::reply_into;
use crate::{Plugin, replay_file, worker_catalog};

/// Room for the outcome and the actions. Pages that are not written cost nothing.
const RESULT_BYTES: usize = 64 << 20;

/// The spec as JSON, and each seat's place in its library's list of agents.
type Job<'a> = (&'a str, Vec<u32>);

/// `None` means that the match must be played by seat.
pub(crate) fn play(
    context: SeatContext,
    spec: &MatchSpec,
    plugins: &[Option<Arc<Plugin>>],
) -> Result<Option<Replay>> {
    let SeatContext { jail, rules, limits, core, cancel } = context;
    // Only native libraries can share a process, and only a confined one.
    let seats = spec.seats.iter().zip(plugins).map(|(seat, plugin)| {
        let library = plugin.as_deref().filter(|plugin| plugin.runtime.is_none())?;
        Some((&library.package.image, library.index_of(rules, seat.agent.as_ref()?)?))
    });
    let seats = seats.collect::<Option<(Vec<_>, Vec<u32>)>>();
    let Some((images, indices)) = seats.filter(|_| jail.confinement() == Confinement::Confined)
    else {
        return Ok(None);
    };

    // All seats together get one seat's limits, so whatever passes here would pass by seat too.
    let policy = Policy {
        memory_bytes: limits.memory_bytes,
        reply_bytes: RESULT_BYTES,
        log_bytes: limits.log_bytes,
        core,
    };
    let allowance = Allowance {
        call: limits.decision.into_iter().chain(limits.load).min(),
        budget: limits.budget,
    };
    // It needs more of the machine than a seat does. The jail has logged what was lacking.
    let Ok(mut worker) = jail.start(Program::WholeMatch(&images), &policy) else { return Ok(None) };
    let mut report = Report::default();
    let spec_json = serde_json::to_string(spec).map_err(Error::host)?;
    let job: Job = (&spec_json, indices);
    worker.post(Request::WholeMatch { job: &record::encode(&job) });
    match worker.wait(&allowance, cancel, reply_into(&mut report)) {
        Err(failure) if failure.kind == FailureKind::Cancelled => Err(Error::Cancelled),
        Err(failure) if failure.kind == FailureKind::Machine => Err(Error::Host(failure.cause)),
        Ok(()) if report.warnings.is_empty() => Ok(read_result(rules, spec, &report.action)),
        _ => Ok(None),
    }
}

fn read_result(rules: &Rules, spec: &MatchSpec, bytes: &[u8]) -> Option<Replay> {
    let (outcome, tape): (Outcome, &[u8]) = record::decode(bytes)?;
    let tape = Tape::from_bytes(tape.to_vec());
    replay_file::accept(rules, Replay { tape, outcome, ..Replay::new(spec.clone()) }).ok()
}

/// Runs in the worker, which is already confined.
pub(crate) fn run_in_worker(job: &[u8], guests: &mut [Guest]) -> Result<Vec<u8>, String> {
    let (spec, indices): Job = record::decode(job).ok_or("the job is unreadable")?;
    let spec: MatchSpec = serde_json::from_str(spec).map_err(|why| why.to_string())?;
    let rules = &worker_catalog::rules_of(&spec)?;
    let most_bytes = Limits::of(&spec.settings).reply_bytes;
    let agents = spec.seats.iter().filter_map(|seat| seat.agent.as_ref());
    let seats = guests.iter_mut().zip(agents).zip(indices).map(|((guest, agent), index)| {
        in_its_protocol(rules, agent, Box::new(GuestSeat::new(guest, agent, index, most_bytes)))
    });
    let replay =
        agon_referee::play(rules, spec.clone(), seats.collect(), Recording::Actions, &mut |_| {});
    let replay = replay.map_err(|halt| halt.to_string())?;
    Ok(record::encode(&(&replay.outcome, record::Bytes(replay.tape.as_bytes()))))
}
