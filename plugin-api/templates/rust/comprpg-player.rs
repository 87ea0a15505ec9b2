//! A CompRPG player. Each active character uses the hardest attack that is still affordable.

use agon_sdk::comprpg::{ACTIVE_PLACES, Action, Loadout, Observation, Order, Phase, Player};
use agon_sdk::{About, Agent, Context, Setup};

struct Bot;

impl Agent for Bot {
    type Role = Player;

    fn about() -> About {
        About::new("my-agent").description("Uses the hardest attack it can afford")
    }

    fn new(_: &Setup<Player>, _: &mut Context) -> Self {
        Self
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Action {
        if seen.phase == Phase::Setup {
            let starters = seen.me.team.iter().take(ACTIVE_PLACES);
            let active = starters.map(|fighter| fighter.character).collect();
            return Action::Setup(Loadout { active, items: Vec::new() });
        }
        // A draft knows what its orders so far leave to spend. `legal_orders` lists every choice.
        let mut draft = seen.draft();
        for &actor in &seen.me.active {
            let attacks = (0..).zip(actor.attacks());
            let affordable = attacks.filter(|(_, it)| it.cost <= draft.electricity());
            if let Some((attack, it)) = affordable.max_by_key(|(_, it)| it.damage) {
                let targets = seen.opponents.iter().copied().take(it.most_targets as usize);
                draft.push(Order::Attack { actor, attack, targets: targets.collect() });
            }
        }
        context.watch("electricity left", draft.electricity());
        Action::Turn(draft.into_orders())
    }
}

agon_sdk::export!(Bot);

#[cfg(test)]
mod tests {
    use agon_sdk::testing::Trial;

    use super::*;

    #[test]
    fn it_makes_no_invalid_move_in_a_whole_match() {
        let played = Trial::new().set("games", 2).seat::<Bot>().seat::<Bot>().play();
        assert_eq!(played.warnings, []);
    }
}
