//! `--isolation match`: the referee and every seat in one confined process.
//!
//! It is the same referee under the same rules. Here nobody can tell whose fault a failure is, so
//! anything out of the ordinary gives no result, and the caller plays the match again by seat.

use std::sync::{Arc, OnceLock};

use agon_abi::record::{self, kind};
use agon_base::{Error, Result};
use agon_referee::{
    AgentSpec, Briefing, Halt, Limits, MatchSpec, Outcome, Recording, Replay, Report, Rules, Seat,
    Stop, Tape, in_its_protocol,
};
use agon_sandbox::{Allowance, Confinement, FailureKind, Guest, Policy, Program, Request};

use crate::seat::SeatContext;
use crate::worker_reply::{reply_into, start_message};
use crate::{Catalog, Plugin, replay_file};

/// Room for the outcome and the actions. Pages that are not written cost nothing.
const RESULT_BYTES: usize = 64 << 20;

/// The spec as JSON, and each seat's place in its library's list of agents.
type Job<'a> = (&'a str, Vec<u32>);

/// The games that a worker can referee.
static WORKER_CATALOG: OnceLock<Catalog> = OnceLock::new();

/// Never returns if this process was started to run plugins. Call it before anything else in `main`.
pub fn become_worker_if_asked(catalog: &Catalog) {
    WORKER_CATALOG.get_or_init(|| catalog.clone());
    agon_sandbox::answer_questions_with(answer_question);
    agon_sandbox::become_worker_if_asked(run_in_worker);
}

/// Runs wherever a library does, under either isolation.
fn answer_question(request: &[u8]) -> Vec<u8> {
    agon_games::questions::reply(request, |game, question, given| {
        let catalog = WORKER_CATALOG.get().ok_or("this worker has no games")?;
        (catalog.latest(game).map_err(|why| why.to_string())?.answer)(question, given)
    })
}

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
fn run_in_worker(job: &[u8], guests: &mut [Guest]) -> Result<Vec<u8>, String> {
    let (spec, indices): Job = record::decode(job).ok_or("the job is unreadable")?;
    let spec: MatchSpec = serde_json::from_str(spec).map_err(|why| why.to_string())?;
    let catalog = WORKER_CATALOG.get().ok_or("this worker has no games")?;
    let rules = catalog.rules_of(&spec).map_err(|why| why.to_string())?;
    let most_bytes = Limits::of(&spec.settings).reply_bytes;
    let agents = spec.seats.iter().filter_map(|seat| seat.agent.as_ref());
    let seats = guests.iter_mut().zip(agents).zip(indices).map(|((guest, agent), index)| {
        let answer = Answer { action: Vec::new(), most_bytes, failed: false };
        in_its_protocol(rules, agent, Box::new(GuestSeat { guest, agent, index, answer }))
    });
    let replay =
        agon_referee::play(rules, spec.clone(), seats.collect(), Recording::Actions, &mut |_| {});
    let replay = replay.map_err(|halt| halt.to_string())?;
    Ok(record::encode(&(&replay.outcome, record::Bytes(replay.tape.as_bytes()))))
}

/// A seat that calls its plugin directly.
struct GuestSeat<'a> {
    guest: &'a mut Guest,
    agent: &'a AgentSpec,
    index: u32,
    answer: Answer,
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
