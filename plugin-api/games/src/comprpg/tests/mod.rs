//! A fixed battle that the rules' tests start from.

mod matches;
mod turns;
mod validity;

use super::Battle;
use super::protocol::Character::{self, *};
use super::protocol::{Fighter, Item, Order, Side};
use super::text::{Scanner, turn_of};

/// The first two of each team are active.
fn battle() -> Battle {
    let side = |team: [Character; 5]| Side {
        team: team.map(Fighter::new).into(),
        active: team[..2].into(),
        electricity: 40,
        starting_electricity: 40,
        items: Item::ALL.into(),
        ..Side::default()
    };
    let sides = [
        side([JavaJudger, NetworkNinja, LinuxLegend, PythonPal, CCharmer]),
        side([HardwareHacker, BinaryBot, HtmlHero, HaskellHeroine, PythonPal]),
    ];
    Battle { sides, history: Vec::new() }
}

const ERUPT: &str =
    "('Java Judger', 'attack', 'Exception Eruption', 4, 2, 3, ['Hardware Hacker', 'Binary Bot'])";
const INJECT: &str = "('Network Ninja', 'attack', 'Code Injection', 10, 1, 15, ['Binary Bot'])";

fn orders(tuples: &[&str]) -> Vec<Order> {
    let list = Scanner::new(&format!("[{}]", tuples.join(","))).unwrap().literal().unwrap();
    turn_of(&list).unwrap().iter().map(|written| written.to_order().0.unwrap()).collect()
}

fn fighter(battle: &mut Battle, player: usize, character: Character) -> &mut Fighter {
    battle.sides[player].fighter_mut(character).unwrap()
}
