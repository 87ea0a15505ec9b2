//! `show`: a saved game in words.

use agon_games::comprpg::Battle;
use agon_games::comprpg::protocol::{Fighter, Side};
use agon_games::comprpg::text::Written;

use crate::comprpg::history::History;

pub fn text(battle: &Battle) -> String {
    let mut lines = vec![status(battle)];
    for (player, side) in battle.sides.iter().enumerate() {
        lines.push(format!("\nPlayer {player}: {}", belongings(side)));
        lines.push(format!("  Items: {}", items(side)));
        lines.extend(side.team.iter().map(|fighter| fighter_line(side, fighter)));
    }
    lines.push(format!("\nHistory{}", if battle.history.is_empty() { ": none" } else { "" }));
    lines.extend(history_lines(battle).map(|line| format!("  {line}")));
    lines.join("\n") + "\n"
}

/// The turn and who moves, or how the game ended.
pub fn status(battle: &Battle) -> String {
    match battle.ending() {
        Some(ending) => format!("Game over. {}", ending.describe(|it| format!("Player {it}"))),
        None if battle.is_in_setup() => "Setup: both players have yet to pick and buy.".to_owned(),
        None => format!("Turn {}: player {} moves next.", battle.turn(), battle.mover()),
    }
}

/// One line for each action or pass.
pub fn history_lines(battle: &Battle) -> impl Iterator<Item = String> {
    lines_of(&battle.history, ToString::to_string)
}

/// The same for a history that may not be the roster's, and has no results.
pub fn written_lines(history: &History) -> impl Iterator<Item = String> {
    lines_of(history, Written::in_words)
}

fn lines_of<T>(turns: &[Vec<T>], words_of: fn(&T) -> String) -> impl Iterator<Item = String> {
    turns.iter().enumerate().flat_map(move |(entry, actions)| {
        let pass = actions.is_empty().then(|| "Passes".to_owned());
        let (turn, player) = (entry / 2 + 1, entry % 2);
        let sentences = actions.iter().map(words_of).chain(pass);
        sentences.map(move |words| format!("Turn {turn}, player {player}: {words}."))
    })
}

pub fn items(side: &Side) -> String {
    let names: Vec<_> = side.items.iter().map(|item| item.name()).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

/// `active`, `bench` or `defeated`.
pub fn standing(side: &Side, fighter: &Fighter) -> &'static str {
    match side.active.contains(&fighter.character) {
        true => "active",
        false if fighter.is_defeated() => "defeated",
        false => "bench",
    }
}

/// Its protection and running effects.
pub fn conditions(fighter: &Fighter) -> Vec<String> {
    let effects = [(fighter.boost, "damage"), (fighter.guard, "protection")].into_iter();
    let effects = effects.filter_map(|(effect, of)| {
        let turns = agon_base::text::count(effect?.turns.into(), "turn");
        Some(format!("+{} {of} for {turns}", effect?.amount))
    });
    let protection = (fighter.protection > 0).then(|| format!("protection {}", fighter.protection));
    protection.into_iter().chain(effects).collect()
}

fn belongings(side: &Side) -> String {
    let Side { electricity, starting_electricity, money, invalid_lists, .. } = side;
    let line = format!("electricity {electricity}/{starting_electricity}, money {money}");
    if *invalid_lists == 0 { line } else { format!("{line}, invalid lists {invalid_lists}") }
}

fn fighter_line(side: &Side, fighter: &Fighter) -> String {
    let (name, standing) = (fighter.character, standing(side, fighter));
    let health = format!("{}/{}", fighter.health, name.starting_health());
    let line =
        format!("  {name:<16} {standing:<9}health {health:>5}  {}", conditions(fighter).join(", "));
    line.trim_end().to_owned()
}
