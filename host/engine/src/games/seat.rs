//! A seat in a packaged game. Its agent may ask the rules questions while it thinks, and hold a move.

use std::time::{Duration, Instant};

use agon_base::Cancel;
use agon_games::package::{Observation, Prompt, TimeLeft, question};
use agon_games::wire;
use agon_referee::{
    Briefing, CpuTime, FaultKind, Halt, Limits, LookAhead, MatchSpec, Report, Rules, Seat, Stop,
};
use agon_sandbox::{Allowance, Failure, FailureKind, Overrun, Request, Worker};

use crate::seat::SandboxedSeat;
use crate::worker_reply::{reply_into, stop};

const RAN_OUT: &str =
    "[Agon: time ran out, so the held move counts, and the agent starts anew in its next turn]\n";

pub(crate) struct PackageSeat<'a> {
    pub new_seat: Box<dyn Fn() -> SandboxedSeat<'a> + 'a>,
    pub rules: &'a Rules,
    pub spec: &'a MatchSpec,
    pub limits: Limits,
    pub core: Option<usize>,
    pub cancel: &'a Cancel,
    /// Whether its time is fuel, which its worker counts across questions.
    pub is_module: bool,
    pub progress: Progress<'a>,
}

#[derive(Default)]
pub(crate) struct Progress<'a> {
    /// `None` until it loads, and again after its time has run out.
    seat: Option<SandboxedSeat<'a>>,
    briefing: Option<Briefing>,
    look_ahead: Option<LookAhead<'a>>,
    prompt: Option<Prompt>,
    /// By its present worker, as last read.
    used_by_worker: Duration,
    /// By earlier workers, and by the rules for it.
    used_elsewhere: Duration,
    slowest_move: Duration,
}

/// One move that is being thought about.
struct Thinking {
    started: Instant,
    worker_used_before: Duration,
    used_by_rules: Duration,
    held: Option<Vec<u8>>,
}

fn seconds(time: Option<Duration>) -> f64 {
    time.map_or(f64::INFINITY, |time| time.as_secs_f64())
}

fn time_left(limits: &Limits, used: Duration) -> TimeLeft {
    let for_match = seconds(limits.budget.map(|budget| budget.saturating_sub(used)));
    TimeLeft { for_move: seconds(limits.decision).min(for_match), for_match }
}

impl<'a> Progress<'a> {
    fn worker(&mut self) -> &mut dyn Worker {
        self.seat.as_mut().and_then(SandboxedSeat::worker).expect("the agent has been built")
    }

    /// A waiting process spins for a moment, so two processes' times can add up to more than passed.
    fn used_for(&self, thinking: &Thinking, is_module: bool) -> Duration {
        let own = self.used_by_worker.saturating_sub(thinking.worker_used_before);
        if is_module { own } else { (own + thinking.used_by_rules).min(thinking.started.elapsed()) }
    }
}

impl<'a> PackageSeat<'a> {
    /// Waits for the move, and answers each question on the way. The outer error is not the agent's.
    fn think(
        &mut self,
        thinking: &mut Thinking,
        report: &mut Report,
    ) -> Result<Result<(), Failure>, Halt> {
        let Limits { decision, budget, .. } = self.limits;
        loop {
            let used = self.progress.used_for(thinking, self.is_module);
            let elsewhere = self.progress.used_elsewhere + thinking.used_by_rules;
            // An agent that mostly sleeps could otherwise ask for ever.
            let is_overdue = |limit| {
                used > limit || thinking.started.elapsed() > Duration::from_secs(30) + 20 * limit
            };
            if !self.is_module && decision.is_some_and(is_overdue) {
                return Ok(Err(Failure::new(FailureKind::Timeout(Overrun::Cpu), "")));
            }
            let allowance = Allowance {
                call: decision.map(|limit| limit.saturating_sub(used)),
                budget: budget.map(|budget| budget.saturating_sub(elsewhere)),
            };
            let worker = self.progress.worker();
            let answered = worker.wait(&allowance, self.cancel, reply_into(report));
            let is_asking = answered.is_ok() && worker.is_asking();
            self.progress.used_by_worker = worker.budget_used().unwrap_or_default();
            if !is_asking {
                return Ok(answered);
            }
            let (reply, price) = self.answer(&std::mem::take(&mut report.action), thinking)?;
            self.progress.worker().post(Request::Told { reply: &reply, price });
        }
    }

    fn answer(
        &mut self,
        request: &[u8],
        thinking: &mut Thinking,
    ) -> Result<(Vec<u8>, Duration), Halt> {
        let (name, given) = postcard::take_from_bytes::<&str>(request).unwrap_or_default();
        if name == question::HOLD {
            thinking.held = Some(given.to_vec());
            return Ok(Default::default());
        }
        let Some(look_ahead) = &mut self.progress.look_ahead else { return Ok(Default::default()) };
        look_ahead.catch_up()?;
        let before = if self.is_module { Duration::ZERO } else { look_ahead.cpu_time() };
        let told = match look_ahead.answer(name, given)? {
            Ok(told) => told,
            Err(why) => return Ok((wire::encode(&Err::<(), _>(why)), Duration::ZERO)),
        };
        let price = told.price;
        if self.is_module {
            return Ok((told.into_reply(None), price));
        }
        thinking.used_by_rules += look_ahead.cpu_time().saturating_sub(before);
        let before_move = self.progress.used_elsewhere + thinking.worker_used_before;
        let allowed = time_left(&self.limits, before_move).for_move;
        let left = allowed - self.progress.used_for(thinking, false).as_secs_f64();
        Ok((told.into_reply(Some(left)), price))
    }

    /// Lets a held move count if it was the time for this move that ran out.
    fn recover(
        &mut self,
        mut failure: Failure,
        thinking: Thinking,
        report: &mut Report,
    ) -> Result<(), Stop> {
        match (failure.kind, self.limits.decision, thinking.held) {
            (FailureKind::Timeout(Overrun::Budget), ..) => {
                let budget = self.limits.budget.unwrap_or_default();
                failure.cause = format!("it used up its {budget:?} for the whole match");
            }
            (FailureKind::Timeout(_), Some(limit), Some(held)) => {
                let progress = &mut self.progress;
                progress.used_elsewhere += thinking.worker_used_before + limit;
                (progress.seat, progress.used_by_worker) = (None, Duration::ZERO);
                report.action = held;
                report.log.extend_from_slice(RAN_OUT.as_bytes());
                return Ok(());
            }
            (FailureKind::Timeout(_), Some(limit), None) => {
                failure.cause = format!("it took more than {limit:?} for a move, and held none");
            }
            _ => {}
        }
        Err(stop(failure))
    }
}

impl Seat for PackageSeat<'_> {
    fn start_loading(&mut self, briefing: &Briefing) {
        self.progress.seat.get_or_insert_with(&self.new_seat).start_loading(briefing);
    }

    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        let Briefing { seed, settings, .. } = self.progress.briefing.insert(briefing.clone());
        let look_ahead = |code| LookAhead::new(code, self.spec, self.core, settings.clone(), *seed);
        self.progress.look_ahead = self.rules.code().ok().map(look_ahead);
        self.progress.seat.get_or_insert_with(&self.new_seat).begin(briefing, report)
    }

    /// The agent thinks only once it is waited for, since nobody would answer its questions sooner.
    fn post(&mut self, prompt: &[u8], _: bool) {
        self.progress.prompt = wire::decode(prompt);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        let progress = &mut self.progress;
        let Some(Prompt { since, state }) = progress.prompt.take() else { return Ok(()) };
        if let (None, Some(briefing)) = (&progress.seat, &progress.briefing) {
            progress.seat.insert((self.new_seat)()).begin(briefing.clone(), report)?;
        }
        let own = state.movers.iter().find(|mover| mover.seat == state.seat);
        let count = own.map_or(0, |mover| mover.count);
        let time = time_left(&self.limits, progress.used_elsewhere + progress.used_by_worker);
        let observation = Observation { state, time };
        let encoded = wire::encode(&observation);
        if let Some(look_ahead) = &mut progress.look_ahead {
            look_ahead.begin_turn(since, observation.state);
        }
        let mut thinking = Thinking {
            started: Instant::now(),
            worker_used_before: progress.used_by_worker,
            used_by_rules: Duration::ZERO,
            held: None,
        };
        progress.worker().post(Request::Decide { asked: true, observation: &encoded });
        let answered = self.think(&mut thinking, report).map_err(Stop::Halt)?;

        report.think = self.progress.used_for(&thinking, self.is_module);
        self.progress.slowest_move = self.progress.slowest_move.max(report.think);
        match answered {
            Ok(()) => self.progress.used_elsewhere += thinking.used_by_rules,
            Err(failure) => self.recover(failure, thinking, report)?,
        }
        check_move(&report.action, count)
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        let Progress { used_elsewhere, used_by_worker, slowest_move, .. } = self.progress;
        Some(CpuTime::new(used_elsewhere + used_by_worker, slowest_move))
    }
}

fn check_move(action: &[u8], count: u32) -> Result<(), Stop> {
    let cause = match wire::decode::<u64>(action) {
        Some(index) if index < count.into() => return Ok(()),
        Some(index) => {
            format!("it chose move {index}, and its legal moves are 0 to {}", count.max(1) - 1)
        }
        None => "its answer is no move".to_owned(),
    };
    Err(Stop::Fault(FaultKind::Illegal, cause))
}

/// A bundled agent beside the referee, which nobody answers a question.
pub(crate) struct Prompted<S>(pub S, pub Limits);

impl<S: Seat> Seat for Prompted<S> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.0.begin(briefing, report)
    }

    fn post(&mut self, prompt: &[u8], asked: bool) {
        if let Some(Prompt { state, .. }) = wire::decode(prompt) {
            let time = time_left(&self.1, Duration::ZERO);
            self.0.post(&wire::encode(&Observation { state, time }), asked);
        }
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        self.0.collect(report)
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        self.0.cpu_time()
    }
}
