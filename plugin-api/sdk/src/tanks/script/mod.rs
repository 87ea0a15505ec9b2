//! Blocking steps in Robocode's manner, with `async` and no threads.
//!
//! [`Script::run`] starts afresh in each round. After each turn, [`Script::on_event`] handles the
//! events before the interrupted code goes on, and may itself wait. While it does, only an event of
//! higher priority interrupts it. The others queue, and are dropped once two turns old.
//!
//! ```
//! use agon_sdk::About;
//! use agon_sdk::tanks::Event;
//! use agon_sdk::tanks::script::{Script, Scripted, Tank};
//!
//! #[derive(Default)]
//! struct Square;
//!
//! impl Script for Square {
//!     fn about() -> About {
//!         About::new("square")
//!     }
//!     async fn run(&self, tank: &Tank) {
//!         loop {
//!             tank.ahead(100.0).await;
//!             tank.turn_right(90.0).await;
//!         }
//!     }
//!     async fn on_event(&self, tank: &Tank, event: Event) {
//!         if let Event::Scanned(_) = event {
//!             tank.fire(1.0).await;
//!         }
//!     }
//! }
//!
//! agon_sdk::export!(Scripted<Square>);
//! ```

mod tank;

use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{self, Waker};

pub use tank::Tank;

use super::{Commands, Driver, Event, Observation};
use crate::{About, Agent, Context, Setup};

/// An event this many turns old is dropped.
const EVENT_LIFE: u32 = 2;

/// A tank written as steps. It lives for the whole match. Handlers interrupt `run`, so both get
/// `&self`: keep what changes in a [`Cell`](std::cell::Cell).
#[expect(async_fn_in_trait, reason = "an agent has one thread, so nothing need be Send")]
pub trait Script: Default + 'static {
    /// A basic tank uses only blocking calls and the adjust flags. It takes no wall damage, and a
    /// shot straight after a scan flies at the scanned tank.
    const BASIC: bool = false;

    /// The agent's name and parameters.
    fn about() -> About;

    /// Reads parameters, once, before the match.
    fn configure(&mut self, _setup: &Setup<Driver>) {}

    /// One round's main steps. If it returns, events are still handled.
    async fn run(&self, tank: &Tank);

    /// Handles one event.
    async fn on_event(&self, _tank: &Tank, _event: Event) {}
}

/// Makes a [`Script`] an agent.
pub struct Scripted<S> {
    script: Rc<S>,
    tank: Rc<Tank>,
    /// `run`, and above it each handler that has interrupted the one below.
    stack: Vec<Frame>,
    /// Waiting events, each with its turn.
    queue: VecDeque<(u32, Event)>,
}

struct Frame {
    priority: i32,
    steps: Pin<Box<dyn Future<Output = ()>>>,
    /// Whether it is waiting in [`Tank::scan`].
    is_rescanning: bool,
}

impl<S: Script> Scripted<S> {
    fn play_turn(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        self.tank.begin_turn(seen);
        self.tank.swap_context(context);
        if seen.turn == 0 {
            self.queue.clear();
            self.stack.clear();
            let (script, tank) = (self.script.clone(), self.tank.clone());
            let steps = Box::pin(async move {
                script.run(&tank).await;
                std::future::pending().await
            });
            self.stack.push(Frame { priority: i32::MIN, steps, is_rescanning: false });
        }
        self.queue.retain(|(turn, _)| turn + EVENT_LIFE > seen.turn);
        self.queue.extend(seen.events.iter().map(|&event| (seen.turn, event)));
        self.run_until_blocked(seen.turn);
        self.tank.swap_context(context);
        Commands { basic: S::BASIC, ..self.tank.take_commands() }
    }

    fn run_until_blocked(&mut self, now: u32) {
        loop {
            if let Some((turn, event)) = self.next_event() {
                self.tank.note_handed(&event, turn == now);
                let (script, tank) = (self.script.clone(), self.tank.clone());
                let steps = Box::pin(async move { script.on_event(&tank, event).await });
                self.stack.push(Frame { priority: event.priority(), steps, is_rescanning: false });
            }
            let Some(frame) = self.stack.last_mut() else { return };
            self.tank.is_rescanning.set(false);
            if frame.steps.as_mut().poll(&mut task::Context::from_waker(Waker::noop())).is_pending()
            {
                frame.is_rescanning = self.tank.is_rescanning.get();
                return;
            }
            self.stack.pop();
        }
    }

    /// The head of the queue, if it may interrupt what is running.
    fn next_event(&mut self) -> Option<(u32, Event)> {
        let (_, head) = self.queue.front()?;
        if let Some(top) = self.stack.last().filter(|top| top.priority >= head.priority()) {
            // A scan handler that is waiting for a scan starts again with the new one.
            let is_scan = matches!(head, Event::Scanned(_)) && top.priority == head.priority();
            if !(is_scan && top.is_rescanning) {
                return None;
            }
            self.stack.pop();
        }
        self.queue.pop_front()
    }
}

impl<S: Script> Agent for Scripted<S> {
    type Role = Driver;

    fn about() -> About {
        S::about()
    }

    fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
        let mut script = S::default();
        script.configure(setup);
        let tank = Rc::new(Tank::new(setup.settings));
        Self { script: Rc::new(script), tank, stack: Vec::new(), queue: VecDeque::new() }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        self.play_turn(seen, context)
    }

    /// No turn follows, so each event is handled as far as its first wait.
    fn notice(&mut self, seen: &Observation, context: &mut Context) {
        self.tank.begin_turn(seen);
        self.tank.swap_context(context);
        for &event in &seen.events {
            self.stack.clear();
            self.queue = [(seen.turn, event)].into();
            self.run_until_blocked(seen.turn);
        }
        self.tank.swap_context(context);
    }
}

#[cfg(test)]
mod tests;
