//! A state-machine tank that keeps out of the border, and never shoots at a sentry.

mod modes;

use agon_sdk::fsm::Machine;
use agon_sdk::tanks::{self, Commands, Driver, Enemies, Enemy, Event, Observation};
use agon_sdk::{About, Agent, Context, Setup};

pub use modes::Mode;

use crate::gunnery;
use crate::risk::Mover;

pub struct Strategist {
    machine: Machine<Mode>,
    memory: Memory,
}

/// What lasts from turn to turn.
struct Memory {
    enemies: Enemies,
    mover: Mover,
    target: Option<Enemy>,
    /// The turn of this round in which it was last hit.
    hit_at: Option<u32>,
}

/// What the states sense and act on in one turn.
pub struct Crew<'a> {
    seen: &'a Observation,
    memory: &'a mut Memory,
    commands: Commands,
}

impl Strategist {
    pub fn mode(&self) -> Mode {
        self.machine.current()
    }
}

impl Agent for Strategist {
    type Role = Driver;

    fn about() -> About {
        About::new("strategist")
            .author("Agon")
            .description("State machine: patrols the safe zone, picks off the weak, hunts the last")
    }

    fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
        let enemies = Enemies::new(setup.settings);
        let memory = Memory { enemies, mover: Mover::default(), target: None, hit_at: None };
        Self { machine: Machine::new("strategy"), memory }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        let memory = &mut self.memory;
        memory.enemies.update(seen);
        memory.mover.update(seen, &memory.enemies);
        let present = memory.target.map(|target| target.seat);
        memory.target = gunnery::choose_target(&memory.enemies, seen.me.at, present);
        let is_blow = |it: &Event| matches!(it, Event::HitByBullet { .. } | Event::HitRobot { .. });
        let is_hit = seen.events.iter().any(is_blow);
        memory.hit_at =
            if is_hit { Some(seen.turn) } else { memory.hit_at.filter(|_| seen.turn > 0) };

        let mut commands = tanks::independent_parts();
        commands.turn_radar_right = Some(gunnery::radar_turn(seen, memory.target.as_ref()));
        let mut crew = Crew { seen, memory, commands };
        if seen.turn == 0 && seen.round > 1 {
            self.machine.change_to(Mode::Idle, &mut crew, context);
        }
        self.machine.update(&mut crew, context);
        crew.commands
    }
}
