//! The calls that a script makes.

use std::cell::{Cell, RefCell};
use std::task::Poll;

use crate::Context;
use crate::tanks::{Commands, Event, Observation, Settings, Status};

/// A script's tank. Each `async` call lets at least one turn pass.
pub struct Tank {
    settings: Settings,
    /// The last observation, without its events.
    seen: RefCell<Observation>,
    commands: Cell<Commands>,
    /// The agent's own context during a turn, and a spare one between turns.
    context: RefCell<Context>,
    /// The tank in the last event handed over, if that was a scan from this turn.
    just_scanned: Cell<Option<u8>>,
    is_stopped: Cell<bool>,
    saved: Cell<Status>,
    pub(super) is_rescanning: Cell<bool>,
}

impl Tank {
    /// The match's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The tank's state. Its remainders reflect what has been set in this turn.
    pub fn me(&self) -> Status {
        let (me, set) = (self.seen.borrow().me, self.commands.get());
        Status {
            distance_remaining: set.ahead.unwrap_or(me.distance_remaining),
            turn_remaining: set.turn_right.unwrap_or(me.turn_remaining),
            gun_turn_remaining: set.turn_gun_right.unwrap_or(me.gun_turn_remaining),
            radar_turn_remaining: set.turn_radar_right.unwrap_or(me.radar_turn_remaining),
            ..me
        }
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.seen.borrow().round
    }

    /// Turns played in this round.
    pub fn turn(&self) -> u32 {
        self.seen.borrow().turn
    }

    /// Living tanks other than this one, not counting sentries.
    pub fn others(&self) -> u8 {
        self.seen.borrow().others
    }

    /// Logs, watches, draws or takes random numbers.
    pub fn with_context<T>(&self, work: impl FnOnce(&mut Context) -> T) -> T {
        work(&mut self.context.borrow_mut())
    }

    /// Gives commands without waiting: `tank.set(|it| it.ahead = Some(100.0))`.
    pub fn set(&self, change: impl FnOnce(&mut Commands)) {
        let mut commands = self.commands.get();
        change(&mut commands);
        self.commands.set(commands);
    }

    /// Lets one turn pass.
    pub async fn next_turn(&self) {
        let mut has_waited = false;
        let once = |_: &mut std::task::Context| {
            if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
        };
        std::future::poll_fn(once).await;
    }

    /// Lets turns pass until the condition holds.
    pub async fn wait_for(&self, is_done: impl Fn(&Status) -> bool) {
        self.next_turn().await;
        while !is_done(&self.me()) {
            self.next_turn().await;
        }
    }

    /// Drives forward, until it has arrived or hit something.
    pub async fn ahead(&self, distance: f64) {
        self.set(|it| it.ahead = Some(distance));
        self.wait_for(|me| me.distance_remaining == 0.0).await;
    }

    /// Drives backward.
    pub async fn back(&self, distance: f64) {
        self.ahead(-distance).await;
    }

    /// Turns the body clockwise.
    pub async fn turn_right(&self, degrees: f64) {
        self.set(|it| it.turn_right = Some(degrees));
        self.wait_for(|me| me.turn_remaining == 0.0).await;
    }

    /// Turns the body anticlockwise.
    pub async fn turn_left(&self, degrees: f64) {
        self.turn_right(-degrees).await;
    }

    /// Turns the gun clockwise.
    pub async fn turn_gun_right(&self, degrees: f64) {
        self.set(|it| it.turn_gun_right = Some(degrees));
        self.wait_for(|me| me.gun_turn_remaining == 0.0).await;
    }

    /// Turns the gun anticlockwise.
    pub async fn turn_gun_left(&self, degrees: f64) {
        self.turn_gun_right(-degrees).await;
    }

    /// Turns the radar clockwise.
    pub async fn turn_radar_right(&self, degrees: f64) {
        self.set(|it| it.turn_radar_right = Some(degrees));
        self.wait_for(|me| me.radar_turn_remaining == 0.0).await;
    }

    /// Turns the radar anticlockwise.
    pub async fn turn_radar_left(&self, degrees: f64) {
        self.turn_radar_right(-degrees).await;
    }

    /// Fires, if the gun is cool.
    pub async fn fire(&self, power: f64) {
        self.set(|it| (it.fire, it.assist) = (Some(power), self.just_scanned.get()));
        self.next_turn().await;
    }

    /// Scans. In the handler of a scan, seeing a tank starts that handler again.
    pub async fn scan(&self) {
        self.set(|it| it.scan = true);
        self.is_rescanning.set(true);
        self.next_turn().await;
    }

    /// Saves the four remainders, unless it is already stopped, and clears them.
    pub async fn stop(&self) {
        if !self.is_stopped.replace(true) {
            self.saved.set(self.me());
        }
        self.set_remainders(Status::default());
        self.next_turn().await;
    }

    /// Restores what [`stop`](Self::stop) saved. As in Robocode, a round begins stopped.
    pub async fn resume(&self) {
        if self.is_stopped.replace(false) {
            self.set_remainders(self.saved.get());
        }
        self.next_turn().await;
    }

    fn set_remainders(&self, to: Status) {
        self.set(|it| {
            it.ahead = Some(to.distance_remaining);
            it.turn_right = Some(to.turn_remaining);
            it.turn_gun_right = Some(to.gun_turn_remaining);
            it.turn_radar_right = Some(to.radar_turn_remaining);
        });
    }

    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            seen: RefCell::default(),
            commands: Cell::default(),
            context: RefCell::new(Context::new([0; 32], false)),
            just_scanned: Cell::default(),
            is_stopped: Cell::default(),
            saved: Cell::default(),
            is_rescanning: Cell::default(),
        }
    }

    pub(super) fn begin_turn(&self, seen: &Observation) {
        self.seen.replace(Observation { events: Vec::new(), ..*seen });
        self.commands.take();
        self.just_scanned.set(None);
        if seen.turn == 0 {
            self.is_stopped.set(true);
        }
    }

    pub(super) fn note_handed(&self, event: &Event, is_fresh: bool) {
        self.just_scanned.set(match event {
            Event::Scanned(scan) if is_fresh => Some(scan.other),
            _ => None,
        });
    }

    pub(super) fn swap_context(&self, context: &mut Context) {
        std::mem::swap(context, &mut self.context.borrow_mut());
    }

    pub(super) fn take_commands(&self) -> Commands {
        self.commands.take()
    }
}
