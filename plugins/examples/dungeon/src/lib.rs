//! A whole Dungeon agent: it judges states, and the SDK's search picks the action.

use agon_sdk::About;
use agon_sdk::dungeon::{Heuristic, Search, State};

struct Survivor;

impl Heuristic for Survivor {
    fn about() -> About {
        About::new("survivor").description("Values its own stats, and its rivals' wounds")
    }

    fn benefit(state: &State) -> f64 {
        let me = state.mine();
        if !me.is_alive() {
            return -1000.0;
        }
        let rivals: i32 = state.rivals().map(|(_, rival)| rival.health).sum();
        f64::from(3 * me.health + 2 * me.strength + 2 * me.intelligence + 5 * me.base - rivals)
    }
}

agon_sdk::export!(Search<Survivor>);
