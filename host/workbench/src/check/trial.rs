//! Plays an agent briefly, twice on each seed, to see how it behaves.

use std::cell::Cell;
use std::time::{Duration, Instant};

use agon_base::{Cancel, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Entrant, Match, Settings};
use agon_games::Seed;
use agon_referee::{
    Briefing, Fault, Halt, Limits, Recording, Replay, Report, Seat, Side, Stop, Warning,
    first_difference,
};

use crate::{Panel, usual_opponents};

/// A trial match is cut short at whichever of these comes first.
const MOST_TURNS: u32 = 500;
const MOST_TIME: Duration = Duration::from_millis(500);

/// A decision that takes this much of the limit may miss it on a slower machine.
const NEAR_THE_LIMIT: f64 = 0.5;

/// What a few short matches showed.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub turns: u32,
    pub calls: u32,
    pub total_think: Duration,
    pub longest_think: Duration,
    /// For one decision.
    pub limit: Option<Duration>,
    pub fault: Option<Fault>,
    /// Refused calls, illegal moves and skipped turns.
    pub warnings: Vec<Warning>,
    /// The turn in which two runs of one seed first differed.
    pub unrepeatable_at: Option<u32>,
}

impl Trial {
    pub(super) fn run(
        engine: &Engine,
        roster: &Roster,
        settings: Settings,
        agent: &Agent,
        mut opponents: Vec<Entrant>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut trial = Self { limit: Limits::of(&settings.values).decision, ..Self::default() };
        if opponents.is_empty() {
            let usual = usual_opponents(roster, &settings.rules, agent.declared.role).into_iter();
            opponents = usual.map(|opponent| opponent.enter([])).collect::<Result<_>>()?;
        }
        let subject = agent.enter([])?;
        let panel = Panel::new(roster, settings, &subject, opponents)?;

        // One match with each opponent, taking the seats in turn.
        let seats = panel.seatings() / panel.opponents.len();
        for opponent in 0..panel.opponents.len() {
            let seating = opponent * seats + opponent % seats;
            let prepared = panel.prepare(seating, &subject, Seed(opponent as u128 + 1));
            let (side, deadline) =
                (&prepared.spec.sides()[panel.seat(seating)], Instant::now() + MOST_TIME);
            let enough = |turns| turns >= MOST_TURNS || turns > 0 && Instant::now() >= deadline;
            let first = play_until(engine, &prepared, cancel, enough)?;
            trial.take_in(&first, side);
            if trial.fault.is_some() {
                break;
            }
            let cut = (!first.outcome.is_final()).then_some(first.outcome.turns);
            let second = play_until(engine, &prepared, cancel, |turns| Some(turns) == cut)?;
            let difference =
                first_difference(&first, &second).filter(|it| side.seats.contains(&it.seat));
            trial.unrepeatable_at = trial.unrepeatable_at.or(difference.map(|it| it.turn));
        }
        Ok(trial)
    }

    fn take_in(&mut self, replay: &Replay, side: &Side) {
        self.turns += replay.outcome.turns;
        for note in
            replay.notes.iter().filter(|it| side.seats.contains(&it.seat.into()) && it.turn > 0)
        {
            let think = Duration::from_micros(note.think_micros.into());
            self.calls += 1;
            self.total_think += think;
            self.longest_think = self.longest_think.max(think);
        }
        let outcome = replay.outcome.of_side(&replay.spec, side);
        self.fault.clone_from(&outcome.fault);
        for warning in outcome.warnings.iter().filter(|warning| warning.turn > 0) {
            match self.warnings.iter_mut().find(|earlier| earlier.message == warning.message) {
                Some(earlier) => earlier.count += warning.count,
                None => self.warnings.push(warning.clone()),
            }
        }
    }

    pub fn mean_think(&self) -> Duration {
        self.total_think / self.calls.max(1)
    }

    /// "played 2,000 rounds; thinks for 3 µs on average and 41 µs at most, of a 5 s limit".
    pub fn summary(&self, turn_name: &str) -> String {
        let limit = self.limit.map(|limit| format!(", of a {} limit", time(limit)));
        format!(
            "played {}; thinks for {} on average and {} at most{}",
            text::count(self.turns.into(), turn_name),
            time(self.mean_think()),
            time(self.longest_think),
            limit.unwrap_or_default()
        )
    }

    pub(super) fn complaints(&self, turn_name: &str) -> Vec<String> {
        let mut all: Vec<_> = self.warnings.iter().map(|it| it.describe(turn_name)).collect();
        if self.limit.is_some_and(|limit| self.longest_think > limit.mul_f64(NEAR_THE_LIMIT)) {
            let longest = time(self.longest_think);
            all.push(format!("one decision took {longest}, and may be late on a slower machine"));
        }
        all.extend(self.unrepeatable_at.map(|turn| {
            format!(
                "two runs of one seed differ from {turn_name} {turn}; it may read a clock, an \
                 address or the processor's own random numbers, so its matches cannot be repeated"
            )
        }));
        all
    }
}

fn time(span: Duration) -> String {
    match span.as_micros() {
        micros @ ..10_000 => format!("{micros} µs"),
        micros if micros.is_multiple_of(1_000_000) => format!("{} s", span.as_secs()),
        _ => format!("{} ms", span.as_millis()),
    }
}

/// The replay up to the turn at which `enough` holds, or to the end.
fn play_until(
    engine: &Engine,
    prepared: &Match,
    cancel: &Cancel,
    enough: impl Fn(u32) -> bool,
) -> Result<Replay> {
    let (over, mut so_far) = (Cell::new(false), Replay::new(prepared.spec.clone()));
    let seats = prepared.seats(engine, None, cancel)?.into_iter().flatten();
    let seats = seats.map(|seat| Box::new(Stoppable { seat, over: &over }) as Box<dyn Seat>);
    let mut on_turn = |replay: &Replay| {
        if !over.get() {
            so_far.catch_up(replay);
            over.set(enough(replay.outcome.turns));
        }
    };
    match prepared.referee(seats.collect(), Recording::Debug, &mut on_turn) {
        Err(error) if !over.get() => Err(error),
        _ => Ok(so_far),
    }
}

struct Stoppable<'a> {
    seat: Box<dyn Seat + 'a>,
    over: &'a Cell<bool>,
}

impl Seat for Stoppable<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.seat.begin(briefing, report)
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        self.seat.post(observation, asked);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        if self.over.get() { Err(Stop::Halt(Halt::Cancelled)) } else { self.seat.collect(report) }
    }
}
