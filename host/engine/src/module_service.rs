//! The inside of a worker for modules. Nothing here runs in the host.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use agon_abi::record;
use agon_base::Cancel;
use agon_referee::{
    Briefing, CpuTime, GameLink, Halt, Limits, MatchSpec, Recording, Report, Seat, Stop,
    in_its_protocol,
};
use agon_sandbox::{Allowance, Guest, Policy, Service, Worker};
use agon_wasm::{LoadedModule, ModuleRunner, ModuleSeat};

use crate::games::{GAME_POLICY, PackageSeat, Prompted, WorkerLink};
use crate::guest_seat::GuestSeat;
use crate::runtime::wasm::{CallResult, Job, MatchResult, ModuleKey, SeatPlayer};
use crate::seat::{SandboxedSeat, seat_policy};
use crate::worker_catalog::{answer_question, rules_of};
use crate::worker_reply::reply_into;

struct ModuleService {
    runner: ModuleRunner,
    appended: Vec<u8>,
    modules: BTreeMap<ModuleKey, LoadedModule>,
    /// In a match that the host referees.
    seat: Option<ModuleSeat>,
    /// The packaged game of the last match, which is kept for the next.
    game: Option<(ModuleKey, WorkerLink)>,
    /// The host cancels by ending the process.
    never: Cancel,
}

pub(crate) fn start() -> Result<Box<dyn Service>, String> {
    Ok(Box::new(ModuleService {
        runner: ModuleRunner::new()?,
        appended: Vec::new(),
        modules: BTreeMap::new(),
        seat: None,
        game: None,
        never: Cancel::never(),
    }))
}

impl Service for ModuleService {
    fn serve(&mut self, job: &[u8], libraries: &mut [Guest]) -> Result<Vec<u8>, String> {
        match record::decode(job).ok_or("the job is unreadable")? {
            Job::Identify => return Ok(record::encode(&self.runner.compatibility())),
            Job::Append(part) => self.appended.extend_from_slice(part),
            Job::Compile => return self.runner.compile(&std::mem::take(&mut self.appended)),
            Job::Load(key) => {
                let module = self.runner.load(&std::mem::take(&mut self.appended))?;
                self.modules.insert(key, module);
            }
            Job::TakeSeat(key, policy) => self.seat = Some(self.new_seat(&key, &policy)?),
            Job::Call { request, allowance, resets_budget } => {
                return self.call(request, &allowance, resets_budget);
            }
            Job::LeaveSeat => self.seat = None,
            Job::Match { spec, seats, game: None } => {
                return self.referee(spec, &seats, None, libraries);
            }
            Job::Match { spec, seats, game: Some(game) } => {
                return self.referee_packaged(spec, &seats, game, libraries);
            }
        }
        Ok(Vec::new())
    }
}

impl ModuleService {
    fn new_seat(&self, key: &ModuleKey, policy: &Policy) -> Result<ModuleSeat, String> {
        let module = self.modules.get(key).ok_or("a module was not loaded")?;
        Ok(ModuleSeat::new(module, policy, answer_question))
    }

    fn call(
        &mut self,
        request: &[u8],
        allowance: &Allowance,
        resets_budget: bool,
    ) -> Result<Vec<u8>, String> {
        let seat = self.seat.as_mut().ok_or("no seat was taken")?;
        if resets_budget {
            seat.reset_budget();
        }
        seat.post(record::decode(request).ok_or("the request is unreadable")?);
        let mut report = Report::default();
        let failure = seat.wait(allowance, &self.never, reply_into(&mut report)).err();
        Ok(record::encode(&CallResult {
            failure,
            time: seat.measured_time(),
            budget_used: seat.budget_used(),
            action: &report.action,
            shown: &report.shown,
            log: &report.log,
            warnings: report.warnings,
        }))
    }

    /// Nobody answers an agent's question here, so whatever goes wrong is left for the host to play
    /// again by seat.
    fn referee_packaged(
        &mut self,
        spec: &str,
        players: &[SeatPlayer],
        key: ModuleKey,
        libraries: &mut [Guest],
    ) -> Result<Vec<u8>, String> {
        let mut link = match self.game.take().filter(|(kept, _)| *kept == key) {
            Some((_, link)) => link,
            None => WorkerLink::open(Box::new(self.new_seat(&key, &GAME_POLICY)?))
                .map_err(|halt| halt.to_string())?,
        };
        let result = self.referee(spec, players, Some(&mut link), libraries);
        self.game = result.is_ok().then_some((key, link));
        Ok(result.unwrap_or_default())
    }

    fn referee(
        &self,
        spec: &str,
        players: &[SeatPlayer],
        game: Option<&mut dyn GameLink>,
        libraries: &mut [Guest],
    ) -> Result<Vec<u8>, String> {
        let spec: MatchSpec = serde_json::from_str(spec).map_err(|why| why.to_string())?;
        let rules = &*rules_of(&spec)?;
        let limits = Limits::of(&spec.checked_settings(rules).map_err(|why| why.0)?);
        let mut guests = Vec::new();
        for player in players {
            if let SeatPlayer::Bundled { library, .. } = player {
                guests.push(libraries.get_mut(*library).ok_or("a library is missing")?.share()?);
            }
        }

        let (mut seats, mut guests) = (Vec::new(), guests.iter_mut());
        for (agent, player) in spec.seats.iter().flat_map(|seat| &seat.agent).zip(players) {
            let seat: Box<dyn Seat> = match *player {
                SeatPlayer::Module { key, index } => {
                    let module = self.modules.get(&key).ok_or("a module was not loaded")?;
                    let (policy, cancel) = (seat_policy(&limits, None), &self.never);
                    let new_seat = move || {
                        let instance = ModuleSeat::new(module, &policy, answer_question);
                        let start =
                            Box::new(move || Ok((Box::new(instance) as Box<dyn Worker>, index)));
                        SandboxedSeat::starting(start, agent, rules, limits, cancel)
                    };
                    if game.is_none() {
                        Box::new(new_seat())
                    } else {
                        Box::new(Faultless(PackageSeat {
                            new_seat: Box::new(new_seat),
                            rules,
                            spec: &spec,
                            limits,
                            core: None,
                            cancel,
                            is_module: true,
                            progress: Default::default(),
                        }))
                    }
                }
                SeatPlayer::Bundled { index, .. } => {
                    let guest = guests.next().ok_or("a library is missing")?;
                    let seat = GuestSeat::new(guest, agent, index, limits.reply_bytes);
                    let seat = BundledSeat::new(seat, limits);
                    if game.is_none() { Box::new(seat) } else { Box::new(Prompted(seat, limits)) }
                }
            };
            seats.push(in_its_protocol(rules, agent, seat));
        }
        let replay = agon_referee::play_through(
            game,
            rules,
            spec.clone(),
            seats,
            Recording::Actions,
            &mut |_| {},
        );
        let replay = replay.map_err(|halt| halt.to_string())?;
        Ok(record::encode(&MatchResult {
            outcome: replay.outcome,
            cpu: replay.cpu,
            tape: replay.tape.as_bytes(),
            transcript: replay.transcript.as_bytes(),
        }))
    }
}

/// A seat whose fault leaves the match with no result.
struct Faultless<'a>(PackageSeat<'a>);

fn as_halt(stop: Stop) -> Stop {
    Stop::Halt(Halt::Host(format!("{stop:?}")))
}

impl Seat for Faultless<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.0.begin(briefing, report).map_err(as_halt)
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        self.0.post(observation, asked);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        self.0.collect(report).map_err(as_halt)
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        self.0.cpu_time()
    }
}

/// A bundled agent beside the modules. It is timed by the clock, which shows at least its CPU time.
/// If that passes a limit there is no result, and the host plays the match again by seat.
struct BundledSeat<'a> {
    seat: GuestSeat<'a>,
    limits: Limits,
    total: Duration,
    slowest: Duration,
}

impl<'a> BundledSeat<'a> {
    fn new(seat: GuestSeat<'a>, limits: Limits) -> Self {
        Self { seat, limits, total: Duration::ZERO, slowest: Duration::ZERO }
    }
}

fn within(time: Duration, limit: Option<Duration>) -> Result<(), Stop> {
    if limit.is_some_and(|limit| time > limit) {
        return Err(Stop::Halt(Halt::Host("a bundled agent may be over its time".to_owned())));
    }
    Ok(())
}

impl Seat for BundledSeat<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        let started = Instant::now();
        self.seat.begin(briefing, report)?;
        within(started.elapsed(), self.limits.load)
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        let started = Instant::now();
        self.seat.post(observation, asked);
        let time = started.elapsed();
        self.total += time;
        self.slowest = self.slowest.max(time);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        within(self.slowest, self.limits.decision)?;
        within(self.total, self.limits.budget)?;
        self.seat.collect(report)
    }

    fn cpu_time(&mut self) -> Option<CpuTime> {
        Some(CpuTime::new(self.total, self.slowest))
    }
}
