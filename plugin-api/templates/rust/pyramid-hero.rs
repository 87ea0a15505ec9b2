//! A pyramid hero. It takes the shortest way to its goal, and wanders while it sees none.

use agon_sdk::pyramid::{Hero, HeroView, Point};
use agon_sdk::{About, Agent, Color, Context, Setup};

struct Bot {
    wander: Point,
}

impl Agent for Bot {
    type Role = Hero;

    fn about() -> About {
        About::new("my-agent").description("Takes the shortest way out")
    }

    fn new(_: &Setup<Hero>, _: &mut Context) -> Self {
        Self { wander: Point::ZERO }
    }

    fn act(&mut self, seen: &HeroView, context: &mut Context) -> Point {
        if let Some(goal) = if seen.needs_treasure { seen.treasure } else { seen.exit } {
            context.draw(Color::GREEN).line(seen.position.into(), goal.center().into());
            return seen.map.routes_to(goal).steer(seen.position);
        }
        if context.random().chance(0.05) {
            self.wander.x = context.random().between(-1.0, 1.0);
            self.wander.y = context.random().between(-1.0, 1.0);
        }
        self.wander
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::pyramid::{Cell, Map, Progress};
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_heads_for_the_exit() {
        let seen = HeroView {
            progress: Progress { game: 1, tick: 0, ankh_ticks: 0, ending: None },
            position: Point::new(0.5, 0.5),
            health: 100,
            map: Map::from_fn(8, 1, |_| false),
            mummies: Vec::new(),
            ankhs: Vec::new(),
            needs_treasure: false,
            treasure: None,
            exit: Some(Cell::new(7, 0)),
        };
        assert!(Trial::new().agent::<Bot>().act(&seen).x > 0.9);
    }
}
