//! A tank. It drives in arcs, keeps its radar on the nearest tank, and fires straight at it.

use agon_sdk::tanks::*;
use agon_sdk::{About, Agent, Color, Context, Param, Setup};

struct Bot {
    power: f64,
    reverse_chance: f64,
    /// 1 is forwards, and -1 backwards.
    direction: f64,
}

impl Agent for Bot {
    type Role = Driver;

    fn about() -> About {
        About::new("my-agent")
            .description("Drives in arcs and fires straight at what it scans")
            .param(Param::number("power", 2.0, 0.1..=3.0, "The power of its shots"))
            .param(Param::number("reverse-chance", 0.02, 0.0..=0.2, "Its chance to reverse in a turn"))
    }

    fn new(setup: &Setup<Driver>, _: &mut Context) -> Self {
        let (power, reverse_chance) = (setup.param("power"), setup.param("reverse-chance"));
        Self { power, reverse_chance, direction: 1.0 }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        let hit_wall = seen.events.iter().any(|event| matches!(event, Event::HitWall { .. }));
        if hit_wall || context.random().chance(self.reverse_chance) {
            self.direction = -self.direction;
        }
        let mut commands = Commands {
            ahead: Some(100.0 * self.direction),
            turn_right: Some(2.0),
            turn_radar_right: Some(45.0),
            adjust_gun_for_body: Some(true),
            adjust_radar_for_gun: Some(true),
            ..Commands::default()
        };
        if let Some(scan) = seen.scans().next() {
            let heading = seen.me.heading + scan.bearing;
            let target = seen.me.at.step(heading, scan.distance);
            let gun_turn = relative(heading - seen.me.gun_heading);
            commands.turn_gun_right = Some(gun_turn);
            // Twice the angle sweeps past the target, so the radar crosses it again.
            commands.turn_radar_right = Some(2.0 * relative(heading - seen.me.radar_heading));
            if gun_turn.abs() < 5.0 {
                commands.fire = Some(self.power);
            }
            context.draw(Color::RED).circle(target.into(), 30.0);
        }
        commands
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_fires_only_at_a_tank_in_line_with_its_gun() {
        let mut bot = Trial::new().agent::<Bot>();
        let seen = |bearing| Observation {
            events: vec![Event::Scanned(Scan { bearing, distance: 200.0, ..Scan::default() })],
            ..Observation::default()
        };
        assert_eq!(bot.act(&seen(90.0)).fire, None);
        assert_eq!(bot.act(&seen(0.0)).fire, Some(2.0));
    }
}
