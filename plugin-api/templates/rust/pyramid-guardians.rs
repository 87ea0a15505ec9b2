//! Pyramid's guardians. They wait at the exit, and all give chase once one senses the hero.

use agon_sdk::pyramid::{Guardians, GuardiansView, Order};
use agon_sdk::{About, Agent, Color, Context, Setup};

struct Bot;

impl Agent for Bot {
    type Role = Guardians;

    fn about() -> About {
        About::new("my-agent").description("Guards the exit, and chases as a pack")
    }

    fn new(_: &Setup<Guardians>, _: &mut Context) -> Self {
        Self
    }

    fn act(&mut self, seen: &GuardiansView, _: &mut Context) -> Vec<Order> {
        let (goal, state, color) = match seen.mummies.iter().find_map(|mummy| mummy.hero) {
            Some(hero) => (hero.cell(), "Chase", Color::RED),
            None => (seen.exit, "Guard", Color::WHITE),
        };
        let routes = seen.map.routes_to(goal);
        let steering = seen.mummies.iter().map(|mummy| routes.steer(mummy.position));
        steering.map(|steer| Order { steer, state: state.to_owned(), color: color.0 }).collect()
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::pyramid::{Cell, Map, Point, Progress, Senses};
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn a_mummy_leaves_the_exit_to_chase() {
        let mut bot = Trial::new().agent::<Bot>();
        let seen = |hero| GuardiansView {
            progress: Progress { game: 1, tick: 0, ankh_ticks: 0, ending: None },
            map: Map::from_fn(8, 1, |_| false),
            exit: Cell::new(0, 0),
            mummies: vec![Senses { position: Point::new(3.5, 0.5), hero, sees: false }],
        };
        assert!(bot.act(&seen(None))[0].steer.x < 0.0);
        assert!(bot.act(&seen(Some(Point::new(7.5, 0.5))))[0].steer.x > 0.0);
    }
}
