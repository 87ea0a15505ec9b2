//! Writes a save file.

use super::history::is_risky;
use super::{BACKFIRES, DAMAGE_DEALT, FIRST_LINE, INVALID_LISTS, STARTING_ELECTRICITY};
use crate::comprpg::Battle;
use crate::comprpg::protocol::{Benefit, Effect, Fighter, Item, Side};
use crate::comprpg::text::Written;

pub fn write(battle: &Battle) -> String {
    let mut lines = vec![FIRST_LINE.to_owned(), String::new(), format!("turn: {}", battle.turn())];
    for (player, side) in battle.sides.iter().enumerate() {
        lines.extend(side_lines(player, side));
    }
    lines.push(format!("\nhistory (length {}):", battle.history.len()));
    for deeds in &battle.history {
        lines.push(list(deeds.iter().map(|deed| Written::from(&deed.order))));
    }
    let (sides, deeds) = (|| battle.sides.iter(), || battle.history.iter().flatten());
    let notes = [
        (STARTING_ELECTRICITY, list(sides().map(|side| side.starting_electricity))),
        (INVALID_LISTS, list(sides().map(|side| side.invalid_lists))),
        (DAMAGE_DEALT, list(deeds().flat_map(|deed| &deed.dealt))),
        (BACKFIRES, list(deeds().filter(|it| is_risky(it)).map(|it| u8::from(it.backfired)))),
    ];
    lines.extend(notes.map(|(label, value)| format!("# {label}: {value}")));
    lines.join("\n") + "\n"
}

fn side_lines(player: usize, side: &Side) -> impl Iterator<Item = String> {
    let head = [
        format!("player {player}"),
        format!("id: {player}"),
        format!("money: {}", side.money),
        format!("electricity: {}", side.electricity),
        format!("active count: {}", side.active.len()),
        format!("active: {}", list(side.active.iter().map(|name| format!("'{name}'")))),
        format!("items: {}", list(side.items.iter().map(item_record))),
        "characters:".to_owned(),
    ];
    head.into_iter().chain(side.team.iter().flat_map(fighter_lines))
}

fn fighter_lines(fighter: &Fighter) -> [String; 5] {
    let effects = [fighter.boost.map(Benefit::Boost), fighter.guard.map(Benefit::Guard)];
    let effects = effects.into_iter().flatten().map(|effect| format!("{{{}}}", fields(effect)));
    [
        format!("    name: {}", fighter.character),
        format!("    health: {}", fighter.health),
        format!("    defence: {}", fighter.protection),
        format!("    effects: {}", list(effects)),
        format!("    defeated: {}", if fighter.is_defeated() { "True" } else { "False" }),
    ]
}

fn item_record(item: &Item) -> String {
    format!("{{'name': '{item}', 'price': {}, {}}}", item.price(), fields(item.benefit()))
}

fn fields(benefit: Benefit) -> String {
    match benefit {
        Benefit::Health(amount) => format!("'health': {amount}"),
        Benefit::Electricity(amount) => format!("'electricity': {amount}"),
        Benefit::Boost(Effect { amount, turns }) => format!("'damage': {amount}, 'turns': {turns}"),
        Benefit::Guard(Effect { amount, turns }) => {
            format!("'protect': {amount}, 'turns': {turns}")
        }
    }
}

fn list(entries: impl Iterator<Item = impl ToString>) -> String {
    format!("[{}]", entries.map(|entry| entry.to_string()).collect::<Vec<_>>().join(", "))
}
