//! What the scene says about characters and their moves.

use agon_builtin::comprpg::show;
use agon_games::comprpg::protocol::{Attack, Character, Defence, Fighter};

pub fn state(fighter: &Fighter) -> String {
    let who = fighter.character;
    let health = format!("{who}: {} of {} health", fighter.health, who.starting_health());
    [vec![health], show::conditions(fighter)].concat().join(", ")
}

/// One line for each move.
pub fn moves(who: Character) -> String {
    let attacks = who.attacks().iter().map(|it| format!("{}: {}", it.name, attack(it, it.damage)));
    let defences = who.defences().iter().map(|it| format!("{}: {}", it.name, defence(it)));
    attacks.chain(defences).collect::<Vec<_>>().join("\n")
}

pub fn attack(attack: &Attack, damage: u32) -> String {
    let reach = if attack.most_targets > 1 { " to both" } else { " damage" };
    let risk = if attack.can_backfire { ", risky" } else { "" };
    format!("{damage}{reach}, {}{risk}", cost(attack.cost))
}

pub fn defence(defence: &Defence) -> String {
    format!("{} protection, {}", defence.protection, cost(defence.cost))
}

fn cost(electricity: u32) -> String {
    if electricity == 0 { "free".to_owned() } else { format!("costs {electricity}") }
}

/// Every objection as one sentence, or `None` if there is none.
pub fn objection(causes: &[impl ToString]) -> Option<String> {
    let causes: Vec<_> = causes.iter().map(ToString::to_string).collect();
    (!causes.is_empty()).then(|| format!("Not now: {}.", causes.join("; ")))
}
