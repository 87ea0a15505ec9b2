//! A tank that is a state machine. It searches, closes in on what it finds, and circles that.

use agon_sdk::fsm::{Chart, Machine, State};
use agon_sdk::tanks::*;
use agon_sdk::{About, Agent, Color, Context, Param, Setup};

/// A target that has not been scanned for this many turns is forgotten.
const MEMORY_TURNS: u32 = 8;
/// It turns back to approach only this far beyond its range, so that it does not dither at the edge.
const SLACK: f64 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Search,
    Approach,
    Circle,
}

#[derive(Clone, Copy)]
struct Target {
    heading: f64,
    distance: f64,
    scanned_in: u32,
}

/// What the states sense and act on.
#[derive(Default)]
struct Tank {
    power: f64,
    range: f64,
    me: Status,
    target: Option<Target>,
    has_bumped: bool,
    is_reversing: bool,
    commands: Commands,
}

impl State for Mode {
    type Owner<'a> = Tank;

    fn chart() -> Chart<Self> {
        Chart::<Self>::new(Self::Search, Color::WHITE)
            .state(Self::Approach, Color::YELLOW)
            .state(Self::Circle, Color::RED)
            .global(Self::Search, "no target", |tank| tank.target.is_none())
            .transition(Self::Search, Self::Approach, "scans a tank", |tank| tank.target.is_some())
            .transition(Self::Approach, Self::Circle, "in range", |tank| tank.is_within(tank.range))
            .transition(Self::Circle, Self::Approach, "too far", |tank| {
                !tank.is_within(tank.range + SLACK)
            })
    }

    fn execute(self, tank: &mut Tank, _: &mut Context) {
        match (self, tank.target) {
            (Self::Approach, Some(target)) => {
                // At a slant, so that shots straight at it miss.
                tank.drive(target.heading + 30.0, 100.0);
                tank.attack(target);
            }
            (Self::Circle, Some(target)) => {
                tank.is_reversing ^= tank.has_bumped;
                tank.drive(target.heading + 90.0, if tank.is_reversing { -100.0 } else { 100.0 });
                tank.attack(target);
            }
            _ => tank.commands.turn_radar_right = Some(45.0),
        }
    }
}

impl Tank {
    fn sense(&mut self, seen: &Observation) {
        self.me = seen.me;
        self.has_bumped = seen.events.iter().any(|event| matches!(event, Event::HitWall { .. }));
        // The turn goes back to 0 when a round begins.
        self.target.take_if(|old| seen.turn == 0 || seen.turn > old.scanned_in + MEMORY_TURNS);
        if let Some(scan) = seen.scans().next() {
            let heading = seen.me.heading + scan.bearing;
            self.target = Some(Target { heading, distance: scan.distance, scanned_in: seen.turn });
        }
    }

    fn is_within(&self, distance: f64) -> bool {
        self.target.is_some_and(|target| target.distance <= distance)
    }

    fn drive(&mut self, heading: f64, distance: f64) {
        self.commands.turn_right = Some(relative(heading - self.me.heading));
        self.commands.ahead = Some(distance);
    }

    fn attack(&mut self, target: Target) {
        let gun_turn = relative(target.heading - self.me.gun_heading);
        self.commands.turn_gun_right = Some(gun_turn);
        // Twice the angle sweeps past the target, so the radar crosses it again.
        let radar_turn = 2.0 * relative(target.heading - self.me.radar_heading);
        self.commands.turn_radar_right = Some(radar_turn);
        if gun_turn.abs() < 5.0 {
            self.commands.fire = Some(self.power);
        }
    }
}

struct Bot {
    tank: Tank,
    mode: Machine<Mode>,
}

impl Agent for Bot {
    type Role = Driver;

    fn about() -> About {
        About::new("my-agent")
            .description("Searches, closes in, and circles its target")
            .param(Param::number("power", 2.0, 0.1..=3.0, "The power of its shots"))
            .param(Param::number("range", 300.0, 50.0..=600.0, "It circles within this distance"))
    }

    fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
        let (power, range) = (setup.param("power"), setup.param("range"));
        Self { tank: Tank { power, range, ..Tank::default() }, mode: Machine::new("mode") }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        self.tank.sense(seen);
        self.tank.commands.adjust_gun_for_body = Some(true);
        self.tank.commands.adjust_radar_for_gun = Some(true);
        self.mode.update(&mut self.tank, context);
        std::mem::take(&mut self.tank.commands)
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_circles_a_target_once_that_is_in_range() {
        let mut bot = Trial::new().agent::<Bot>();
        let mut mode_at = |distance| {
            let events = vec![Event::Scanned(Scan { distance, ..Scan::default() })];
            bot.act(&Observation { events, ..Observation::default() });
            bot.agent().mode.current()
        };
        assert_eq!(mode_at(900.0), Mode::Approach);
        assert_eq!(mode_at(40.0), Mode::Circle);
    }
}
