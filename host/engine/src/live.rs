//! A match that is played on a thread of its own while a window watches, and perhaps takes part.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use agon_base::{Cancel, Error, Result, catch_panic, lock};
use agon_referee::{Briefing, Halt, Recording, Replay, Report, Seat, Stop};

use crate::{Engine, Match};

/// Tells a window that there is something new to draw.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it ends the match and its processes.
pub struct LiveMatch(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    answered: Condvar,
    cancel: Cancel,
    wake: Wake,
}

struct State {
    replay: Replay,
    /// Whether the watcher has yet to see the replay as it is.
    unseen: bool,
    /// The seat of the person whose action the match waits for.
    awaited: Option<usize>,
    /// The person's action, and for how many more turns it holds.
    answer: Option<(Vec<u8>, u32)>,
    error: Option<String>,
}

impl LiveMatch {
    pub fn start(engine: &Engine, prepared: Match, wake: Wake) -> Result<Self> {
        let replay = Replay::new(prepared.spec_by_seat());
        let state = State { replay, unseen: false, awaited: None, answer: None, error: None };
        let shared = Arc::new(Shared {
            state: Mutex::new(state),
            answered: Condvar::new(),
            cancel: Cancel::default(),
            wake,
        });
        let (engine, theirs) = (engine.clone(), shared.clone());
        let thread = std::thread::Builder::new().name("live-match".to_owned());
        let play = move || {
            if let Err(error) = catch_panic(|| theirs.play(&engine, &prepared)) {
                lock(&theirs.state).error = Some(error.to_string());
                (theirs.wake)();
            }
        };
        thread.spawn(play).map_err(Error::host)?;
        Ok(Self(shared))
    }

    /// Brings a copy of the replay up to date. Returns the seat of the person, if any, who must
    /// act in the turn after its last.
    pub fn catch_up(&self, replay: &mut Replay) -> Option<usize> {
        let mut state = lock(&self.0.state);
        if std::mem::take(&mut state.unseen) {
            replay.catch_up(&state.replay);
        }
        state.awaited
    }

    /// Gives the awaited person's action for this many turns in a row, as a held key does. A notice
    /// to the seat lets go early.
    pub fn answer(&self, action: Vec<u8>, turns: u32) {
        let mut state = lock(&self.0.state);
        if state.awaited.take().is_some() {
            state.answer = Some((action, turns));
            self.0.answered.notify_all();
        }
    }

    /// Why the match stopped with no result.
    pub fn error(&self) -> Option<String> {
        lock(&self.0.state).error.clone()
    }
}

impl Drop for LiveMatch {
    fn drop(&mut self) {
        // Under the lock, so that a person's seat cannot miss it between its check and its wait.
        let _state = lock(&self.0.state);
        self.0.cancel.cancel();
        self.0.answered.notify_all();
    }
}

impl Shared {
    fn play(&self, engine: &Engine, prepared: &Match) -> Result<()> {
        let seats = prepared.seats(engine, None, &self.cancel)?.into_iter().enumerate();
        let seats = seats.map(|(index, seat)| {
            seat.unwrap_or_else(|| Box::new(PersonSeat { shared: self, index, asked: false }))
        });
        let mut publish = |replay: &Replay| {
            let mut state = lock(&self.state);
            state.replay.catch_up(replay);
            if !std::mem::replace(&mut state.unseen, true) {
                (self.wake)();
            }
        };
        prepared.referee(seats.collect(), Recording::Debug, &mut publish).map(drop)
    }
}

/// A person sees the scene instead of observations, and has no time limit.
struct PersonSeat<'a> {
    shared: &'a Shared,
    index: usize,
    asked: bool,
}

impl Seat for PersonSeat<'_> {
    fn begin(&mut self, _: Briefing, _: &mut Report) -> Result<(), Stop> {
        Ok(())
    }

    fn post(&mut self, _: &[u8], asked: bool) {
        self.asked = asked;
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        let Shared { state, answered, cancel, wake } = self.shared;
        if !self.asked {
            lock(state).answer = None;
            return Ok(());
        }
        if lock(state).answer.is_none() {
            lock(state).awaited = Some(self.index);
            wake();
        }
        let waiting = |state: &mut State| state.answer.is_none() && !cancel.is_cancelled();
        let mut state =
            answered.wait_while(lock(state), waiting).unwrap_or_else(PoisonError::into_inner);
        let (action, turns) = state.answer.take().ok_or(Stop::Halt(Halt::Cancelled))?;
        state.answer = (turns > 1).then(|| (action.clone(), turns - 1));
        report.action = action;
        Ok(())
    }
}
